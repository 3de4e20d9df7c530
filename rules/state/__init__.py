"""What the objects of a position are just now: copiable values, then the layers of CR 613."""

"""A frozen position, the events of a game, and applying one to the other."""

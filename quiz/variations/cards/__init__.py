"""What a card can be used for in a made-up scenario, read from its text and never from its name."""

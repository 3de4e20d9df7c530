"""One step of the rules at a time: what a resolution makes happen, as events."""

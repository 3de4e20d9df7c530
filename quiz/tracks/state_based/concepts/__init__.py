"""The concepts of the track on state-based actions."""

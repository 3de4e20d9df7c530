"""The concepts of the layers track, by topic."""

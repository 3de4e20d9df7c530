"""The mechanism behind each question of the track."""

"""A concept for each question of the casting track."""

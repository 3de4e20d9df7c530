"""Putting rulings into the words of a question, for the editor and for variations."""

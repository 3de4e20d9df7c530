"""A folder for each track. `quiz.common.tracks` finds them."""

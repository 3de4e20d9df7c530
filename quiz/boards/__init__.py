"""Positions and rulings as HTML. `quiz.boards.board.present` is the way in."""

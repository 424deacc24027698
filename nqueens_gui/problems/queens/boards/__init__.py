"""Boards as people write them down: a module for each form.

`reading` takes a text that is one board, and `printed` finds the boards in a program's output.
"""

from nqueens_gui.problems.queens.boards.form import BoardReading
from nqueens_gui.problems.queens.boards.grid import grid_of
from nqueens_gui.problems.queens.boards.reading import read_board, read_board_file

__all__ = ["BoardReading", "grid_of", "read_board", "read_board_file"]

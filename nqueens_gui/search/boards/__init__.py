"""Boards as people write them down: a module for each form.

`reading` takes a text that is one board, and `printed` finds the boards in a program's output.
"""

from nqueens_gui.search.boards.form import BoardReading
from nqueens_gui.search.boards.grid import grid_of
from nqueens_gui.search.boards.reading import read_board, read_board_file

__all__ = ["BoardReading", "grid_of", "read_board", "read_board_file"]

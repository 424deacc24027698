"""Backtracking at work. The names in `__all__` are the whole Python API."""

from nqueens_gui.analysis.totals import Totals, TraceStep
from nqueens_gui.api import count, solutions, trace
from nqueens_gui.text.errors import InputError

__version__ = "1.0.0"
__all__ = ["InputError", "Totals", "TraceStep", "count", "solutions", "trace"]

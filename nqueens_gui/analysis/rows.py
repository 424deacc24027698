"""One line of a comparison."""

from dataclasses import dataclass, field, replace
from typing import Any

from nqueens_gui.search.modes import Strategy
from nqueens_gui.search.problem import Problem
from nqueens_gui.text.durations import duration
from nqueens_gui.text.numerals import about, brief
from nqueens_gui.text.translation import tr

COUNTED = ("nodes", "promising", "candidates", "backtracks", "found", "solutions", "levels")
KEYS = (*COUNTED, "first", "checks")


@dataclass(frozen=True)
class Row:
    mode: Strategy
    problem: Problem
    # A key that is missing is unknown. `first` is None where there is no solution.
    values: dict[str, Any] = field(default_factory=dict)
    estimated: frozenset[str] = frozenset()
    stops_early: bool = False  # a user's search, whose totals are then of a part of its tree
    without_symmetry: "Row | None" = None  # the same mode, if this one uses symmetry

    def with_exact(self, **values: Any) -> "Row":
        return replace(self, values=self.values | values, estimated=self.estimated - values.keys())

    def with_estimated(self, **values: Any) -> "Row":
        """Never replaces an exact value."""
        fresh = {key: value for key, value in values.items() if not self.is_exact(key)}
        return replace(self, values=self.values | fresh, estimated=self.estimated | fresh.keys())

    def is_exact(self, key: str) -> bool:
        return key in self.values and key not in self.estimated

    def text(self, key: str, longest: int = 99) -> str:
        """A value as people read it, exact up to `longest` digits."""
        if key not in self.values:
            return tr("unknown")
        value, mark = self.values[key], "≈" if key in self.estimated else ""
        if value is None:
            return tr("none")
        if isinstance(value, float):
            return mark + duration(value)
        return about(value) if mark else brief(value, longest)

"""The rules of Sudoku."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from struct import Struct

from nqueens_gui.problems.sudoku.puzzle import Puzzle, Unit
from nqueens_gui.search.problem import AlongPath, Problem, values_in
from nqueens_gui.search.steps import Choice, Choices, Conflict

# Why a node is cut: the unit that has its digit already. They are in the order of `Geometry.units_of`.
UNIT_KINDS = ROW, COLUMN, BOX = "row", "column", "box"

_FIELD = 16  # bits for each variable, in one long integer that holds the digits left to them all


@dataclass(frozen=True)
class Sudoku(Problem):
    """The variables are the empty cells in reading order. The clues must not clash."""

    name = "sudoku"
    mode_names = ("naive", "pruned", "grouped", "forward", "fewest")
    listing_mode = "fewest"

    puzzle: Puzzle

    @cached_property
    def cells(self) -> tuple[int, ...]:
        """That of each variable."""
        return self.puzzle.empty_cells

    @cached_property
    def variables(self) -> dict[int, int]:
        """That of each empty cell."""
        return {cell: variable for variable, cell in enumerate(self.cells, 1)}

    @cached_property
    def domains(self) -> tuple[int, ...]:
        return ((1 << self.puzzle.size) - 1,) * len(self.cells)

    def conflict(self, path: Choices) -> Conflict | None:
        variable, digit = choice = path[-1]
        if conflict := self._with_clues.get(choice):
            return conflict
        if self._left(earlier := path[:-1]) >> _FIELD * (variable - 1) + digit - 1 & 1:
            return None
        kinds = self._kinds_shared[variable - 1]
        blamed = next(each for each in earlier if each[1] == digit and each[0] in kinds)
        return Conflict(kinds[blamed[0]], choice, (blamed,))

    def values_left(self, path: Choices) -> Sequence[int]:
        return self._fields.unpack(self._left(path).to_bytes(self._fields.size, "little"))

    def safe(self, path: Choices, variable: int) -> Sequence[Choice]:
        left = self._left(path) >> _FIELD * (variable - 1) & (1 << _FIELD) - 1
        return [self.choices[variable - 1][digit - 1] for digit in values_in(left)]

    def name_of_variable(self, variable: int) -> str:
        return self.puzzle.geometry.name(self.cells[variable - 1])

    def filled(self, path: Choices) -> Puzzle:
        cells = list(self.puzzle.cells)
        for variable, digit in path:
            cells[self.cells[variable - 1]] = digit
        return Puzzle(tuple(cells))

    def unit_of(self, conflict: Conflict) -> Unit:
        cell = self.cells[conflict.choice[0] - 1]
        return self.puzzle.geometry.units_of[cell][UNIT_KINDS.index(conflict.kind)]

    def cell_blamed(self, conflict: Conflict) -> int:
        """A conflict that blames no choice is with a clue."""
        if conflict.blamed:
            return self.cells[int(conflict.blamed[0][0]) - 1]
        return next(cell for cell in self.unit_of(conflict) if self.puzzle.cells[cell] == conflict.choice[1])

    @cached_property
    def _with_clues(self) -> dict[Choice, Conflict]:
        found: dict[Choice, Conflict] = {}
        for variable, cell in enumerate(self.cells, 1):
            for kind, unit in zip(UNIT_KINDS, self.puzzle.geometry.units_of[cell], strict=True):
                for clue in filter(None, map(self.puzzle.cells.__getitem__, unit)):
                    found.setdefault((variable, clue), Conflict(kind, (variable, clue)))
        return found

    @cached_property
    def _kinds_shared(self) -> list[dict[int, str]]:
        """For each variable, its peers among the variables, and the first kind of unit that they share."""
        units_of, variables = self.puzzle.geometry.units_of, self.variables
        return [
            {
                variables[peer]: kind
                for kind, unit in zip(UNIT_KINDS[::-1], units_of[cell][::-1], strict=True)
                for peer in unit
                if peer != cell and peer in variables
            }
            for cell in self.cells
        ]

    @cached_property
    def _left(self) -> Callable[[Choices], int]:
        """A choice takes its digit from all of its peers' fields at once."""
        ones = [sum(1 << _FIELD * (peer - 1) for peer in peers) for peers in self._kinds_shared]
        at_root = sum(
            1 << _FIELD * (variable - 1) + digit - 1
            for choices in self.choices
            for variable, digit in choices
            if (variable, digit) not in self._with_clues
        )
        return AlongPath(at_root, lambda left, choice: left & ~(ones[choice[0] - 1] << choice[1] - 1))

    @cached_property
    def _fields(self) -> Struct:
        return Struct(f"<{self.depth}H")

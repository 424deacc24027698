"""A search that was watched as it ran, in compact arrays."""

from array import array
from dataclasses import dataclass, field
from functools import partial

from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.search.stack import Calls


@dataclass
class Recording:
    """One entry for each node, in the order visited. Entry 0 is the root, so node k is entry k - 1.

    A node's parent is the last earlier node one level up, which must be kept. No node is deeper than n, every
    square is on the board, and a kept node on level n is one that the search took for a solution.
    """

    space: Space
    stops_early: bool = False  # it ends on its last visit, with the queens still down
    depths: "array[int]" = field(default_factory=partial(array, "B", [0]))
    rows: "array[int]" = field(default_factory=partial(array, "B", [0]))
    columns: "array[int]" = field(default_factory=partial(array, "B", [0]))
    kept: "array[int]" = field(default_factory=partial(array, "B", [1]))  # 0 where the node was cut
    stacks: list[Calls] = field(default_factory=lambda: [()])  # each different one once
    # Indices into `stacks`: where the program was as it visited each node, and as it lifted that queen.
    visit_stacks: "array[int]" = field(default_factory=partial(array, "I", [0]))
    backtrack_stacks: "array[int]" = field(default_factory=partial(array, "I", [0]))

    def __len__(self) -> int:
        return len(self.depths)

    def add(self, depth: int, square: Square, *, kept: bool, stack: int = 0) -> None:
        self.depths.append(depth)
        self.rows.append(square.row)
        self.columns.append(square.column)
        self.kept.append(kept)
        self.visit_stacks.append(stack)
        self.backtrack_stacks.append(0)

"""A Sudoku's solutions, quickly, in the order in which `fewest` finds them.

The solutions come from a much stronger search than `fewest`. Its tree is then followed only where they lie.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from nqueens_gui.problems.sudoku.puzzle import EMPTY, Geometry, Puzzle, geometry_of

Cells = tuple[int, ...]

_BATCH = 100  # a subtree with fewer solutions is solved whole, and they are sorted


def solutions_in_order(puzzle: Puzzle) -> Iterator[Cells]:
    """Lazily, so the first few of an empty grid come at once."""
    return _below(puzzle.cells, puzzle.geometry, known=None)


def _below(cells: Cells, geometry: Geometry, known: list[Cells] | None) -> Iterator[Cells]:
    """`known` is all the solutions below this node, if they have been found."""
    if known is None:
        found = list(islice(_cover_of(geometry.size).solutions(cells), _BATCH))
        known = found if len(found) < _BATCH else None
    if known is not None and len(known) < 2:
        yield from known
        return
    cells, cell, digits = _next_fork(cells, geometry)
    for digit in digits:
        share = None if known is None else [solution for solution in known if solution[cell] == digit]
        yield from _below((*cells[:cell], digit, *cells[cell + 1 :]), geometry, share)


def _next_fork(start: Cells, geometry: Geometry) -> tuple[Cells, int, list[int]]:
    """Follows `fewest` while it has no choice. With two solutions below, it must come to one."""
    cells, digits = list(start), set(range(1, geometry.size + 1))
    left = {
        cell: digits.difference([cells[peer] for peer in geometry.peers[cell]])
        for cell, digit in enumerate(cells)
        if digit == EMPTY
    }
    while True:
        cell = min(left, key=lambda cell: len(left[cell]))
        if len(left[cell]) > 1:
            return tuple(cells), cell, sorted(left[cell])
        (cells[cell],) = left.pop(cell)
        for peer in geometry.peers[cell]:
            if peer in left:
                left[peer].discard(cells[cell])


class _ExactCover:
    """Sudoku as needs: each cell needs a digit, and each unit needs each digit. A choice meets four needs.

    One long integer holds a field for each need: a bit for each choice that could still meet it, under a
    guard bit. Subtracting 1 from all the fields at once then tests them all. In a 4×4 grid:

        guard and field   1 0110   1 0100   1 0000
        less 1            1 0101   1 0011   0 1111     only an empty field loses its guard
        and the field       0100     0000     0000     each has lost one choice, so the test can be repeated
    """

    def __init__(self, size: int) -> None:
        geometry = geometry_of(size)
        needs = [[(cell, digit) for digit in range(1, size + 1)] for cell in range(size * size)]
        units = geometry.rows + geometry.columns + geometry.boxes
        needs += [[(cell, digit) for cell in unit] for unit in units for digit in range(1, size + 1)]
        self._size = size
        self._ones = sum(1 << need * (size + 1) for need in range(len(needs)))
        self._guards = self._ones << size
        self._choice_at = {
            need * (size + 1) + place: choice
            for need, choices in enumerate(needs)
            for place, choice in enumerate(choices)
        }
        bits = dict.fromkeys(self._choice_at.values(), 0)
        for bit, choice in self._choice_at.items():
            bits[choice] |= 1 << bit
        # What a choice leaves: of the other choices, and of the guards of the needs not yet met.
        self._leaves = dict.fromkeys(bits, (self._guards - self._ones, self._guards))
        for need, choices in enumerate(needs):
            rivals, guard = sum(bits[choice] for choice in choices), 1 << need * (size + 1) + size
            for choice in choices:
                possible, unmet = self._leaves[choice]
                self._leaves[choice] = possible & ~rivals, unmet ^ guard

    def solutions(self, cells: Cells) -> Iterator[Cells]:
        """In no particular order."""
        possible, unmet = self._guards - self._ones, self._guards
        for clue in enumerate(cells):
            if clue[1] != EMPTY:
                choices_left, needs_left = self._leaves[clue]
                if unmet | needs_left != self._guards:  # another clue has met one of its needs
                    return iter(())
                possible, unmet = possible & choices_left, unmet & needs_left
        return self._search(list(cells), possible, unmet)

    def _search(self, cells: list[int], possible: int, unmet: int) -> Iterator[Cells]:
        guards, ones, size = self._guards, self._ones, self._size
        while unmet:
            less_one = (possible | guards) - ones
            if less_one & unmet != unmet:
                return
            rest, tightest = possible, 0
            while not tightest:
                rest &= less_one
                less_one = (rest | guards) - ones
                tightest = unmet ^ (less_one & unmet)
            # The need with the fewest choices. The last of them is taken by this loop, without a call.
            start = tightest.bit_length() - 1 - size
            field = possible >> start & (1 << size) - 1
            while field:
                place = field.bit_length() - 1
                field ^= 1 << place
                cell, digit = choice = self._choice_at[start + place]
                cells[cell] = digit
                choices_left, needs_left = self._leaves[choice]
                if field:
                    yield from self._search(cells, possible & choices_left, unmet & needs_left)
            possible, unmet = possible & choices_left, unmet & needs_left
        yield tuple(cells)


_cover_of = cache(_ExactCover)

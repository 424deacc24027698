"""Holds a program's search against the right one, and finds its first wrong step."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from nqueens_gui.problems.queens.judging.reports import FaultKind
from nqueens_gui.problems.queens.judging.true_solutions import solutions_of
from nqueens_gui.problems.queens.recording.reading.nodes import Node, ObservedSearch
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Queens, Square
from nqueens_gui.search.modes import FEWEST, FORWARD, GROUPED, NAIVE, PERMUTATIONS, PRUNED, Mode

Board = frozenset[Square]
_MIRROR_BY_CHANCE = 5  # up to this size, a bug can leave just the solutions of one half
_NEVER = 1 << 62


@dataclass(frozen=True)
class Misstep:
    kind: FaultKind
    time: int
    parent: Node
    square: Square
    stack: int = 0  # 0 if the program never came to the square

    @property
    def queens(self) -> Queens:
        return (*self.parent.queens, self.square)


class Findings:
    """`is_cut_short`: the program was not done with the queens of `standing` when it ended."""

    def __init__(self, search: ObservedSearch, standing: list[Node], *, is_cut_short: bool) -> None:
        self.search = search
        self.n = search.n
        self.space = Space(search.n)
        self.standing = standing
        self.is_cut_short = is_cut_short
        self._open = {search.root, *standing} if is_cut_short else set()
        if is_cut_short and not search.is_depth_first:
            self._open.update(search.nodes)
        if search.has_preset_queen and len(search.root.children) == 1:
            self._open.add(search.root)
        self.solutions = [
            node for node in search.nodes if node.depth == self.n and node.kept and node.is_safe
        ]
        self._half = self._half_used()
        boards = {frozenset(node.queens) for node in self.solutions}
        if self._half:
            boards |= {frozenset(map(self._image, board)) for board in boards}
        self.unfound = [
            board for queens in solutions_of(self.space) if (board := frozenset(queens)) not in boards
        ]
        self.lost = [board for board in self.unfound if self._has_passed(search.root, board)]

    @property
    def mirror(self) -> bool:
        return self._half is not None

    def first_misstep(self) -> Misstep | None:
        missteps = [*self.attacked[:1], *self._repeats(), *self.skipped[:1]]
        return min(missteps, key=lambda misstep: misstep.time, default=None)

    @cached_property
    def attacked(self) -> list[Misstep]:
        """Each attacked queen that it kept below safe ones."""
        return [
            Misstep(FaultKind.ATTACKED, node.time, node.parent, node.square, node.stack)
            for node in self.search.nodes
            if node.kept and not node.is_safe and node.parent and node.parent.is_safe
        ]

    @cached_property
    def skipped(self) -> list[Misstep]:
        """Each node that it should have kept and did not; but none if that cost no solution."""
        if not self.lost:
            return []
        missing = [misstep for node in self.parents for misstep in self._missing_below(node)]
        if self._looks_ahead():
            missing = [each for each in missing if self._leaves_room(each.queens)]
        missing = missing or [self._way_to(board) for board in self.lost]
        return sorted(missing, key=lambda each: (each.time, -each.parent.depth))

    def winds_down(self) -> bool:
        """Whether it is right up to a first solution and keeps no queen after it, however it does that.

        It must have gone back before, or a missed undo would look the same.
        """
        if len(self.solutions) != 1 or not self.skipped:
            return False
        last = self.solutions[0]
        kept = [node for node in self.search.nodes if node.kept]
        return kept[-1] is last and len(kept) > self.n and self.skipped[0].time >= last.time

    def mode(self) -> str | None:
        search = self.search
        if search.axis is None:
            return None
        if search.tests_full_boards_only:
            repeats = any(
                len({square[1 - search.axis] for square in node.queens}) < node.depth
                for node in search.nodes[:500]
                if node.kept
            )
            return (NAIVE if repeats else PERMUTATIONS).name
        return next((name.name for name, mode in _MODES if self._follows(mode)), None)

    @cached_property
    def parents(self) -> list[Node]:
        nodes = (self.search.root, *self.search.nodes)
        return [node for node in nodes if node.kept and node.is_safe and node.depth < self.n]

    def _image(self, square: Square) -> Square:
        far = self.n + 1
        return (
            Square(far - square.row, square.column)
            if self.search.axis
            else Square(square.row, far - square.column)
        )

    def _half_used(self) -> set[int] | None:
        """The places of the first queen under mirror, if the program keeps to one half."""
        if self.search.axis is None or self.n < 4 or self.search.root in self._open:
            return None
        root = self.search.root
        if self.n <= _MIRROR_BY_CHANCE and (root.refusals or not all(node.kept for node in root.children)):
            return None  # it came to the other half, and refused it
        places = {node.square[1 - self.search.axis] for node in self.search.root.children if node.kept}
        left = set(range(1, self.space.mirror_half + 1))
        for half in (left, {self.n + 1 - place for place in left}):
            if places <= half and len(places) >= self.n // 2:
                return half
        return None

    def _is_mirrored_away(self, node: Node, square: Square) -> bool:
        if not self._half:
            return False
        across = 1 - (self.search.axis or 0)
        if node.depth == 0:
            return square[across] not in self._half
        is_middle = node.depth == 1 and 2 * node.square[across] == self.n + 1
        return is_middle and any(
            child.kept and child.square == self._image(square) for child in node.children
        )

    def _has_passed(self, node: Node, board: Board) -> bool:
        if node not in self._open:
            return True
        line = self.search.line_below(node)
        if line and any(self.search.square_on(line, each.value) in board for each in node.refusals):
            return True
        return any(child.square in board and self._has_passed(child, board) for child in node.children)

    def _repeats(self) -> Iterator[Misstep]:
        for node in (self.search.root, *self.search.nodes):
            seen = set()
            for child in node.children:
                if child.kept and child.square in seen:
                    yield Misstep(FaultKind.REPEATED, child.time, node, child.square, child.stack)
                    break
                if child.kept:
                    seen.add(child.square)

    @cached_property
    def direction(self) -> int:
        """1 if it tries squares in ascending order, -1 in descending, 0 in neither."""
        steps = {
            1 if later.square > earlier.square else -1
            for node in self.parents[:300]
            for earlier, later in pairwise(node.children)
        }
        return 0 if len(steps) > 1 else max(steps, default=1)

    def _missing_below(self, node: Node) -> Iterator[Misstep]:
        search = self.search
        if (line := search.line_below(node)) is None:
            return
        kept = {child.square for child in node.children if child.kept}
        safe = self.space.safe_rows(node.queens)
        for place in range(1, self.n + 1)[:: self.direction or 1]:
            square = search.square_on(line, place)
            if not 1 <= line <= self.n or not safe[square.row - 1] >> square.column - 1 & 1:
                continue
            if square in kept or self._is_mirrored_away(node, square):
                continue
            tries = [(child.time, child.stack) for child in node.children if child.square == square]
            tries += [(each.time, each.stack) for each in node.refusals if each.value == place]
            if tries and not (node in self._open and any(each.square == square for each in self.standing)):
                yield Misstep(FaultKind.SKIPPED, tries[0][0], node, square, tries[0][1])
            elif node not in self._open:
                yield Misstep(FaultKind.SKIPPED, self._when_passed(node, square), node, square)

    def _when_passed(self, node: Node, square: Square) -> int:
        for child in node.children if self.direction else ():
            if (child.square > square) == (self.direction > 0):
                return child.time - 1
        if not self.search.is_depth_first:
            return (node.children[-1] if node.children else node).time
        return _NEVER if node.end is None else node.end - 1

    def _way_to(self, board: Board) -> Misstep:
        """For a program that fills no lines in order: where the way to a lost solution breaks off."""
        node = self.search.root
        while below := next((child for child in node.children if child.kept and child.square in board), None):
            node = below
        rest = board - set(node.queens)
        line = self.search.line_below(node)
        square = min(rest, key=lambda square: (square[self.search.axis or 0] != line, square))
        return Misstep(FaultKind.SKIPPED, _NEVER if node.end is None else node.end - 1, node, square)

    def _leaves_room(self, queens: Queens) -> bool:
        if self.search.axis:
            queens = tuple(Square(column, row) for row, column in queens)
        return FORWARD.verdict(self.space, queens) is None

    def _looks_ahead(self) -> bool:
        goes_deep = any(node.depth >= self.n - 2 for node in self.parents) and len(self.parents) > 2 * self.n
        return goes_deep and all(self._leaves_room(node.queens) for node in self.parents)

    def _follows(self, mode: Mode) -> bool:
        """Whether it keeps the mode's promising nodes, with the board turned so that it starts at the top."""
        search, far = self.search, self.n + 1

        def upright(square: Square) -> Square:
            line, place = square[::-1] if search.axis else square
            return Square(far - line if search.lines.get(1) == self.n else line, place)

        for node in self.parents:
            queens = tuple(map(upright, node.queens))
            kept = {upright(child.square) for child in node.children if child.kept}
            expected = {
                each
                for each in mode.children(self.space, queens)
                if not mode.verdict(self.space, (*queens, each))
            }
            is_partial = node in self._open or (self.mirror and node.depth <= self.n % 2)
            if not (kept <= expected if is_partial else kept == expected):
                return False
        return True


# `grouped` has the promising nodes of `pruned`, and lists them faster.
_MODES = ((PRUNED, GROUPED), (FORWARD, FORWARD), (FEWEST, FEWEST))

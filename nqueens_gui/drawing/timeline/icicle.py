"""The search laid along its node numbers, in no more pieces than a timeline has room for."""

from collections.abc import Generator
from itertools import accumulate
from typing import NamedTuple

from nqueens_gui.search.position import Tally
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.steps import START, Event, Step
from nqueens_gui.search.tree import SearchTree

_OPENED_FROM = 9  # pixels: a wider subtree shows its children
_MERGED_UNDER = 2  # pixels: narrower neighbours become one piece


class Piece(NamedTuple):
    """Nodes `first` to `first + nodes - 1`: one subtree, or a few small siblings."""

    first: int
    nodes: int
    depth: int
    is_cut: bool = False
    found: int = 0  # solutions in it that no other piece holds
    deeper: tuple[float, ...] = ()  # unless it is opened: the share of its nodes that reach each lower level
    false: int = 0  # taken for solutions by a wrong program, and not among `found`


class Icicle(NamedTuple):
    pieces: list[Piece]
    measured: int  # nodes from the start whose numbers are known without counting


def icicle(tree: SearchTree, total: int, pixels: int, progress: Progress) -> Icicle:
    """Covers as much as is measured, from the left. `total` may be an estimate."""
    strip = _Strip(tree, total, pixels, progress, [])
    measured = strip.lay_out(tree.known_below(START) is not None)
    taken = 0
    for index, piece in enumerate(strip.pieces):  # those that hold solutions are in the order of the search
        if false := tree.false_among(taken + piece.found) - tree.false_among(taken):
            strip.pieces[index] = piece._replace(found=piece.found - false, false=false)
        taken += piece.found
    return Icicle(strip.pieces, measured)


class _Strip(NamedTuple):
    tree: SearchTree
    total: int  # nodes, which may be too many for a float
    pixels: int
    progress: Progress
    pieces: list[Piece]

    def lay_out(self, is_measured: bool) -> int:
        """Returns the last node whose number is known. A stack of generators, as a tree may be very deep."""
        under_way, last = [self._children(START, 1, is_measured)], None
        while under_way:
            try:
                under_way.append(self._children(*under_way[-1].send(last)))  # type: ignore[arg-type]
                last = None
            except StopIteration as end:
                under_way.pop()
                last = end.value
        return last or 1

    def _children(
        self, parent: Step, last: int, is_measured: bool
    ) -> Generator[tuple[Step, int, bool], int, int]:
        """Lay the children after node `last`. Returns the last node whose number is known."""
        tree, total, pixels, progress, pieces = self
        depth = len(parent.path) + 1
        merged = nothing = Tally.empty(tree.depth)

        def flush() -> None:
            nonlocal merged
            if nodes := merged.nodes:
                deeper = tuple(count / nodes for count in accumulate(merged.visited[:depth:-1]))[::-1]
                pieces.append(
                    Piece(last - nodes + 1, nodes, depth, not merged.promising, merged.found, deeper)
                )
            merged = nothing

        visits, narrow = tree.visits(parent), _MERGED_UNDER * total // pixels
        while visit := next(visits, None):
            progress.check()
            if (run := tree.known_siblings(visit, narrow)) and run[0] > 1:
                flush()
                merged, last = run[1], last + run[1].nodes
                flush()
                visits = tree.visits(parent, visit.address[-1] + run[0])
                continue
            below: Tally | None = nothing
            if visit.event is Event.PLACE:
                below = tree.below(visit, progress) if is_measured else tree.known_below(visit)
            if below is None or (below.nodes and (below.nodes + 1) * pixels >= _OPENED_FROM * total):
                flush()
                first = last + 1
                last = yield visit, first, below is not None
                pieces.append(Piece(first, last - first + 1, depth))
                if below is None:
                    return last
                continue
            if (below.nodes + 1) * pixels >= _MERGED_UNDER * total:
                flush()
            merged = (merged if below is nothing else merged + below).counting(tree, visit)
            last += below.nodes + 1
            if merged.nodes * pixels >= _MERGED_UNDER * total:
                flush()
        flush()
        return last

"""The solutions themselves: streamed in ascending order, or grouped into classes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from nqueens_gui.counting import kernels, loops
from nqueens_gui.counting.counter import Counter
from nqueens_gui.counting.rules import SAFE, Rows, bits_of
from nqueens_gui.counting.watch import Watch
from nqueens_gui.search.errors import InputError
from nqueens_gui.search.solver import Search
from nqueens_gui.search.space import Space
from nqueens_gui.search.squares import Path, Square
from nqueens_gui.search.symmetry import Columns, images, is_smallest_of_class

_LISTING_TASK = 1_000_000
_LOOPS = (loops.count_safe, loops.list_safe)


def all_solutions(space: Space, counter: Counter, watch: Watch) -> Iterator[Columns]:
    """Mirror is ignored: it changes how solutions are found, not what they are."""
    whole = replace(space, mirror=False).rows
    if SAFE.rough_size(whole) > kernels.PLAIN_NODES:
        for loop in _LOOPS:
            kernels.request(loop)

    def below(columns: Columns, rows: Rows) -> Iterator[Columns]:
        watch.check()
        depth = len(columns)
        compiled = all(map(kernels.is_ready, _LOOPS))
        if depth + 1 < space.n and SAFE.rough_size(rows) > (
            _LISTING_TASK if compiled else kernels.PLAIN_TASK
        ):
            for bit in bits_of(rows[depth]):
                if child := SAFE.place(rows, depth, bit)[0]:
                    yield from below((*columns, bit.bit_length()), child)
        elif found := counter.count(SAFE, rows, watch).promising[-1]:
            loop = kernels.kernel(loops.list_safe, watch) if compiled else loops.list_safe
            listed, height = loop(rows[depth:], found), space.n - depth
            for first in range(0, len(listed), height):
                yield (*columns, *listed[first : first + height])

    return below((), whole)


def distinct_solutions(space: Space, counter: Counter, watch: Watch) -> Iterator[Columns]:
    """The smallest of each class under rotation and reflection."""
    if space.shaped:
        raise InputError("Distinct solutions need a full board, with no square fixed or blocked.")
    left_half = takewhile(
        lambda columns: columns[0] <= space.mirror_half, all_solutions(space, counter, watch)
    )
    return filter(is_smallest_of_class, left_half)


class SolutionClass(NamedTuple):
    path: Path  # of the member that the search meets first
    size: int


def solution_classes(search: Search, counter: Counter, watch: Watch) -> list[SolutionClass]:
    """In the order that the search meets them."""
    classes = []
    for columns in distinct_solutions(search.space, counter, watch):
        watch.check()
        members = images(columns)
        # Every mode starts in row 1, so the first member met has the smallest first column.
        paths = (_path_to(search, member) for member in members if member[0] == columns[0])
        classes.append(SolutionClass(min(paths), len(members)))
    return sorted(classes)


def _path_to(search: Search, columns: Columns) -> Path:
    unplaced = {Square(row, column) for row, column in enumerate(columns, 1)}
    path: Path = ()
    while unplaced:
        path += (next(square for square in search.children(path) if square in unplaced),)
        unplaced.remove(path[-1])
    return path

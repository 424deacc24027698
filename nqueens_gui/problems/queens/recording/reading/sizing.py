"""The size of a program's board, and where its numbering starts."""

import re
from collections import defaultdict
from functools import reduce
from operator import or_

from nqueens_gui.problems.queens.recording.probing.outline import SIZE_NAME, Outline
from nqueens_gui.problems.queens.recording.reading.forms import Candidate, Storage
from nqueens_gui.problems.queens.recording.reading.nodes import ObservedSearch
from nqueens_gui.problems.queens.space import LARGEST_BOARD
from nqueens_gui.problems.queens.squares import Square

_CHESSBOARD = 8  # the size that a program most likely means
_LAST_NAME = re.compile(r"last|max|top|end|high|limit", re.I)


def size_of(search: ObservedSearch, candidate: Candidate, outline: Outline, given: set[int]) -> int:
    """By a vote among what the program holds; 0 if nothing fits. `given` are the numbers that it was told.

    How far the queens got only rules sizes out and breaks ties: an off-by-one must not shrink the board.
    """
    votes: dict[int, float] = defaultdict(float)
    numbers, lengths = search.held.numbers, search.held.lengths
    numbers = {name: value for name, value in numbers.items() if name in outline.read}  # not one left over
    for size in {value for name, value in numbers.items() if SIZE_NAME.fullmatch(name)}:
        votes[size] += 4
    for size in {value for name, value in numbers.items() if name in outline.bounds}:
        votes[size] += 2
    for last in {
        value for name, value in numbers.items() if name in outline.last_indices and _LAST_NAME.search(name)
    }:
        votes[last + 1] += 3
    for size in set(numbers.values()) | outline.literals:
        votes[size] += 1
    for mask in set(numbers.values()):
        if mask > 7 and not mask & mask + 1:
            votes[mask.bit_length()] += 2
    for size in given:
        votes[size] += 2
    if length := lengths.get(candidate.name):
        skips_zero = all(node.square.row for node in search.nodes)
        votes[length] += 1.25 if skips_zero else 2
        votes[length - 1] += 2 if skips_zero else 0
    for size in set(lengths.values()):
        votes[size] += 0.25
    parents = [node for node in search.nodes if node.children]
    places = {node.square.column for node in parents}
    reach = max(len(places), min(max(node.depth for node in search.nodes), len(places) + 2))
    if reach + 1 in outline.literals and reach != _CHESSBOARD and _wants_more_queens(search, reach):
        votes[reach + 1] += 1
    for size in [size for size, score in votes.items() if score >= 1 and size >= max(reach, 4)]:
        votes[2 * size - 1] -= 0.5  # the number of its diagonals
    if len(places) == reach == max(node.depth for node in search.nodes) and reach in lengths.values():
        votes[reach - 1] = 0  # no one slip makes the rows, the columns and a list all one too many
    fitting = {
        size: score + 0.5 * (size == reach) - 2.5 * (size > reach + 2)
        for size, score in votes.items()
        if max(1, len(places) - 1) <= size <= LARGEST_BOARD and score >= 1
    }
    return max(fitting, key=lambda size: (fitting[size], size), default=0)


def varied_size(searches: list[ObservedSearch], outline: Outline) -> str | None:
    """Where a program solves boards of several sizes: the variable that changes with them."""
    widths = [len({node.square.column for node in search.nodes}) for search in searches]
    if len(set(widths)) < 2 or max(widths) > LARGEST_BOARD:
        return None
    names = (
        name
        for name in sorted(outline.bounds)
        if [each.held.numbers.get(name) for each in searches] == widths
    )
    return next(names, None)


def _wants_more_queens(search: ObservedSearch, depth: int) -> bool:
    """Whether it goes on below this level just as below any other, so that its board is not yet full."""
    last = [node for node in search.nodes if node.depth == depth]
    usual = reduce(or_, (node.marks for node in search.nodes if node.depth < depth), search.root.marks)
    return any(node.went_on for node in last) and not any(node.marks & ~usual for node in last)


def renumber(search: ObservedSearch, candidate: Candidate) -> None:
    """From the program's numbers to ours, which start from 1."""
    n, nodes = search.n, search.nodes
    parents = [node for node in nodes if node.children or node.went_on] or nodes
    rows = {node.square.row for node in nodes}
    length = search.held.lengths.get(candidate.name, 0)
    columns = {node.square.column for node in parents}
    from_one = 0 not in rows and length != n and candidate.form is not Storage.STACK
    if candidate.form in (Storage.GRID, Storage.PAIRS, Storage.OBJECTS):
        from_one = from_one and 0 not in columns
        columns_from_one = from_one
    elif (0 in columns) != (n in columns):
        columns_from_one = n in columns
    else:
        offered = {refusal.value for node in parents for refusal in node.refusals}
        offered |= {node.square.column for node in nodes}
        columns_from_one = n in offered if (0 in offered) != (n in offered) else from_one
    down, across = int(not from_one), int(not columns_from_one)
    for node in (search.root, *nodes):
        row, column = node.square.row + down, node.square.column + across
        node.square = Square(column, row) if candidate.transposed else Square(row, column)
        if node.refusals and across:
            node.refusals = [refusal._replace(value=refusal.value + 1) for refusal in node.refusals]

"""The Python API: what `nqueens-gui count` and `nqueens-gui trace` do."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from nqueens_gui.analysis.totals import Totals, totals_of
from nqueens_gui.analysis.trace import TraceStep, trace_from
from nqueens_gui.problems.queens.counting.counter import MOST_THREADS, SubtreeCounter
from nqueens_gui.problems.queens.counting.formula_tree import tree_of
from nqueens_gui.problems.queens.space import Space, check_size
from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.search.modes import mode_named
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search
from nqueens_gui.search.seeking import to_end, to_existing_node, to_solution
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.parsing import LONGEST_NUMBER
from nqueens_gui.text.values import as_integer, shown

Squares = Iterable[tuple[int, int]]


def count(
    n: int = 8,
    mode: str = "pruned",
    *,
    first: bool = False,
    mirror: bool = False,
    fix: Squares = (),
    block: Squares = (),
    threads: int | None = None,
) -> Totals:
    """The totals of the whole search, or with `first` up to its first solution.

    `fix` and `block` take (row, column) pairs, from 1. `threads` defaults to all cores.
    Raises InputError on bad input.
    """
    search = _search(n, mode, mirror, fix, block)
    if threads is not None:
        threads = _whole("threads", threads, least=1, most=MOST_THREADS)
    tree = tree_of(search, SubtreeCounter(threads))
    position = to_solution(tree, 1, Progress()) if first else to_end(tree, Progress())
    return totals_of(search, position.tally, len(position.step.queens))


def trace(
    n: int = 8,
    mode: str = "pruned",
    *,
    first: bool = False,
    mirror: bool = False,
    fix: Squares = (),
    block: Squares = (),
    at: int = 1,
) -> Iterator[TraceStep]:
    """The steps, lazily, from the visit of node `at` on; with `first`, only up to a solution.

    Raises InputError on bad input, at the call rather than at the first step.
    """
    search = _search(n, mode, mirror, fix, block)
    at = _whole("at", at, least=1)
    return trace_from(
        search, to_existing_node(tree_of(search, SubtreeCounter()), at, Progress()), first=first
    )


def _search(n: int, mode: str, mirror: bool, fix: Squares, block: Squares) -> Search:
    space = Space(check_size(n), _squares("fix", fix), _squares("block", block), bool(mirror))
    return Search(space, mode_named(mode if isinstance(mode, str) else shown(mode)))


def _squares(name: str, pairs: Squares) -> frozenset[Square]:
    with suppress(TypeError):
        numbers = [[as_integer(number) for number in pair] for pair in pairs]
        if not any(None in pair for pair in numbers):
            return frozenset(map(Square._make, numbers))
    raise InputError(
        "{name} takes a list of (row, column) pairs, such as [(4, 2)], not {value}.",
        name=name,
        value=shown(pairs),
    )


def _whole(name: str, value: object, least: int, most: int | None = None) -> int:
    number = as_integer(value)
    if number is not None and least <= number <= (most or number):
        return number
    fields = {"name": name, "least": least, "value": shown(value)}
    if most:
        raise InputError(
            "{name} must be a whole number from {least} to {most}, not {value}.", most=most, **fields
        )
    raise InputError(
        "{name} must be a whole number from {least} up, of at most {digits} digits, not {value}.",
        digits=LONGEST_NUMBER,
        **fields,
    )

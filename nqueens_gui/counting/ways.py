"""Every way of counting a search that books and programs use, computed so that a number can be looked up."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from nqueens_gui.counting.checks import Auditor, seconds_to_sum
from nqueens_gui.counting.counter import Counter
from nqueens_gui.counting.seeking import to_end, to_solution
from nqueens_gui.counting.sizes import Sizes
from nqueens_gui.counting.solutions import distinct_solutions
from nqueens_gui.counting.watch import OutOfTime, Watch
from nqueens_gui.search.errors import InputError
from nqueens_gui.search.modes import PRUNED
from nqueens_gui.search.solver import Search, searches_on
from nqueens_gui.search.space import Space

SECONDS = 3.8  # leaves room, within five, to start up
SIZES_TRIED = (8, 4, 5, 6, 10, 7, 9, 3, 2, 1)  # as often as books use them
_LISTING_SECONDS_PER_NODE = 1e-7


class Quantity(Enum):
    """Likeliest first."""

    SOLUTIONS = auto()
    DISTINCT = auto()
    NODES = auto()
    PROMISING = auto()
    UNUSED_COLUMN_TESTS = auto()
    BACKTRACKS = auto()
    CHECKS = auto()
    CANDIDATES = auto()
    FOUND = auto()


class Way(NamedTuple):
    value: int
    quantity: Quantity
    search: Search
    first: bool  # only up to the first solution
    nodes: int  # what the window counts for the same search, to relate it to
    with_root: bool | None = None  # None where the root does not come into it


class Skipped(NamedTuple):
    search: Search
    first: bool
    quantity: Quantity  # NODES stands for all the counters


class _Job(NamedTuple):
    about: Skipped
    seconds: float
    run: Callable[[Watch], list[Way]]


def all_ways(spaces: list[Space], counter: Counter, watch: Watch) -> tuple[list[Way], list[Skipped]]:
    """Each space is taken with and without mirror."""
    deadline = time.monotonic() + SECONDS
    auditor = Auditor(watch)
    jobs = [
        job
        for space in spaces
        for search in _searches(space)
        for job in _jobs(Sizes(search, counter), auditor)
    ]
    ways, skipped = [], []
    watch.expect(len(jobs))
    for number, job in enumerate(sorted(jobs, key=lambda job: job.seconds)):
        left = deadline - time.monotonic()
        try:
            if job.seconds > left:
                raise OutOfTime
            # Nobody knows how far off a first solution is, so none may take all the time.
            auditor.watch = watch.part(left * (0.6 if job.about.first else 1))
            ways += job.run(auditor.watch)
        except OutOfTime:
            skipped.append(job.about)
        watch.done = number + 1
    return ways, skipped


def _searches(space: Space) -> list[Search]:
    searches = searches_on(replace(space, mirror=False))
    try:
        return searches + searches_on(replace(space, mirror=True)) if space.n > 1 else searches
    except InputError:
        return searches


def _jobs(sizes: Sizes, auditor: Auditor) -> Iterator[_Job]:
    search = sizes.search
    work = sizes.work(()) / 4  # half by symmetry, and rough sizes run high
    counting = sizes.counter.seconds_for(sizes.rule, work)
    auditing = seconds_to_sum(sizes, work)
    for first in (False, True):
        seconds = (min(counting, 0.1), min(auditing, 0.2)) if first else (counting, auditing)
        yield _Job(Skipped(search, first, Quantity.NODES), seconds[0], partial(_counters, sizes, first))
        yield _Job(
            Skipped(search, first, Quantity.CHECKS), seconds[1], partial(_checks, sizes, first, auditor)
        )
    if search.mode is PRUNED and not search.space.mirror and not search.space.shaped:
        seconds_listing = work * _LISTING_SECONDS_PER_NODE
        yield _Job(Skipped(search, False, Quantity.DISTINCT), seconds_listing, partial(_distinct, sizes))


def _counters(sizes: Sizes, first: bool, watch: Watch) -> list[Way]:
    search = sizes.search
    position = to_solution(sizes, 1, watch) if first else to_end(sizes, watch)
    tally = position.tally
    if first and not tally.found:
        return []
    way = partial(Way, search=search, first=first, nodes=tally.nodes)
    ways = [way(position.backtracks, Quantity.BACKTRACKS), way(tally.candidates, Quantity.CANDIDATES)]
    for value, quantity in ((tally.nodes, Quantity.NODES), (tally.promising, Quantity.PROMISING)):
        ways += [way(value, quantity, with_root=True), way(value - 1, quantity, with_root=False)]
    if not first and search.mode is PRUNED and not search.space.mirror:
        ways.append(way(tally.solutions, Quantity.SOLUTIONS))
    if not first and tally.found != tally.solutions and (search.mode is PRUNED or not search.space.mirror):
        ways.append(way(tally.found, Quantity.FOUND))
    return ways


def _checks(sizes: Sizes, first: bool, auditor: Auditor, watch: Watch) -> list[Way]:
    search = sizes.search
    position = to_solution(sizes, 1, watch) if first else to_end(sizes, watch)
    if first and not position.tally.found:
        return []
    until = position.path if first else None
    way = partial(Way, search=search, first=first, nodes=position.nodes)
    ways = [way(auditor.checks(sizes, until), Quantity.CHECKS)]
    if search.mode is PRUNED:
        tests = auditor.unused_column_tests(search.space, until)
        ways += [way(tests + root, Quantity.UNUSED_COLUMN_TESTS, with_root=root) for root in (False, True)]
    return ways


def _distinct(sizes: Sizes, watch: Watch) -> list[Way]:
    classes = sum(1 for _ in distinct_solutions(sizes.search.space, sizes.counter, watch))
    return [Way(classes, Quantity.DISTINCT, sizes.search, False, sizes.whole(watch).nodes)]

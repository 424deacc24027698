"""What each command does. Each returns its exit status."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from nqueens_gui.cli.arguments import search_of, space_of, unmirrored_space_of
from nqueens_gui.cli.progress import announce, progress
from nqueens_gui.counting import comparison, estimate, explanation, seeking, timing
from nqueens_gui.counting.counter import Counter
from nqueens_gui.counting.sizes import Sizes
from nqueens_gui.counting.solutions import all_solutions, distinct_solutions
from nqueens_gui.counting.totals import totals_of
from nqueens_gui.counting.trace import trace_from
from nqueens_gui.counting.watch import Watch
from nqueens_gui.counting.ways import SIZES_TRIED
from nqueens_gui.export import files, subjects, tables
from nqueens_gui.search.errors import InputError
from nqueens_gui.search.modes import MODES, PRUNED
from nqueens_gui.search.parsing import parse_number
from nqueens_gui.search.position import Position, start
from nqueens_gui.search.steps import Event

_TIMING_SECONDS = 0.35  # for each mode

Item = TypeVar("Item")


def count(options: Namespace) -> int:
    sizes = Sizes(search_of(options), Counter(options.threads))
    position = _reach(sizes, end=not options.first)
    totals = totals_of(sizes.search, position.tally, len(position.step.queens))
    tables.write_totals(totals, options.format, sys.stdout)
    return 0


def trace(options: Namespace) -> int:
    sizes = Sizes(search_of(options), Counter())
    steps = trace_from(sizes.search, _reach(sizes, at=options.at), first=options.first)
    tables.write_trace(_at_most(options.limit, steps), options.format, sys.stdout)
    return 0


def compare(options: Namespace) -> int:
    space = space_of(options)
    seconds = comparison.SECONDS - options.time * len(MODES) * _TIMING_SECONDS
    with progress("comparing") as watch:
        *_, rows = comparison.compare(space, Counter(), watch, seconds)
        if options.time:
            rows = [timing.timed(row, space, _TIMING_SECONDS, watch) for row in rows]
    tables.write_comparison(rows, options.format, sys.stdout)
    return 0


def solutions(options: Namespace) -> int:
    listing = distinct_solutions if options.distinct else all_solutions
    # Flushing whenever the search pauses keeps a slow stream live, and a fast one buffered.
    found = listing(unmirrored_space_of(options), Counter(), Watch(lambda _: sys.stdout.flush()))
    sys.stdout.writelines(" ".join(map(str, columns)) + "\n" for columns in _at_most(options.limit, found))
    return 0


def explain(options: Namespace) -> int:
    number = parse_number(" ".join(options.number), least=0)
    spaces = []
    for n in [] if options.n else SIZES_TRIED:
        with suppress(InputError):  # too small for the fixed and blocked squares
            spaces.append(space_of(options, n))
    spaces = spaces or [space_of(options, max(SIZES_TRIED))]
    with progress("counting") as watch:
        answer = explanation.explain(number, spaces, Counter(), watch, options.mode or PRUNED)
    print(answer.headline)
    for what, relation in answer.answers:
        print(f"  {what}\n    {relation}")
    for note in answer.notes:
        print(note)
    return 0 if answer.matched else 1


def export(options: Namespace) -> int:
    sizes, target = Sizes(search_of(options), Counter()), options.o.expanduser()
    files.format_of(target, subjects.FORMATS[options.what])

    from PySide6.QtGui import QGuiApplication

    from nqueens_gui.export import animation, exporter

    if sys.platform.startswith("linux"):  # elsewhere the usual platform needs no display, and has the fonts
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _application = QGuiApplication.instance() or QGuiApplication([])
    if options.what == "animation":
        # Walked, not sought, so that one too long is refused at once.
        position = animation.positions_until(sizes.search, _goal(options))[-1]
        seeking.refuse_past_end(options.at or 1, position.nodes)
    elif options.what == "compare":
        position = start(sizes.search)
    else:
        position = _reach(sizes, at=options.at, end=options.end)
    with progress("exporting") as watch:
        note = exporter.export(options.what, target, sizes, position, watch, folded=options.folded)
    if note:
        print(note, file=sys.stderr)
    return 0


def _goal(options: Namespace) -> Callable[[Position], bool]:
    if options.at:
        return lambda position: bool(position.nodes == options.at)
    return lambda position: not options.end and position.step.event is Event.SOLUTION


def _reach(sizes: Sizes, *, at: int | None = None, end: bool = False) -> Position:
    """A node, the end, or else the first solution."""
    with progress("counting") as watch:
        if at:
            seeking.refuse_past_end(at, sizes.known_last_node())
            announce(sizes, estimate.work_to_node(sizes, at, watch), watch)
            return seeking.to_existing_node(sizes, at, watch)
        if end:
            announce(sizes, estimate.work_below(sizes, (), watch), watch)
            return seeking.to_end(sizes, watch)
        return seeking.to_solution(sizes, 1, watch)


def _at_most(limit: int | None, items: Iterable[Item]) -> Iterator[Item]:
    return islice(items, None if limit is None else min(limit, sys.maxsize))


BY_NAME = {command.__name__: command for command in (count, trace, compare, solutions, explain, export)}

"""The commands that print a search: `count`, `compare`, `trace` and `solutions`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from itertools import chain

from nqueens_gui.analysis import comparison
from nqueens_gui.analysis.comparison import timed
from nqueens_gui.analysis.totals import numbered_steps
from nqueens_gui.cli.flags import (
    NODE,
    NUMBER_OR_ZERO,
    Command,
    add_format_flag,
    add_search_flags,
    at_most,
    problem_of,
    search_of,
    typed,
)
from nqueens_gui.cli.streams import position_in, progress_bar, say_if_hopeless
from nqueens_gui.counting.tree import ComputedTree
from nqueens_gui.counting.walking import MOST_THREADS
from nqueens_gui.export import tables
from nqueens_gui.problems import registry
from nqueens_gui.problems.registry import Trees
from nqueens_gui.search.modes import NAIVE
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.solver import Search
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.numerals import exact
from nqueens_gui.text.parsing import parse_number
from nqueens_gui.text.translation import tr, translatable

_TIMING_SECONDS = 0.35  # for each mode


def _add_count_flags(parser: ArgumentParser) -> None:
    add_search_flags(parser)
    add_format_flag(parser)
    parser.add_argument("--first", action="store_true", help=tr("stop at the first solution"))
    parser.add_argument("--threads", type=typed(_threads), metavar="T", help=tr("default: all cores"))


def _threads(text: str) -> int:
    with suppress(InputError):
        if (threads := parse_number(text)) <= MOST_THREADS:
            return threads
    raise InputError(
        "The number of threads must be from 1 to {most}, not {text}.", most=MOST_THREADS, text=repr(text)
    )


def _run_count(options: Namespace) -> int:
    trees = Trees(options.threads)
    tree = trees(search_of(options))
    if not options.first:
        _say_solutions_early(tree, trees)
    tables.write_totals(tree, position_in(tree, end=not options.first), options.format, sys.stdout)
    return 0


def _say_solutions_early(tree: ComputedTree, trees: Trees) -> None:
    """The nodes of a graph in a poor order may take hours, but `naive` counts its solutions in a good one."""
    if tree.mode is not NAIVE and tree.problem.all_modes_find_alike and not tree.is_soon_counted(Progress()):
        naive = trees(Search(tree.problem, NAIVE))
        if naive.is_soon_counted(Progress()) and not tree.known_whole():
            count = exact(naive.whole(Progress()).solutions)
            message = tr("The number of solutions is {count}. The nodes take longer to count.", count=count)
            print(message, file=sys.stderr, flush=True)


COUNT = Command(translatable("Print the totals of a search."), _add_count_flags, _run_count)


def _add_compare_flags(parser: ArgumentParser) -> None:
    add_search_flags(parser)
    add_format_flag(parser)
    parser.add_argument(
        "--time", action="store_true", help=tr("also time the plain algorithms on this machine")
    )


def _run_compare(options: Namespace) -> int:
    problem = problem_of(options)
    say_if_hopeless(problem)
    seconds = comparison.SECONDS - options.time * len(problem.mode_names) * _TIMING_SECONDS
    with progress_bar(tr("comparing")) as progress:
        *_, rows = comparison.compare(problem, Trees(), progress, seconds)
        if options.time:
            rows = [timed(row, _TIMING_SECONDS, progress) for row in rows]
    tables.write_comparison(rows, options.format, sys.stdout)
    return 0


COMPARE = Command(translatable("Print a row of totals for each mode."), _add_compare_flags, _run_compare)


def _add_trace_flags(parser: ArgumentParser) -> None:
    add_search_flags(parser)
    add_format_flag(parser)
    add = parser.add_argument
    add("--first", action="store_true", help=tr("stop at the first solution"))
    add(
        "--at",
        type=NODE,
        default=1,
        metavar="NODE",
        help=tr("start at this node: a number, or choices such as 1=2,2=4"),
    )
    add("--limit", type=NUMBER_OR_ZERO, metavar="STEPS", help=tr("print at most this many steps"))


def _run_trace(options: Namespace) -> int:
    tree = Trees()(search_of(options))
    steps = numbered_steps(tree.search, position_in(tree, at=options.at), first=options.first)
    tables.write_trace(tree.problem, at_most(options.limit, steps), options.format, sys.stdout)
    return 0


TRACE = Command(translatable("Print the steps of a search."), _add_trace_flags, _run_trace)


def _add_solutions_flags(parser: ArgumentParser) -> None:
    add_search_flags(parser)
    add = parser.add_argument
    add("--distinct", action="store_true", help=tr("one for each class under rotation and reflection"))
    add("--limit", type=NUMBER_OR_ZERO, metavar="K", help=tr("print at most this many"))


def _run_solutions(options: Namespace) -> int:
    options.mirror = None  # it makes no difference, so a lopsided board need not refuse it
    problem = problem_of(options)
    kind = registry.kind_of(problem)
    if options.distinct and not kind.parts.solution_classes:
        raise InputError("Only queens take {flag}.", flag="--distinct")
    listing = kind.parts.make("solution_classes").distinct_solutions if options.distinct else kind.solutions
    # Flushing whenever the search pauses keeps a slow stream live, and a fast one buffered.
    found = at_most(options.limit, listing(problem, Trees(), Progress(lambda _: sys.stdout.flush())))
    say_if_hopeless(problem)
    if first := next(found, None):
        sys.stdout.writelines(line + "\n" for line in chain([first], found))
    elif options.limit != 0 and not problem.empty_variable:
        print(wording_of(problem).why_no_solution(), file=sys.stderr)
    return 0


SOLUTIONS = Command(translatable("Print the solutions, one a line."), _add_solutions_flags, _run_solutions)

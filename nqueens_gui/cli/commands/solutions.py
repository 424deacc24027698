import sys
from argparse import ArgumentParser, Namespace
from itertools import chain

from nqueens_gui.cli.flags import NUMBER_OR_ZERO, add_search_flags, at_most, space_of
from nqueens_gui.cli.progress_bar import say_empty_row
from nqueens_gui.problems.queens.counting.counter import SubtreeCounter
from nqueens_gui.problems.queens.counting.listing import all_solutions, distinct_solutions
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.search.progress import Progress
from nqueens_gui.text.translation import tr, translatable

SUMMARY = translatable("Print each solution as its columns, from row 1 down.")


def add_flags(parser: ArgumentParser) -> None:
    add_search_flags(parser)
    add = parser.add_argument
    add("--distinct", action="store_true", help=tr("one for each class under rotation and reflection"))
    add("--limit", type=NUMBER_OR_ZERO, metavar="K", help=tr("print at most this many"))


def run(options: Namespace) -> int:
    options.mirror = False
    space = space_of(options)
    listing = distinct_solutions if options.distinct else all_solutions
    # Flushing whenever the search pauses keeps a slow stream live, and a fast one buffered.
    found = at_most(options.limit, listing(space, SubtreeCounter(), Progress(lambda _: sys.stdout.flush())))
    say_empty_row(space)
    if first := next(found, None):
        sys.stdout.writelines(" ".join(map(str, columns)) + "\n" for columns in chain([first], found))
    elif options.limit != 0 and not space.empty_row:
        print(_why_none(space), file=sys.stderr)
    return 0


def _why_none(space: Space) -> str:
    if space.shaped:
        return tr("There is no solution on {n}×{n} with these fixed and blocked squares.", n=space.n)
    return tr("There is no solution on {n}×{n}: wherever the queens stand, two attack each other.", n=space.n)

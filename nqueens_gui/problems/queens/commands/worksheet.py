import sys
from argparse import ArgumentParser, Namespace

from nqueens_gui.cli.flags import NUMBER_OR_ZERO, add_search_flags, given_values
from nqueens_gui.cli.offscreen import start_qt_offscreen
from nqueens_gui.cli.progress_bar import progress_bar
from nqueens_gui.problems.queens.kind import KIND
from nqueens_gui.problems.queens.options import settled, space_from
from nqueens_gui.problems.queens.worksheets.choosing import USUAL_SIZE, choose_batch
from nqueens_gui.problems.registry import Trees
from nqueens_gui.search.modes import PRUNED
from nqueens_gui.search.search import Search
from nqueens_gui.text.files import path_typed
from nqueens_gui.text.translation import tr, translatable

SUMMARY = translatable("Write worksheets, each with its own board, and their key.")


def add_flags(parser: ArgumentParser) -> None:
    add_search_flags(parser, KIND, {"n": tr("the board's size, 4 to 16 (default: 6)")})
    add = parser.add_argument
    add("-o", type=path_typed, required=True, metavar="FILE", help=tr("the sheets, as a PDF"))
    add("--key", type=path_typed, metavar="FILE", help=tr("the answers, as a PDF or a CSV"))
    add("--copies", type=NUMBER_OR_ZERO, default=1, metavar="K", help=tr("1 to 200 (default: 1)"))
    add(
        "--seed",
        type=NUMBER_OR_ZERO,
        metavar="S",
        help=tr("make the same boards again (default: drawn at random)"),
    )


def run(options: Namespace) -> int:
    base = Search(space_from(settled(given_values(options))[0], USUAL_SIZE), options.mode or PRUNED)
    start_qt_offscreen()

    from nqueens_gui.problems.queens.worksheets.writing import check_targets, save_worksheets

    check_targets(options.o, options.key)
    trees = Trees()
    with progress_bar(tr("making worksheets")) as progress:
        batch = choose_batch(base, options.copies, options.seed, progress)
        save_worksheets(batch, options.o, options.key, trees, progress)
    print(batch.summary, file=sys.stderr)
    return 0

"""The flags that several commands share, and the search that they describe."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from nqueens_gui.problems.queens.boards.chess import CHESSBOARD, ChessSquare
from nqueens_gui.problems.queens.boards.reading import read_board_file
from nqueens_gui.problems.queens.boards.typed import parse_size, parse_square
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.programs.source import USUAL_SECONDS
from nqueens_gui.search.modes import MODES, PRUNED, mode_named
from nqueens_gui.search.search import Search
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import STANDARD_INPUT, path_typed
from nqueens_gui.text.parsing import parse_fraction, parse_number
from nqueens_gui.text.translation import tr

DEFAULT_SIZE = 8

Item = TypeVar("Item")

_MOST_SECONDS = 3600


def typed(parse: Callable[[str], object]) -> Callable[[str], object]:
    """argparse would put words of its own in place of a ValueError's."""

    def convert(text: str) -> object:
        try:
            return parse(text)
        except InputError as error:
            raise ArgumentTypeError(str(error)) from error

    return convert


def word(text: str) -> str:
    return text.strip().lower()


NUMBER, NUMBER_OR_ZERO = typed(parse_number), typed(partial(parse_number, least=0))


def add_search_flags(parser: ArgumentParser, size_help: str = "") -> None:
    add = parser.add_argument
    squares: dict[str, Any] = {
        "type": typed(parse_square),
        "action": "append",
        "default": [],
        "metavar": "R,C",
    }
    add("-n", type=typed(parse_size), help=size_help or tr("the board's size, 1 to 32 (default: 8)"))
    add("--mode", type=typed(mode_named), help=tr("{modes} (default: pruned)", modes=", ".join(MODES)))
    add("--mirror", action="store_true", help=tr("use only the left half of row 1"))
    add("--fix", help=tr("fix a queen on a square, such as 4,2 or b5; repeatable"), **squares)
    add("--block", help=tr("keep queens off a square; repeatable"), **squares)
    add("--board", metavar="FILE", help=tr("read the board from a file, or with - from standard input"))


def settle_board(options: Namespace) -> None:
    """Folds `--board` and chess squares into `n`, `fix` and `block`, for every command alike."""
    if "board" not in options:
        return
    options.board_sentence = None
    if options.board is not None:
        source = options.board if options.board == STANDARD_INPUT else path_typed(options.board)
        space, options.board_sentence = read_board_file(source, options.n)
        options.n = space.n
        options.fix, options.block = [*space.fixed, *options.fix], [*space.blocked, *options.block]
    for squares in (options.fix, options.block):
        for index, square in enumerate(squares):
            if isinstance(square, ChessSquare):
                options.n = options.n or CHESSBOARD
                squares[index] = square.on(options.n)


def add_format_flag(parser: ArgumentParser, formats: Sequence[str] = ("text", "json", "csv")) -> None:
    parser.add_argument("--format", type=word, choices=formats, default="text")


def space_of(options: Namespace, usual_size: int = DEFAULT_SIZE) -> Space:
    return Space(options.n or usual_size, frozenset(options.fix), frozenset(options.block), options.mirror)


def search_of(options: Namespace) -> Search:
    return Search(space_of(options), options.mode or PRUNED)


def at_most(limit: int | None, items: Iterable[Item]) -> Iterator[Item]:
    """What `--limit` does."""
    return islice(items, None if limit is None else min(limit, sys.maxsize))


def add_seconds_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seconds",
        type=typed(_seconds),
        default=USUAL_SECONDS,
        metavar="S",
        help=tr("the time limit (default: 20)"),
    )


def _seconds(text: str) -> float:
    seconds = parse_fraction(text)
    if seconds is None or not 0 < seconds <= _MOST_SECONDS:
        raise InputError(
            "The time limit must be above 0 and at most {most} seconds, not {text}.",
            most=_MOST_SECONDS,
            text=repr(text),
        )
    return float(seconds)

"""The command line's forms and flags."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from nqueens_gui import __version__
from nqueens_gui.counting.counter import MOST_THREADS
from nqueens_gui.export import subjects, tables
from nqueens_gui.playback.speed import parse_speed
from nqueens_gui.search.errors import InputError
from nqueens_gui.search.modes import MODES, PRUNED, mode_named
from nqueens_gui.search.parsing import parse_number, parse_size, parse_square
from nqueens_gui.search.solver import Search
from nqueens_gui.search.space import Space

DEFAULT_SIZE = 8
COMMANDS = {
    "count": "print the totals of a search",
    "trace": "print the steps of a search",
    "compare": "print a row of totals for each mode",
    "solutions": "print each solution as its columns, from row 1 down",
    "explain": "say which ways of counting give a number",
    "export": "write a figure or an animation to a file",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today could turn ambiguous with the next flag.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(message if message.endswith(".") else f"{message} (see {self.prog} --help).")


def _typed(parse: Callable[[str], object]) -> Callable[[str], object]:
    """argparse would put words of its own in place of a ValueError's."""

    def convert(text: str) -> object:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return convert


def _word(text: str) -> str:
    return text.strip().lower()


def _threads(text: str) -> int:
    with suppress(InputError):
        if (threads := parse_number(text)) <= MOST_THREADS:
            return threads
    raise InputError(f"The number of threads must be from 1 to {MOST_THREADS}, not {text!r}.")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Flags may come before the command or after it. `command` is None for the window."""
    rest = list(arguments)
    command = next((word for word in rest if _word(word) in COMMANDS), None)
    if command:
        rest.remove(command)
        command = _word(command)
        parser = _Parser(prog=f"nqueens-gui {command}", description=COMMANDS[command].capitalize() + ".")
    else:
        listing = "\n".join(f"  {name:<11}{summary}" for name, summary in COMMANDS.items())
        parser = _Parser(
            prog="nqueens-gui",
            description="Watch backtracking solve N-Queens. With no command, opens the window.",
            epilog=f"commands (nqueens-gui COMMAND --help says more):\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    parser.set_defaults(command=command)
    _add_flags(parser, command)
    options, unknown = parser.parse_known_args(rest)
    if unknown and not command and not unknown[0].startswith("-"):
        parser.error(f"There is no command {unknown[0]!r}: the commands are {', '.join(COMMANDS)}.")
    if unknown:
        parser.error(f"{unknown[0]!r} is not an argument that this form takes")
    return options


def _add_flags(parser: argparse.ArgumentParser, command: str | None) -> None:
    add, number = parser.add_argument, _typed(parse_number)
    any_number = _typed(partial(parse_number, least=0))
    squares: dict[str, Any] = {
        "type": _typed(parse_square),
        "action": "append",
        "default": [],
        "metavar": "R,C",
    }
    usual = {None: "as last time", "explain": "try 1 to 10"}.get(command, str(DEFAULT_SIZE))
    add("-n", type=_typed(parse_size), help=f"the board's size, 1 to 32 (default: {usual})")
    add("--mode", type=_typed(mode_named), help=f"{', '.join(MODES)} (default: pruned)")
    add("--mirror", action="store_true", help="use only the left half of row 1")
    add("--fix", help="fix a queen on a square; repeatable", **squares)
    add("--block", help="keep queens off a square; repeatable", **squares)
    if command in ("count", "trace", "compare"):
        add("--format", type=_word, choices=tables.FORMATS, default="text")
    if command in ("count", "trace"):
        add("--first", action="store_true", help="stop at the first solution")
    match command:
        case None:
            add("--at", type=number, metavar="NODE", help="open at this node")
            add("--play", action="store_true", help="start playing")
            add("--speed", type=_typed(parse_speed), metavar="STEPS_PER_S", help="0.5 to 1,000,000, or max")
            add("--version", action="version", version=f"nqueens-gui {__version__}")
        case "count":
            add("--threads", type=_typed(_threads), metavar="T", help="default: all cores")
        case "trace":
            add("--at", type=number, default=1, metavar="NODE", help="start with the visit of this node")
            add("--limit", type=any_number, metavar="STEPS", help="print at most this many steps")
        case "compare":
            add("--time", action="store_true", help="also time the plain algorithms on this machine")
        case "solutions":
            add("--distinct", action="store_true", help="one for each class under rotation and reflection")
            add("--limit", type=any_number, metavar="K", help="print at most this many")
        case "explain":
            add("number", nargs="+", metavar="NUMBER", help="such as 2056 or 2,056")
        case "export":
            add(
                "what", type=_word, choices=subjects.FORMATS, metavar="WHAT", help=", ".join(subjects.FORMATS)
            )
            add("-o", type=Path, required=True, metavar="FILE", help="its extension picks the format")
            add("--folded", action="store_true", help="draw a tree's finished subtrees as triangles")
            where = parser.add_mutually_exclusive_group()
            where.add_argument("--first", action="store_true", help="at the first solution (the default)")
            where.add_argument("--at", type=number, metavar="NODE", help="at this node")
            where.add_argument("--end", action="store_true", help="at the end of the search")


def space_of(options: argparse.Namespace, usual_size: int = DEFAULT_SIZE) -> Space:
    return Space(options.n or usual_size, frozenset(options.fix), frozenset(options.block), options.mirror)


def unmirrored_space_of(options: argparse.Namespace) -> Space:
    return space_of(argparse.Namespace(**vars(options) | {"mirror": False}))


def search_of(options: argparse.Namespace) -> Search:
    return Search(space_of(options), options.mode or PRUNED)

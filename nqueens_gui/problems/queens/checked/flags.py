"""The flags that say how to run a user's program, which `check` and the window share."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nqueens_gui.cli.flags import add_seconds_flag
from nqueens_gui.problems import registry
from nqueens_gui.problems.queens.judging.reports import ProgramRequest, check_board_size
from nqueens_gui.programs.source import USUAL_SECONDS
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import path_typed
from nqueens_gui.text.translation import tr


def add_hint_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--call", metavar="EXPR", help=tr("what starts the search, such as solve(8)"))
    add("--input", metavar="TEXT", help=tr("the answer to input() (default: the size)"))
    add("--watch", metavar="NAME", help=tr("the variable that holds the queens"))
    add_seconds_flag(parser)


def request_of(file: Path, options: Namespace) -> ProgramRequest:
    return ProgramRequest(file, options.n, options.call, options.input, options.watch, options.seconds)


def program_asked_for(options: Namespace) -> ProgramRequest | None:
    """What the window is to open."""
    if options.program is None:
        if (options.call, options.input, options.watch, options.seconds) != (None, None, None, USUAL_SECONDS):
            raise InputError("--call, --input, --watch and --seconds need --program.")
        return None
    for flag in (
        "mode",
        "practice",
        "lesson",
        "problem",
        *(name for name in registry.options() if name != "n"),
    ):
        if getattr(options, flag):
            raise InputError("A program makes its own search, so --program takes no --{flag}.", flag=flag)
    if not os.path.isfile(file := path_typed(options.program)):  # noqa: PTH113  # it never raises
        raise InputError("There is no file {name}.", name=repr(options.program))
    check_board_size(options.n or 1)
    return request_of(file, options)

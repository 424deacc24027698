"""The hints that the window's `--program` takes for the check of queens."""

from argparse import ArgumentParser, Namespace
from typing import Any

from nqueens_gui.problems.queens.checked.flags import add_watch_flag
from nqueens_gui.problems.queens.judging.reports import check_board_size


def add_flags(parser: ArgumentParser) -> None:
    add_watch_flag(parser)


def program_hints(options: Namespace) -> dict[str, Any]:
    """Those that were given, by the names of their flags."""
    if options.program is None:
        return {"watch": options.watch} if options.watch else {}
    check_board_size(options.n or 1)
    return {name: value for name in ("n", "watch") if (value := getattr(options, name))}

"""The flags that open a user's program in the window."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from nqueens_gui.problems.queens.checked.flags import add_hint_flags, program_asked_for
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.text.translation import tr


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--program", metavar="FILE", help=tr("check your own program, and play its search"))
    add_hint_flags(parser)


def opening(options: Namespace) -> Callable[[Any], None] | None:
    """What to do with the window once it is shown."""
    if not (request := program_asked_for(options)):
        return None
    return lambda window: window.parts.of(Space).programs.open(request, at=options.at, play=options.play)

"""The entry point: finds the command, reads its flags, and turns every way of ending into an exit status."""

import argparse
import errno
import os
import sys
from collections.abc import Sequence
from itertools import pairwise
from pkgutil import resolve_name
from typing import Any, NoReturn

from nqueens_gui.cli import streams
from nqueens_gui.cli.flags import Command, unpack_saved, word
from nqueens_gui.cli.window import WINDOW
from nqueens_gui.counting.kernels import hide_from_garbage_collector, is_loading
from nqueens_gui.playback.signals import on_ending_signal
from nqueens_gui.problems import registry
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.language import ENGLISH, LANGUAGES, set_language
from nqueens_gui.text.translation import tr, translatable

# Each command is imported only when it is run.
COMMANDS = {
    "calls": "nqueens_gui.calls.commands:CALLS",
    "check": "nqueens_gui.checker.commands:CHECK",
    "compare": "nqueens_gui.cli.commands:COMPARE",
    "count": "nqueens_gui.cli.commands:COUNT",
    "export": "nqueens_gui.cli.exporting:EXPORT",
    "rule": "nqueens_gui.checker.commands:RULE",
    "solutions": "nqueens_gui.cli.commands:SOLUTIONS",
    "trace": "nqueens_gui.cli.commands:TRACE",
    "worksheet": "nqueens_gui.cli.exporting:WORKSHEET",
}
_TAKE_A_FILE = ("--lesson", "--program", "--watch", "--input", "--call", "-o")  # as do the problems' flags

# These are argparse's own messages, listed so that they get into our catalogues.
_ARGPARSE_SAYS = (
    translatable("usage: "),
    translatable("options"),
    translatable("positional arguments"),
    translatable("show this help message and exit"),
    translatable("argument %(argument_name)s: %(message)s"),
    translatable("expected one argument"),
    translatable("ignored explicit argument %r"),
    translatable("invalid choice: %(value)r (choose from %(choices)s)"),
    translatable("not allowed with argument %s"),
    translatable("the following arguments are required: %s"),
)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today could turn ambiguous with the next flag.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        if message.endswith("."):
            raise InputError("{problem}", problem=message)
        raise InputError("{problem} (see {command} --help).", problem=message, command=self.prog)


class _WindowParser(_Parser):
    def format_help(self) -> str:
        """Adds the list of commands, which is the only place that loads them all."""
        listing = "".join(f"  {name:<11}{tr(_command(name).summary)}\n" for name in sorted(all_commands()))
        return f"{super().format_help()}\n{tr('commands (nqueens-gui COMMAND --help says more):')}\n{listing}"


def _add_language_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", type=word, choices=LANGUAGES, help=tr("the language of what is said"))


def _apply_language_flag(arguments: Sequence[str]) -> None:
    """Sets the language before any other flag is read, so that complaints come in that language."""
    set_language(ENGLISH.code)
    parser = _Parser(prog="nqueens-gui", add_help=False)
    _add_language_flag(parser)
    set_language(parser.parse_known_args(arguments)[0].language or ENGLISH.code)
    # argparse has no setting for a catalogue, so its gettext function is replaced with ours.
    argparse._ = tr  # type: ignore[attr-defined]


def all_commands() -> dict[str, str]:
    """Returns `COMMANDS` with the problems' own. It loads every problem, which `calls` has no use for."""
    return COMMANDS | {
        name: each for kind in registry.kinds().values() for name, each in kind.commands.items()
    }


def _command(name: str) -> Command:
    command: Command = resolve_name(COMMANDS.get(name) or all_commands()[name])
    return command


def _place_of_command(words: Sequence[str]) -> int | None:
    """The word after a flag that takes a file is never the command, since a file may be named like one."""
    if words and word(words[0]) in COMMANDS:
        return 0
    options, commands = registry.options().values(), all_commands()
    flags = {*_TAKE_A_FILE, *(flag for option in options if option.metavar for flag in option.flags)}
    pairs = enumerate(pairwise(["", *words]))
    return next((at for at, (before, each) in pairs if word(each) in commands and before not in flags), None)


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Reads the flags, before or after the command. The result's `run` carries the command out."""
    rest = list(arguments)
    _apply_language_flag(rest)
    place = _place_of_command(rest)
    name = None if place is None else rest.pop(place)
    if name:
        command = _command(word(name))
        parser = _Parser(prog=f"nqueens-gui {word(name)}", description=tr(command.summary))
    else:
        command, parser = WINDOW, _WindowParser(prog="nqueens-gui", description=tr(WINDOW.summary))
    parser.set_defaults(run=command.run)
    command.add_flags(parser)
    _add_language_flag(parser)
    options, unknown = parser.parse_known_args(rest)
    if unknown and not name and not unknown[0].startswith("-"):
        raise InputError(
            "There is no command {name}: the commands are {commands}.",
            name=repr(unknown[0]),
            commands=", ".join(sorted(all_commands())),
        )
    if unknown:
        parser.error(tr("{word} is not an argument that this form takes", word=repr(unknown[0])))
    unpack_saved(options)
    return options


class _Terminated(KeyboardInterrupt):
    """Unwinds as Ctrl+C does, so that no half-written file stays. Its argument is the exit status."""


def main_of_shortcut() -> None:
    """Starts from a shortcut. Windows then gives no console, so complaints go into message boxes."""
    main(may_show_boxes=sys.platform == "win32")


def main(*, may_show_boxes: bool = False) -> None:
    streams.prepare(may_show_boxes=may_show_boxes)
    on_ending_signal(_terminate)
    hide_from_garbage_collector()  # the process is ours, unlike an API caller's
    status = run(sys.argv[1:])
    if is_loading():  # Numba's compiler cannot be stopped, and a normal exit while it runs may crash.
        os._exit(status)
    sys.exit(status)


def run(words: Sequence[str]) -> int:
    """Carries out a command line, and returns its exit status."""
    try:
        try:
            options = parse(words)
            status: int = options.run(options)
            return status
        finally:
            sys.stdout.flush()
    except InputError as error:
        return _complain(str(error), 2)
    except _Terminated as ending:
        return int(ending.args[0])
    except KeyboardInterrupt:
        return 130  # 128 + SIGINT, as shells report it
    except OSError as error:
        streams.drop_output()
        if streams.is_closed_pipe(error):
            return 0
        if error.errno == errno.EBADF:
            return _complain(tr("The result cannot be printed: standard output is closed."), 1)
        return _complain(tr("The system stopped the command: {cause}.", cause=error.strerror or error), 1)
    except ImportError as error:
        from nqueens_gui.ui.diagnosis import missing_library

        return _complain(missing_library(str(error)), 1)


def _terminate(status: int) -> None:
    if not isinstance(sys.exception(), _Terminated):  # a second signal must not cut the tidying short
        streams.drop_output()
        raise _Terminated(status)


def _complain(sentence: str, status: int) -> int:
    print(f"nqueens-gui: {sentence}", file=sys.stderr, flush=True)
    return status

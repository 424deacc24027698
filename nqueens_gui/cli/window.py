"""The form with no command, which opens the window."""

import builtins
import gc
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from nqueens_gui import __version__
from nqueens_gui.cli.flags import (
    NODE,
    Command,
    add_lesson_flag,
    add_search_flags,
    add_seconds_flag,
    given_values,
    input_files,
    lesson_of,
    typed,
)
from nqueens_gui.problems import registry
from nqueens_gui.problems.kind import Origin
from nqueens_gui.programs.source import USUAL_SECONDS
from nqueens_gui.search.progress import Progress
from nqueens_gui.teaching.nodes import NamedPath, visit_named
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import path_typed, quoted_path
from nqueens_gui.text.language import ENGLISH, set_language
from nqueens_gui.text.parsing import parse_speed
from nqueens_gui.text.translation import tr, translatable


def _add_program_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--program", metavar="FILE", help=tr("run your own program, and play its search or its calls"))
    add("--calls", action="store_true", help=tr("play its calls, even if it places queens"))
    add("--call", metavar="EXPR", help=tr("what starts the search, such as solve(8)"))
    add("--input", metavar="TEXT", help=tr("the answers to input(), one a line"))
    add_seconds_flag(parser)
    add("--watch", metavar="NAME", help=tr("the variable that holds the queens"))


def program_opening(options: Namespace) -> Callable[[Any], None] | None:
    """Validates --program and its flags, and returns what opens the program once the window is shown."""
    names = ("watch",) if options.program is None else ("n", "watch")
    for_check = {name: value for name in names if (value := getattr(options, name))}
    if "n" in for_check:
        resolve_name("nqueens_gui.checker.reports:require_board_size")(for_check["n"])
    hints = {"call": options.call, "input": options.input, "seconds": options.seconds}
    if options.program is None:
        if for_check or options.calls or tuple(hints.values()) != (None, None, USUAL_SECONDS):
            raise InputError("--calls, --call, --input, --watch and --seconds need --program.")
        return None
    for flag in ("mode", "practice", "lesson", "problem", *registry.options()):
        if getattr(options, flag) and flag not in for_check:
            raise InputError("A program makes its own search, so --program takes no --{flag}.", flag=flag)
    if options.calls and for_check:
        raise InputError("-n and --watch are hints about queens, so they do not go with --calls.")
    if not os.path.isfile(file := path_typed(options.program)):  # noqa: PTH113  # it never raises
        raise InputError("There is no file {name}.", name=quoted_path(options.program))
    return lambda window: window.opener.programs.open_file(
        file, as_calls=options.calls, at=options.at, play=options.play, **hints, **for_check
    )


def _add_window_flags(parser: ArgumentParser) -> None:
    add_search_flags(parser, helps={"n": tr("the board's size, 1 to 32 (default: as last time)")})
    add = parser.add_argument
    add("--at", type=NODE, metavar="NODE", help=tr("open at this node: a number, or choices such as 1=2,2=4"))
    add("--play", action="store_true", help=tr("start playing"))
    add("--practice", action="store_true", help=tr("wait for you to give each step"))
    add_lesson_flag(parser)
    _add_program_flags(parser)
    add("--speed", type=typed(parse_speed), metavar="STEPS_PER_S", help=tr("0.5 to 1,000,000, or max"))
    add("--version", action="version", version=f"nqueens-gui {__version__}", help=tr("print the version"))


def _load_pyside() -> None:
    """Loads PySide6, and removes its hook for `from __feature__ import …`, which we do not use.

    The hook reads the source of every module that is imported after it: ours, and hundreds of Numba's.
    """
    import_module("PySide6")
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def _run_window(options: Namespace) -> int:
    gc.disable()  # until `launch` has the window: starting makes many objects, and no garbage
    _load_pyside()
    from nqueens_gui.ui.launch import launch
    from nqueens_gui.ui.settings import Settings

    set_language(ENGLISH.code)  # The settings file writes its numbers the English way.
    settings = Settings.load()
    set_language(options.language or settings.language_code())
    opening = program_opening(options)
    values, kinds = given_values(options), registry.kinds()
    # A command line that names a mode or a node must not depend on which problem was open last.
    names_no_search = not (values or options.mode or options.at or opening)
    likeliest = kinds.get(settings.problem) if names_no_search else None
    kind = registry.kind_for(options.problem, values, Origin.FLAGS, likeliest)
    instance = kind.in_window(values, settings.instances)
    if options.speed:
        settings.speed = options.speed
    if options.lesson:
        lesson = lesson_of(options)
        return launch(lesson.scenes[0].search, settings, lesson=(lesson, options.lesson))
    search = settings.search_on(instance.problem, options.mode)
    if isinstance(options.at, NamedPath) and not opening:
        visit_named(search, options.at, Progress())  # A mistake is refused before any window opens.
    return launch(
        search,
        settings,
        at=options.at,
        play=options.play,
        instance=instance,
        is_typed=bool(values) and not input_files(options),
        practice=options.practice,
        opening=opening,
    )


WINDOW = Command(
    translatable("Watch backtracking at work. With no command, opens the window."),
    _add_window_flags,
    _run_window,
)

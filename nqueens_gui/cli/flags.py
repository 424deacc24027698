"""The flags that several commands share, and the search that they describe."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from nqueens_gui.problems import registry
from nqueens_gui.problems.kind import Option, Origin, ProblemKind
from nqueens_gui.problems.registry import Trees
from nqueens_gui.problems.saved import saved_at, unpacked
from nqueens_gui.programs.source import USUAL_SECONDS
from nqueens_gui.search.modes import PRUNED
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.solver import Search
from nqueens_gui.teaching.lessons.lesson import Lesson, validate_places
from nqueens_gui.teaching.lessons.reading import BUILT_IN, lesson_named, read_lesson
from nqueens_gui.teaching.nodes import parse_node
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import STANDARD_INPUT, path_typed, printable, quoted_path
from nqueens_gui.text.parsing import parse_fraction, parse_number
from nqueens_gui.text.translation import tr

Item = TypeVar("Item")

_MOST_SECONDS = 3600
_SET_BY_SCENES = {
    "problem": "--problem", "mode": "--mode", "at": "--at", "first": "--first", "end": "--end",
    "since": "--from", "folded": "--folded", "play": "--play", "practice": "--practice",
}  # fmt: skip


class Command(NamedTuple):
    summary: str  # goes through `tr` when shown
    add_flags: Callable[[ArgumentParser], None]
    run: Callable[[Namespace], int]  # returns the exit status, or raises InputError


def typed(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Makes `parse` an argparse type that keeps its own message, which argparse would replace."""

    def convert(text: str) -> object:
        try:
            return parse(text)
        except InputError as error:
            raise ArgumentTypeError(str(error)) from error

    return convert


def word(text: str) -> str:
    return text.strip().lower()


NUMBER, NUMBER_OR_ZERO = typed(parse_number), typed(partial(parse_number, least=0))
NODE = typed(parse_node)


def add_search_flags(
    parser: ArgumentParser, kind: ProblemKind | None = None, helps: Mapping[str, str] = MappingProxyType({})
) -> None:
    """Adds the flags of every problem, or of one `kind`. `helps` replaces the help of some options."""
    add = parser.add_argument
    inputs: list[str] = []
    parser.set_defaults(inputs=inputs)  # as they were typed: any of them may name a file

    def parse(option: Option, text: str) -> object:
        inputs.append(text)
        return (not option.repeats and saved_at(text)) or option.parse(text)

    if kind is None:
        problems = tr(
            "{problems} (default: the one that the other flags imply)", problems=", ".join(registry.kinds())
        )
        add("--problem", type=typed(lambda name: registry.kind_named(name).name), help=problems)
    modes = [
        f"{mode.name} ({tr(mode.textbook_name)})" if mode.textbook_name else mode.name
        for mode in registry.all_modes().values()
    ]
    add(
        "--mode",
        type=typed(registry.mode_named),
        help=tr("{modes} (default: pruned)", modes=", ".join(modes)),
    )
    for option in kind.options if kind else registry.options().values():
        takes: dict[str, Any] = {"action": "store_true"}
        if option.metavar:
            takes = {"type": typed(partial(parse, option)), "metavar": option.metavar}
            takes["action"] = "append" if option.repeats else "store"
        add(
            *option.flags,
            dest=option.name,
            default=None,
            help=helps.get(option.name, tr(option.help)),
            **takes,
        )


def given_values(options: Namespace) -> dict[str, Any]:
    return {name: value for name in registry.options() if (value := getattr(options, name, None)) is not None}


def unpack_saved(options: Namespace) -> None:
    """Replaces a flag that names a saved problem with all of that problem's flags."""
    given = given_values(options) if "inputs" in options else {}  # which `add_search_flags` sets
    if any(isinstance(value, Problem) for value in given.values()):
        problem, values = unpacked(getattr(options, "problem", None), given)
        vars(options).update(dict.fromkeys(given) | values, problem=problem)


def input_files(options: Namespace) -> list[Path]:
    named = [*map(path_typed, options.inputs), getattr(options, "lesson", None)]
    return [each for each in named if isinstance(each, Path) and os.path.isfile(each)]  # noqa: PTH113  # it never raises


def refuse_replacing_inputs(options: Namespace, *outputs: Path | None) -> None:
    """Refuses an output that is also an input. Files are compared, so no other spelling or link gets past."""
    inputs = [file.stat() for file in input_files(options)]
    if STANDARD_INPUT in options.inputs and sys.stdin:
        with suppress(OSError, ValueError):
            inputs.append(os.fstat(sys.stdin.fileno()))
    for output in filter(None, outputs):
        with suppress(OSError):
            if any(os.path.samestat(output.stat(), each) for each in inputs):
                raise InputError(
                    "Cannot write {name}: this command reads that file. Choose another name.",
                    name=quoted_path(output),
                )


def problem_of(options: Namespace) -> Problem:
    values = given_values(options)
    instance = registry.kind_for(options.problem, values, Origin.FLAGS).make(values, Origin.FLAGS)
    if instance.remark:
        print(printable(instance.remark), file=sys.stderr)
    return instance.problem


def search_of(options: Namespace) -> Search:
    return Search(problem_of(options), options.mode or PRUNED)


def add_format_flag(parser: ArgumentParser, formats: Sequence[str] = ("text", "json", "csv")) -> None:
    parser.add_argument("--format", type=word, choices=formats, default="text")


def at_most(limit: int | None, items: Iterable[Item]) -> Iterator[Item]:
    """Returns the first `limit` items, or all of them if there is no limit."""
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


def add_lesson_flag(parser: ArgumentParser) -> None:
    meaning = tr("a lesson's file, or a built-in one: {names}", names=", ".join(BUILT_IN))
    parser.add_argument("--lesson", type=lesson_named, metavar="FILE|NAME", help=meaning)


def lesson_of(options: Namespace) -> Lesson:
    """Reads the lesson that --lesson names, and refuses any flag that its scenes would overrule."""
    flags = {name: option.flags[0] for name, option in registry.options().items()} | _SET_BY_SCENES
    for name, flag in flags.items():
        if getattr(options, name, None):
            raise InputError("--lesson cannot go with {flag}: each scene says what it shows.", flag=flag)
    lesson = read_lesson(options.lesson)
    if isinstance(options.lesson, Path):
        validate_places(lesson, Trees(), Progress())
    return lesson

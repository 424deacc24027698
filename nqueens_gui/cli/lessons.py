"""`--lesson`, for the window and for slides."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nqueens_gui.problems import registry
from nqueens_gui.problems.registry import Trees
from nqueens_gui.search.progress import Progress
from nqueens_gui.teaching.lessons.lesson import Lesson
from nqueens_gui.teaching.lessons.places import check_places
from nqueens_gui.teaching.lessons.reading import BUILT_IN, lesson_named, read_lesson
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.translation import tr

_SET_BY_SCENES = {
    "problem": "--problem", "mode": "--mode", "at": "--at", "first": "--first", "end": "--end",
    "since": "--from", "folded": "--folded", "play": "--play", "practice": "--practice",
}  # fmt: skip


def add_lesson_flag(parser: ArgumentParser) -> None:
    meaning = tr("a lesson's file, or a built-in one: {names}", names=", ".join(BUILT_IN))
    parser.add_argument("--lesson", type=lesson_named, metavar="FILE|NAME", help=meaning)


def lesson_of(options: Namespace) -> Lesson:
    flags = {name: option.flags[0] for name, option in registry.options().items()} | _SET_BY_SCENES
    for name, flag in flags.items():
        if getattr(options, name, None):
            raise InputError("--lesson cannot go with {flag}: each scene says what it shows.", flag=flag)
    lesson = read_lesson(options.lesson)
    if isinstance(options.lesson, Path):
        check_places(lesson, Trees(), Progress())
    return lesson

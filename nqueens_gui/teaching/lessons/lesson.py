"""What a lesson is made of."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from nqueens_gui.search.modes import Mode
from nqueens_gui.search.search import Search
from nqueens_gui.teaching.panels import USUAL_PANELS
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.numerals import brief
from nqueens_gui.text.translation import tr

FORMAT = 2
LARGEST_LESSON = 20  # megabytes, as each scene holds its own copy of a user's map
MOST_SCENES = 500
LONGEST_CAPTION = 500  # characters: more cannot be shown large

Place = int | Literal["first", "end"]


@dataclass(frozen=True)
class Scene:
    search: Search
    caption: str = ""
    at: Place = 1
    until: Place | None = None
    show: tuple[str, ...] = USUAL_PANELS
    versus: Mode | None = None
    ask: bool = False
    origin: int | None = field(default=None, compare=False)  # its index in the lesson's source

    @property
    def panels(self) -> tuple[str, ...]:
        """A question is answered on the board."""
        return ("board", *self.show) if self.ask and "board" not in self.show else self.show

    @property
    def searches(self) -> tuple[Search, ...]:
        return (self.search, Search(self.search.problem, self.versus)) if self.versus else (self.search,)


@dataclass(frozen=True)
class Lesson:
    title: str = ""
    scenes: tuple[Scene, ...] = ()
    source: str = field(default="", compare=False)  # the text that it was read from, comments and all


@contextmanager
def naming_scene(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError("Scene {number}: {problem}", number=number, problem=str(error)) from error


def summary_of(scene: Scene) -> str:
    fields = {"mode": scene.search.mode.label, "instance": wording_of(scene.search.problem).instance()}
    if scene.at == "first":
        return tr("{mode}, {instance}, the first solution", **fields)
    if scene.at == "end":
        return tr("{mode}, {instance}, the end", **fields)
    return tr("{mode}, {instance}, node {node}", node=brief(scene.at), **fields)

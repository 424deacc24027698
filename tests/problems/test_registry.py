"""What is named in a table loads, and loads late; and a value is seen and typed by its name."""

import subprocess
import sys
from dataclasses import dataclass
from pkgutil import resolve_name

import pytest

import nqueens_gui
from nqueens_gui.analysis.totals import Records
from nqueens_gui.calls import played
from nqueens_gui.cli.flags import Command
from nqueens_gui.cli.main import all_commands
from nqueens_gui.drawing.panels.panel import PanelPainter, painter_of
from nqueens_gui.drawing.picture import Picture, Printout, SpacePicture
from nqueens_gui.problems import registry
from nqueens_gui.problems.kind import Checks, Instance, Parts, ProblemKind, SolutionClasses
from nqueens_gui.search.problem import Problem, Subject
from nqueens_gui.search.steps import Conflict
from nqueens_gui.teaching.listings import CodeGuide
from nqueens_gui.teaching.panels import SHARED_PANELS
from nqueens_gui.teaching.practice import Tutor
from nqueens_gui.teaching.wording import Wording
from nqueens_gui.teaching.worksheets import Exercises
from nqueens_gui.ui.problem import CHECKER_PART, WindowPart
from nqueens_gui.ui.programs import PLAYED_CALLS
from tests.driver import until

BASES = Parts(
    Wording, Picture, Printout, Tutor, CodeGuide, Exercises, WindowPart, Records, SpacePicture, Checks,
    SolutionClasses,
)  # fmt: skip
(CALLS,) = [each for each in Subject.__subclasses__() if each.__module__ == played.__name__]
PARTS = {name: kind.parts for name, kind in registry.kinds().items()} | {"calls": CALLS.own_parts}


@pytest.mark.parametrize("name", PARTS)
def test_every_named_part_loads(name):
    for part, base in BASES._asdict().items():
        assert base in PARTS[name].load(part, base).__mro__


def test_every_named_command_and_panel_loads():
    assert all(isinstance(resolve_name(command), Command) for command in all_commands().values())
    assert all(isinstance(painter_of(panel), PanelPainter) for panel in SHARED_PANELS)
    assert issubclass(resolve_name(CHECKER_PART), WindowPart)
    assert resolve_name(PLAYED_CALLS) is played.played_calls


def test_loading_the_kinds_imports_no_reader_no_teaching_and_no_qt():
    code = "import sys; from nqueens_gui.problems.registry import kinds; kinds(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    late = {"reading", "boards", "forms", "teaching", "wording", "checker", "PySide6", "numba", "networkx"}
    assert "nqueens_gui.problems.queens.kind" in loaded.split()
    assert [module for module in loaded.split() if late & set(module.split("."))] == []


@dataclass(frozen=True)
class Ends(Problem):
    """The first digit must be 0, and the second 9."""

    name, mode_names, domains = "ends", ("naive", "pruned"), (1023, 1023)

    def name_of_value(self, choice):
        return choice[1] - 1

    def conflict(self, path):
        return None if path[-1] in ((1, 1), (2, 10)) else Conflict("digit", path[-1])


class EndsWording(Wording):
    def task(self):
        return "Find the ends."

    def conflict(self, conflict, path):
        return f"{self.choice(path[-1])} is no end."


class EndsKind(ProblemKind):
    name, title, options, parts = "ends", "Ends", (), Parts(wording=EndsWording)

    def make(self, values, origin):
        return Instance(Ends())


ENDS = EndsKind()


def test_a_value_is_seen_and_typed_by_its_name(own_registry, open_window, monkeypatch):
    monkeypatch.setattr(registry, "KINDS", (*registry.KINDS, f"{__name__}:ENDS"))
    assert list(nqueens_gui.solutions(problem="ends")) == ["0 9"]
    assert next(nqueens_gui.trace(problem="ends")).value == 0
    app = open_window()
    app.choose("problem_ends")
    app.rest()
    app.press("P", "1")
    assert app.sentence.startswith("1 = 1 is no end.")
    app.press("0", "9")
    until(lambda: app.position.tally.found)
    assert (app.session.practice.score.right, app.session.practice.score.wrong) == (2, 1)

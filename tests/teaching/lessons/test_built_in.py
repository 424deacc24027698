"""Holds every number and square in the built-in captions to what the product works out."""

import gettext
import math
import re
from dataclasses import replace
from itertools import pairwise

import pytest

from nqueens_gui import count
from nqueens_gui.analysis.comparison import best_table
from nqueens_gui.problems.queens.drawing.search_space import open_squares, remaining_points
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.problems.registry import Trees
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.steps import Event
from nqueens_gui.teaching.lessons.places import span_of
from nqueens_gui.teaching.lessons.reading import BUILT_IN, built_in, read_lesson
from nqueens_gui.teaching.practice import question_at
from nqueens_gui.text.language import language
from nqueens_gui.text.parsing import parse_number
from nqueens_gui.text.resources import resource

TREES = Trees()
QUOTED = re.compile(r"\[(\d),(\d)]|(\d)×\3|(\d+(?:,\d{3})*[⁰¹²³⁴⁵⁶⁷⁸⁹]*)")


class Facts:
    """Of the place where a scene opens."""

    def __init__(self, scene):
        self.snapshot = span_of(replace(scene, until=None), TREES, Progress()).first[0]
        self.position, self.step = self.snapshot.position, self.snapshot.step
        self.tally, self.path, self.nodes = self.position.tally, self.position.path, self.position.nodes
        self.n, self.depth = scene.search.depth, len(self.path)
        self.tried = [visit.path[-1] for visit in self.snapshot.siblings_tried()]

    def whole(self, mode):
        return count(self.n, mode)

    def checks(self, mode):
        rows = best_table(Space(self.n), TREES, Progress())
        return next(row.values["checks"] for row in rows if row.mode.name == mode)

    @property
    def positions_below(self):
        return math.prod(map(len, self.snapshot.tree.problem.squares[self.depth :]))


# For each scene that quotes any, its numbers and squares in order.
EXPECTED = {
    "pruning": {
        3: lambda f: [f.nodes, f.tally.candidates],
        5: lambda f: [f.tally.candidates, f.tally.candidates, f.tally.solutions],
        7: lambda f: [*f.path],
        8: lambda f: [*f.tried, f.path[-1]],
        9: lambda f: [f.depth + 1],
        10: lambda f: [f.depth],
        11: lambda f: [f.path[-1], f.depth + 1, f.depth + 2],
        12: lambda f: [f.depth, f.depth - 1],
        13: lambda f: [f.depth],
        14: lambda f: [f.nodes, *f.path, f.position.cut],
        15: lambda f: [f.nodes, count(f.n, "naive", first=True).nodes],
        17: lambda f: [f.nodes, f.tally.solutions],
        18: lambda f: [f.tally.solutions],
        19: lambda f: [f.nodes, f.whole("naive").nodes],
    },
    "reducing": {
        2: lambda f: [f.tally.candidates] * 2,
        3: lambda f: [f.tally.candidates] * 2,
        4: lambda f: [f.tally.candidates],
        5: lambda f: [len(remaining_points(f.snapshot))],
        8: lambda f: [math.prod(mask.bit_count() for mask in open_squares(f.snapshot))],
        9: lambda f: [f.tally.candidates, *f.tried],
        11: lambda f: [len(remaining_points(f.snapshot)), f.whole("naive").candidates],
        13: lambda f: [f.positions_below] * 2,
        14: lambda f: [f.checks("pruned"), f.whole("naive").nodes, f.nodes],
        16: lambda f: [f.nodes, f.tally.found, f.tally.solutions],
        17: lambda f: [f.positions_below],
        19: lambda f: [f.tally.solutions, f.nodes, f.whole("pruned").nodes],
        21: lambda f: [f.path[-1], f.step.reason.variable],
        22: lambda f: [f.nodes, f.whole("forward").nodes, f.checks("forward"), f.checks("grouped")],
    },
}


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_number_in_a_caption_is_the_products_own(name):
    for number, scene in enumerate(built_in(name).scenes, 1):
        quoted = []
        for row, column, size, digits in QUOTED.findall(scene.caption):
            if size:
                assert int(size) == scene.search.depth
            else:
                quoted.append(Square(int(row), int(column)) if row else parse_number(digits))
        assert quoted == EXPECTED[name].get(number, lambda _: [])(Facts(scene)), scene.caption


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_lesson_asks_and_keeps_its_scenes_short(name):
    scenes = built_in(name).scenes
    assert sum(scene.ask for scene in scenes) >= 2
    assert max(span_of(scene, TREES, Progress()).steps for scene in scenes) <= 12


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_question_comes_just_after_a_picture_of_its_safe_squares(name):
    for before, scene in pairwise(built_in(name).scenes):
        if scene.ask and before.search == scene.search:
            seen, asked = span_of(before, TREES, Progress()).last[0], Facts(scene).snapshot
            assert seen.step != asked.step or question_at(asked).answer.event is Event.BACKTRACK


def test_only_a_built_in_lesson_is_translated(monkeypatch):
    class Shouting(gettext.NullTranslations):
        def gettext(self, message):
            return message.upper()

    plain = built_in("pruning")
    monkeypatch.setattr(language(), "catalogue", Shouting())
    lesson = read_lesson("pruning")
    assert lesson.title == plain.title.upper()
    assert [scene.caption for scene in lesson.scenes] == [scene.caption.upper() for scene in plain.scenes]
    assert read_lesson(resource("lessons/pruning.toml")) == plain

"""The solutions that the Solutions tab can show, fetched by index a page at a time."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from nqueens_gui.problems import registry
from nqueens_gui.problems.kind import SolutionClass
from nqueens_gui.problems.registry import Trees
from nqueens_gui.search.position import Position
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.seeking import to_solution
from nqueens_gui.search.steps import Step
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.numerals import brief, exact
from nqueens_gui.text.translation import tr, tr_n
from nqueens_gui.ui.common.session import Session


class Entry(NamedTuple):
    visit: Step
    caption: str


class SolutionList(QObject):
    """Holds what the run has found at its furthest, so going back to one solution loses no other."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._run, self._trees = session.player.run, session.trees
        self._furthest = self._run.position
        self._wants_distinct = False
        self._visits: dict[int, Step] = {}
        self._fetching = range(0)
        self._classes: list[SolutionClass] | None = None
        self._pages, self._grouping = session.task(self), session.task(self)
        self._pages.result.connect(self._add_page)
        self._grouping.result.connect(self._set_classes)
        self._run.restarted.connect(self._empty)
        self._run.moved.connect(self._on_move)
        self._run.moved_legibly.connect(self.changed)

    @property
    def is_grouped(self) -> bool:
        return self._wants_distinct and not wording_of(self._run.tree.problem).why_not_grouped()

    def set_distinct(self, distinct: bool) -> None:
        self._wants_distinct = distinct
        self.changed.emit()

    @property
    def count(self) -> int:
        return self._count_at(self._furthest)

    def expected(self) -> int:
        """How many to make room for. It goes up by leaps, so that thumbnails seldom change their size."""
        total, room = self._run.measurement.total, 4 ** max(math.ceil(math.log(self.count or 1, 4)), 1)
        return min(room, max(total.found, self.count)) if total and self._run.measurement.counted else room

    def reached(self) -> int:
        """How many of them lie at or before the present position."""
        return self._count_at(self._run.position)

    def summary(self) -> str:
        if not self.is_grouped:
            false = self._run.tree.false_among(self.reached())
            found = tr("{count} found.", count=exact(self.reached() - false))
            if false:
                found += " " + tr("False ones, crossed out: {count}.", count=exact(false))
            refused = wording_of(self._run.tree.problem).why_not_grouped()
            return f"{found} {refused}" if self._wants_distinct else found
        if self._classes is None:
            return tr("Grouping…")
        met = self._classes_met(self._run.position)
        return tr_n(
            "{met} of {all} distinct so far, standing for {count} solution.",
            "{met} of {all} distinct so far, standing for {count} solutions.",
            sum(each.size for each in met), met=exact(len(met)), all=exact(len(self._classes)),
        )  # fmt: skip

    def entries(self, wanted: range) -> list[Entry | None]:
        """None for one that is on its way."""
        if self.is_grouped:
            if self._classes is None and not self._grouping.progress:
                self._grouping.start(partial(_group, self._run.tree, self._trees))
            met = self._classes_met(self._furthest)[wanted.start : wanted.stop]
            return [Entry(each.visit, tr("class of {size}", size=each.size)) for each in met]
        wanted = range(wanted.start, min(wanted.stop, self.count))
        missing = [index for index in wanted if index not in self._visits]
        if missing and not (self._pages.progress and missing[0] in self._fetching):
            self._visits = {index: visit for index, visit in self._visits.items() if index in wanted}
            self._fetching = range(missing[0], missing[-1] + 1)
            self._pages.start(partial(_fetch, self._run.tree, self._fetching))
        return [Entry(self._visits[i], self._caption(i)) if i in self._visits else None for i in wanted]

    def _caption(self, index: int) -> str:
        before, false = (self._run.tree.false_among(found) for found in (index, index + 1))
        return tr("false") if false > before else brief(index + 1 - false, 9)

    def _count_at(self, position: Position) -> int:
        return len(self._classes_met(position)) if self.is_grouped else position.tally.found

    def _classes_met(self, position: Position) -> list[SolutionClass]:
        return [each for each in self._classes or [] if position.step.has_reached(each.visit.address)]

    def _on_move(self) -> None:
        position = self._run.position
        if position.tally.found > self._furthest.tally.found:
            self._furthest = position

    def _empty(self) -> None:
        self._pages.cancel()
        self._grouping.cancel()
        self._furthest, self._visits, self._classes = self._run.position, {}, None

    def _add_page(self, visits: dict[int, Step]) -> None:
        self._visits |= visits
        self.changed.emit()

    def _set_classes(self, classes: list[SolutionClass]) -> None:
        self._classes = classes
        self.changed.emit()


def _fetch(tree: SearchTree, indices: range, progress: Progress) -> Iterator[dict[int, Step]]:
    position: Position | None = None
    visits = {}
    for index in indices:
        position = to_solution(tree, index + 1, progress, position)
        visits[index] = position.step
    yield visits


def _group(tree: SearchTree, trees: Trees, progress: Progress) -> Iterator[list[SolutionClass]]:
    yield registry.kind_of(tree.problem).solution_classes(tree, trees, progress)

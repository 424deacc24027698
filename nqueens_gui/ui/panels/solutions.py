"""The Solutions tab: thumbnails that fill in as they are found."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QWidget

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.panels.panel import SolutionSlots, paint_solutions
from nqueens_gui.playback.moves import ToStep
from nqueens_gui.problems import registry
from nqueens_gui.problems.kind import SolutionClass, SolutionClasses
from nqueens_gui.problems.registry import Trees
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.seeking import to_solution
from nqueens_gui.search.solver import Position
from nqueens_gui.search.steps import Step
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.wording import parts_of
from nqueens_gui.text.numerals import brief, exact
from nqueens_gui.text.translation import tr, tr_n
from nqueens_gui.ui.session import Session
from nqueens_gui.ui.widgets import CHOOSE_KEYS, RANGE_KEYS, Key, PaintedView, make_control, named, row

_MOST_NOTCHES = 2**30  # A scroll bar's range has 32 bits, and there may be more solutions than that.
_WHEEL_CLICK = 120  # a touchpad sends it in many small parts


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
        return self._wants_distinct and not self._why_not_grouped()

    def _why_not_grouped(self) -> str:
        classes = _classes_of(self._run.tree)
        return classes.why_not_grouped(self._run.tree.subject) if classes else ""

    def set_distinct(self, distinct: bool) -> None:
        self._wants_distinct = distinct
        self.changed.emit()

    @property
    def count(self) -> int:
        return self._count_at(self._furthest)

    def expected(self) -> int:
        """Returns how many to make room for. It grows by leaps, so that thumbnails seldom change size."""
        total, room = self._run.measurement.total, 4 ** max(math.ceil(math.log(self.count or 1, 4)), 1)
        return min(room, max(total.found, self.count)) if total and self._run.measurement.counted else room

    def reached(self) -> int:
        """Returns how many solutions lie at or before the present position."""
        return self._count_at(self._run.position)

    def summary(self) -> str:
        if not self.is_grouped:
            false = self._run.tree.false_among(self.reached())
            found = tr("{count} found.", count=exact(self.reached() - false))
            if false:
                found += " " + tr("False ones, crossed out: {count}.", count=exact(false))
            refused = self._why_not_grouped()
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
        """Returns the wanted entries, with None for each that is still being fetched."""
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
    classes = _classes_of(tree)
    yield classes.met_by(tree, trees, progress) if classes else []


def _classes_of(tree: SearchTree) -> SolutionClasses | None:
    classes: SolutionClasses | None = parts_of(tree.subject).make("solution_classes")
    return classes


class SolutionGrid(PaintedView):
    panel = "solutions"

    def __init__(self, session: Session, scroll_bar: QScrollBar) -> None:
        super().__init__(session, tr("Solutions"))
        self.solutions = SolutionList(session, self)
        self._run, self._bar = session.player.run, scroll_bar
        self._top_line = 0
        self._cursor = 0
        self._followed = 0
        self._turned = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        make_control(self, tr("Solutions"), (*RANGE_KEYS, *CHOOSE_KEYS))
        self.solutions.changed.connect(self.redraw)
        self._run.measured.connect(self.redraw)
        self._run.moved.connect(self._follow)
        session.player.is_fast_changed.connect(self._follow)
        scroll_bar.valueChanged.connect(self._on_scroll)

    @property
    def _slots(self) -> SolutionSlots:
        return SolutionSlots(self.area, self._run.tree.subject, self.solutions.expected(), self.sizing)

    @property
    def _shape(self) -> tuple[int, int]:
        """Returns the number of lines, and of thumbnails on a line."""
        slots = self._slots
        return slots.lines, slots.across

    @property
    def _last_top_line(self) -> int:
        lines, across = self._shape
        return max(-(-self.solutions.count // across) - lines, 0)

    @property
    def shown(self) -> range:
        lines, across = self._shape
        first = min(self._top_line, self._last_top_line) * across
        return range(first, first + lines * across)

    def box_of(self, index: int) -> QRectF:
        return self._slots.box(index - self.shown.start)

    def paint(self, canvas: Canvas) -> None:
        shown = self.shown
        thumbnails = [
            (entry.visit.path, entry.caption) if entry else ((), "…")
            for entry in self.solutions.entries(shown)
        ]
        reached = max(self.solutions.reached() - shown.start, 0)
        if self.sizing.on_stage:  # where one from further on would give the answer away
            del thumbnails[reached:]
        self._show_scroll()
        paint_solutions(
            canvas, self.area, self._slots, self._run.snapshot, thumbnails, self.solutions.summary(), reached
        )
        if self.hasFocus() and self._cursor in shown[: len(thumbnails)]:
            canvas.box(self.box_of(self._cursor), None, canvas.theme.text, 3)

    def tip_at(self, point: QPointF) -> str:
        if self._run.tree.subject.seeks_best:
            return tr("Click a new best to go to the moment it was found.")
        return tr("Click a solution to go to the moment it was found.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._reveal(self._cursor)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index in () if self.is_covered else self.shown:
            if self.box_of(index).contains(event.position()):
                self._go_to(index)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._turned += event.angleDelta().y()
        if lines := int(self._turned / _WHEEL_CLICK):
            self._turned -= lines * _WHEEL_CLICK
            self._scroll_to(self.shown.start // self._shape[1] - lines)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        (lines, across), everything = self._shape, self.solutions.count
        strides = (-1, 1, -across, across, -everything, everything, -lines * across, lines * across)
        if event.key() in CHOOSE_KEYS:
            self._go_to(self._cursor)
        elif event.key() in RANGE_KEYS:
            moved = self._cursor + strides[RANGE_KEYS.index(Key(event.key()))]
            self._reveal(moved)
        else:
            super().keyPressEvent(event)

    def _go_to(self, index: int) -> None:
        entries = dict(zip(self.shown, self.solutions.entries(self.shown), strict=False))
        if (entry := entries.get(index)) and self.session.player.tree is self._run.tree:
            self.session.move(ToStep(entry.visit))

    def _follow(self) -> None:
        """Scrolls to the latest solution, but not at a speed at which they would flash."""
        is_wanted = self.isVisible() and not self.session.player.is_fast
        if is_wanted and (latest := self.solutions.reached()) != self._followed:
            self._followed = latest
            self._reveal(latest - 1)

    def _reveal(self, index: int) -> None:
        lines, across = self._shape
        self._cursor = max(min(index, self.solutions.count - 1), 0)
        line = self._cursor // across
        self._scroll_to(min(max(self.shown.start // across, line - lines + 1), line))

    def _scroll_to(self, line: int) -> None:
        self._top_line = max(min(line, self._last_top_line), 0)
        self.update()

    def _on_scroll(self, notch: int) -> None:
        self._scroll_to(notch * self._last_top_line // max(self._bar.maximum(), 1))

    def _show_scroll(self) -> None:
        last = self._last_top_line
        self._top_line = min(self._top_line, last)
        notches = min(last, _MOST_NOTCHES)
        self._bar.blockSignals(True)
        self._bar.setRange(0, notches)
        self._bar.setPageStep(self._shape[0])
        self._bar.setValue(self._top_line * notches // max(last, 1))
        self._bar.blockSignals(False)


class SolutionsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        scroll_bar = named(QScrollBar(), tr("Scroll the solutions"))
        self.grid = SolutionGrid(session, scroll_bar)
        self.setLayout(row(self.grid, scroll_bar, spacing=2))
        tip = tr("Show one solution of each class under rotation and reflection")
        self.distinct = QAction(tr("Distinct only"), self, checkable=True, toolTip=tip)
        self.distinct.toggled.connect(self.grid.solutions.set_distinct)
        self.addAction(self.distinct)
        self._run = session.player.run
        self._run.restarted.connect(self._follow_problem)
        self._follow_problem()

    def _follow_problem(self) -> None:
        has_classes = bool(registry.kind_of(self._run.tree.search.problem).parts.solution_classes)
        self.distinct.setChecked(has_classes and self.distinct.isChecked())
        self.distinct.setVisible(has_classes)

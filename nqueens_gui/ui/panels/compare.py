"""The Compare tab: naive against pruned first, and all the modes on request."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QStackedWidget

from nqueens_gui.analysis.comparison import compare
from nqueens_gui.analysis.rows import Row
from nqueens_gui.analysis.timing import timed
from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.panels.comparison import cell_text, paint_comparison
from nqueens_gui.drawing.panels.table import Table
from nqueens_gui.problems.registry import mode_named
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.progress import Progress
from nqueens_gui.text.translation import tr, translatable
from nqueens_gui.ui.common.painted_view import PaintedView
from nqueens_gui.ui.common.parts import Key, make_control
from nqueens_gui.ui.common.session import Session

_TIMING_SECONDS = 1.0  # for each mode


class ComparisonView(PaintedView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Naive against pruned"))
        session.comparer.changed.connect(self._refresh)
        self._refresh()

    def paint(self, canvas: Canvas) -> None:
        comparer, too_big = self.session.comparer, self.session.player.run.measurement.too_big
        counting = () if comparer.is_settled else ("first",) if too_big else ("first", "nodes")
        paint_comparison(canvas, self.area.adjusted(4, 2, -4, 0), comparer.rows, counting)

    def tip_at(self, point: QPointF) -> str:
        return self.accessibleDescription()

    def _refresh(self) -> None:
        line = tr("{mode}: nodes to the first solution {first}, in all {nodes}.")
        rows = self.session.comparer.rows
        lines = (
            line.format(mode=row.mode.label, first=cell_text(row, "first"), nodes=cell_text(row, "nodes"))
            for row in rows
        )
        self.setAccessibleDescription("\n".join(lines))
        self.update()


class ModesView(PaintedView):
    def __init__(self, session: Session, scroller: QScrollArea) -> None:
        super().__init__(session, tr("All modes"))
        self.rows: list[Row] = []
        self.counting = False
        self._scroller = scroller
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        make_control(self, tr("All modes"), (Key.Key_Up, Key.Key_Down))
        session.player.run.restarted.connect(self.redraw)

    @property
    def table(self) -> Table:
        return Table(self.rows, self._scroller.width(), self.counting, self.sizing.small + 1)

    def restyle(self) -> None:
        self.show_rows(self.rows, counting=self.counting)

    def show_rows(self, rows: list[Row], *, counting: bool) -> None:
        self.rows, self.counting = rows, counting
        narrowest = Table(rows, 0, counting, self.sizing.small + 1).size
        self.setMinimumSize(round(narrowest.width()), round(narrowest.height() * 0.85))
        self.setAccessibleDescription("\n".join(map(self.table.in_full, rows)))
        self.update()

    def paint(self, canvas: Canvas) -> None:
        if self.rows:
            self.table.paint(canvas, self.area, self.session.player.run.tree.mode)
        else:
            canvas.paragraph(self.area, tr("Counting…"))

    def tip_at(self, point: QPointF) -> str:
        row = self.table.row_at(self.area, point.y())
        return self.table.in_full(row) if row else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if row := self.table.row_at(self.area, event.position().y()):
            self.session.set_mode(mode_named(row.mode.name))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        modes, present = [mode_named(row.mode.name) for row in self.rows], self.session.player.search.mode
        if event.key() in (Key.Key_Up, Key.Key_Down) and present in modes:
            index = modes.index(present) + (1 if event.key() == Key.Key_Down else -1)
            self.session.set_mode(modes[index % len(modes)])
        else:
            super().keyPressEvent(event)


class CompareTab(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._player, self._trees = session.player, session.trees
        self._problem: Problem | None = None  # that the rows are of
        self._timing_is_due = False
        self._counting = session.task(self)
        self._timing = session.task(self, translatable("Timing the modes"))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.modes = ModesView(session, scroller)
        scroller.setWidget(self.modes)
        self.addWidget(ComparisonView(session))
        self.addWidget(scroller)

        self.all_modes = QAction(
            tr("All modes"), self, checkable=True, toolTip=tr("Compare every mode on this problem")
        )
        self.time_them = QAction(
            tr("Time them"), self, toolTip=tr("Run each plain algorithm here, and time it")
        )
        self.addActions([self.all_modes, self.time_them])

        self.all_modes.toggled.connect(self._refresh)
        self.time_them.triggered.connect(self._time)
        self._player.run.restarted.connect(self._refresh)
        for task in (self._counting, self._timing):
            task.result.connect(self._show_rows)
        self._counting.ended.connect(self._on_counted)

    @property
    def finished_rows(self) -> list[Row]:
        """What an export should show, if it is at hand."""
        return (
            self.modes.rows
            if self._problem == self._player.search.problem and not self.modes.counting
            else []
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self.setCurrentIndex(self.all_modes.isChecked())
        problem = self._player.search.problem
        if problem == self._problem:
            return
        self._timing_is_due = False
        self._timing.cancel()
        self._counting.cancel()
        self._problem = None
        self.modes.show_rows([], counting=True)
        if self.all_modes.isChecked() and self.isVisible():
            self._problem = problem
            self._counting.start(partial(compare, problem, self._trees))

    def _time(self) -> None:
        """Once the counts are in, as a time is scaled up by its row's nodes."""
        self.all_modes.setChecked(True)
        self._timing_is_due = not self.finished_rows
        if self._problem and not self._timing_is_due:
            self._timing.start(partial(_timed, self.finished_rows))

    def _show_rows(self, rows: list[Row]) -> None:
        self.modes.show_rows(rows, counting=self._counting.progress is not None)

    def _on_counted(self) -> None:
        self._show_rows(self.modes.rows)
        if self._timing_is_due:
            self._time()


def _timed(untimed: list[Row], progress: Progress) -> Iterator[list[Row]]:
    rows = list(untimed)
    progress.expect(len(rows))
    for index, row in enumerate(untimed):
        rows[index] = timed(row, _TIMING_SECONDS, progress)
        progress.add(1)
        yield list(rows)

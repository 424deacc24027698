"""The Levels and Search space panels: pictures of the present position."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QShowEvent

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.panels.levels import describe_level, level_at, paint_levels
from nqueens_gui.problems.queens.drawing.search_space import describe_space, paint_space
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.painted_view import Picture
from nqueens_gui.ui.common.session import Session


class Chart(Picture):
    """A picture of the first run. Its description, for screen readers, is
    worked out only while it is in view, and slow enough to read."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        self._run = session.player.run
        for signal in (
            self._run.moved_legibly,
            self._run.measured,
            session.player.hurry_changed,
            session.practice.changed,
        ):
            signal.connect(self._refresh)
        self._describe_now()

    @property
    def inside(self) -> QRectF:
        return self.area.adjusted(4, 2, -4, -2)

    def description(self) -> str:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._describe_now()

    def _refresh(self) -> None:
        if self.isVisible() and not self.session.player.hurried:
            self._describe_now()
        self.update()

    def _describe_now(self) -> None:
        self.setAccessibleDescription("" if self.is_covered else self.description())


class LevelsView(Chart):
    panel = "levels"

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Nodes on each level"))

    def paint(self, canvas: Canvas) -> None:
        paint_levels(canvas, self.inside, self._run.snapshot, self._run.measurement)

    def description(self) -> str:
        return " ".join(map(self._describe_level, range(1, self._run.tree.n + 1)))

    def tip_at(self, point: QPointF) -> str:
        level = level_at(self.inside, self._run.tree.n, point.x(), self.sizing)
        return self._describe_level(level) if level else ""

    def _describe_level(self, level: int) -> str:
        return describe_level(self._run.snapshot, self._run.measurement, level)


class SpaceView(Chart):
    panel = "space"

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Search space"))

    def paint(self, canvas: Canvas) -> None:
        if self.session.player.hurried:
            canvas.paragraph(self.area, tr("These pictures would flash at this speed: pause or slow down."))
        else:
            paint_space(canvas, self.inside, self._run.snapshot)

    def description(self) -> str:
        return describe_space(self._run.snapshot)

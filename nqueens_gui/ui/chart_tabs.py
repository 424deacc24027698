"""The Levels and Search space tabs: pictures of the present position."""

from PySide6.QtCore import QPointF, QRectF

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.levels import level_at, paint_levels
from nqueens_gui.drawing.space_pictures import paint_compact, paint_cube
from nqueens_gui.drawing.words import level_name, tr
from nqueens_gui.search.numerals import about, exact
from nqueens_gui.ui.parts import Picture
from nqueens_gui.ui.session import Session


class LevelsTab(Picture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Nodes on each level"))
        self._lane, self._survey = session.player.lane, session.player.surveys[0]
        self._lane.moved.connect(self.redraw)
        self._survey.changed.connect(self.redraw)

    def paint(self, canvas: Canvas) -> None:
        facts, tally = self._survey.facts, self._lane.position.tally
        estimated = facts.total is not None and not facts.counted
        paint_levels(
            canvas, self.area.adjusted(4, 2, -4, 0), self._lane.search, tally, facts.total, estimated
        )

    def tip_at(self, point: QPointF) -> str:
        search, tally, facts = self._lane.search, self._lane.position.tally, self._survey.facts
        level = level_at(self.area.adjusted(4, 2, -4, 0), search.n, point.x())
        if level is None or facts.total is None:
            return ""
        total = exact if facts.counted else about
        return tr("{}\nVisited: {} of {}\nPromising: {} of {}").format(
            level_name(search, level).capitalize(),
            exact(tally.visited[level]),
            total(facts.total.visited[level]),
            exact(tally.levels[level]),
            total(facts.total.levels[level]),
        )


class SpaceTab(Picture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Search space"))
        self._lane = session.player.lane
        self._lane.moved.connect(self.redraw)
        session.player.hurry_changed.connect(self.redraw)

    def paint(self, canvas: Canvas) -> None:
        search, step, area = self._lane.search, self._lane.position.step, self.area.adjusted(4, 2, -4, -2)
        if self.session.player.hurried:
            canvas.paragraph(area, tr("These pictures would flash at this speed: pause or slow down."))
            return
        split = area.width() * (0.54 if search.n <= 5 else 0.3)
        paint_cube(canvas, QRectF(area.left(), area.top(), split - 10, area.height()), search, step)
        paint_compact(canvas, area.adjusted(split, 0, 0, 0), search, step)

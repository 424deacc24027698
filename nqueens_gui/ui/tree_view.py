"""The live tree, with its mouse and keys."""

import time

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from nqueens_gui.drawing import words
from nqueens_gui.drawing.camera import Projection, width_that_fits
from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.tree import gutter_width, paint_cursor, paint_level_names, paint_tree, twig_at
from nqueens_gui.drawing.tree_layout import Tree, Twig
from nqueens_gui.drawing.words import tr
from nqueens_gui.playback.lane import Lane
from nqueens_gui.playback.moves import ToStep
from nqueens_gui.search.numerals import exact
from nqueens_gui.search.squares import Path
from nqueens_gui.search.steps import Step
from nqueens_gui.ui.parts import ARROWS, CHOOSE_KEYS, Key, Picture, make_control
from nqueens_gui.ui.session import Session
from nqueens_gui.ui.tree_camera import Steering, TreeCamera
from nqueens_gui.ui.tree_model import TreeModel

ZOOM_STEP = 1.25
_LAYOUT_SHARE = 0.15  # of the time, at most, when the search races


class TreeView(Picture):
    def __init__(self, session: Session, lane: Lane) -> None:
        super().__init__(session, tr("Search tree"))
        self.lane = lane
        self.model = TreeModel(session, lane, self)
        self.camera = TreeCamera(self)
        self._label_size = 12
        self._tree: Tree | None = None
        self._is_stale = self._snap = True
        self._rests_until = 0.0
        self._busy_depth = 0.0  # the shallowest level that keeps changing
        self._cursor: Path | None = None  # the keyboard's
        self._pressed: QPointF | None = None
        self._dragging = False
        self._clicked: tuple[Step, bool] | None = None  # and whether the click toggled it
        self.setMinimumSize(200, 100)
        self.setMouseTracking(True)
        make_control(self, tr("Search tree"), (*ARROWS, *CHOOSE_KEYS))

        lane.restarted.connect(self._restart)
        lane.moved.connect(self._on_move)
        self.model.outdated.connect(self._outdate)
        self.camera.moved.connect(self.redraw)
        session.player.hurry_changed.connect(self.redraw)

    @property
    def viewport(self) -> QRectF:
        return self.area.adjusted(gutter_width(self.lane.search, self._label_size) + 4, 3, -2, -1)

    @property
    def tree(self) -> Tree:
        resting = self.session.player.hurried and time.monotonic() < self._rests_until
        if self._tree is None or (self._is_stale and not resting):
            began = time.monotonic()
            tree = self.model.lay_out(width_that_fits(self.viewport, self.camera.magnify))
            self._rests_until = began + (time.monotonic() - began) / _LAYOUT_SHARE
            if self._tree:
                self._carry_over(self._tree, tree)
            self._tree, self._is_stale = tree, False
        return self._tree

    @property
    def projection(self) -> Projection:
        return Projection(self.camera.now, self.viewport, self.lane.search.n)

    def set_magnification(self, magnify: float) -> None:
        self.camera.magnify, self._label_size = magnify, round(12 * magnify)
        self._outdate()

    def zoom(self, factor: float) -> None:
        self.camera.zoom(self.tree, self.projection, factor, self.viewport.center())

    def paint(self, canvas: Canvas) -> None:
        tree, hurried = self.tree, self.session.player.hurried
        cursor = self._cursor_twig()
        focus = cursor or tree.path[min(round(self._busy_depth), len(tree.path) - 1) if hurried else -1]
        racing = self.session.player.is_racing
        self.camera.aim(tree, self.viewport, focus, ease=self.session.eases and not self._snap, racing=racing)
        self._snap = False
        view = self.projection
        paint_level_names(canvas, 4, tree.search, view, self._label_size)
        with canvas.clipped(view.viewport.adjusted(0, -3, 0, 0)):
            paint_tree(canvas, tree, view, self.camera.slack, halo=not hurried)
            if cursor:
                paint_cursor(canvas, tree, view, cursor)

    def tip_at(self, point: QPointF) -> str:
        twig = twig_at(self.tree, self.projection, point)
        return _describe(twig) + "\n" + tr("Double-click to go there.") if twig else ""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._snap = True
        self._outdate()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if abs(turn.x()) > abs(turn.y()):
            self.camera.pan(self.projection, QPointF(turn.x(), 0))
        else:
            self.camera.zoom(self.tree, self.projection, ZOOM_STEP ** (turn.y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._dragging, self._clicked = event.position(), False, None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            twig = twig_at(self.tree, self.projection, event.position())
            self.setCursor(Qt.CursorShape.PointingHandCursor if twig else Qt.CursorShape.OpenHandCursor)
            self.session.preview(self.lane.index, twig.visit.path if twig else None)
            return
        moved = event.position() - self._pressed
        if self._dragging or moved.manhattanLength() >= QApplication.startDragDistance():
            self._pressed, self._dragging = event.position(), True
            self.camera.pan(self.projection, moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click, self._pressed = self._pressed is not None and not self._dragging, None
        if was_click and (twig := twig_at(self.tree, self.projection, event.position())):
            self._clicked = twig.visit, self._toggle(twig)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have opened the node and so moved it; it is still the one meant."""
        twig = twig_at(self.tree, self.projection, event.position())
        clicked, self._clicked = self._clicked or (twig and (twig.visit, False)), None
        if clicked and event.button() == Qt.MouseButton.LeftButton:
            visit, toggled = clicked
            if toggled:
                self.model.undo_toggle(visit.path)
            self._go_to(visit)

    def leaveEvent(self, event: QEvent) -> None:
        self.session.preview(self.lane.index, None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._put_cursor(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        tree, key = self.tree, event.key()
        twig = self._cursor_twig() or tree.path[-1]
        if key == Key.Key_Space:
            self._toggle(twig)
        elif key in CHOOSE_KEYS:
            self._go_to(twig.visit)
        elif key == Key.Key_Up:
            self._put_cursor(twig.visit.path[:-1])
        elif key == Key.Key_Down:
            self._put_cursor((twig.children or [twig])[0].visit.path)
        elif key in ARROWS:
            level = [other for other in tree.twigs if len(other.visit.path) == len(twig.visit.path)]
            index = level.index(twig) + (1 if key == Key.Key_Right else -1)
            self._put_cursor(level[min(max(index, 0), len(level) - 1)].visit.path)
        else:
            super().keyPressEvent(event)

    def _toggle(self, twig: Twig) -> bool:
        toggled = self.model.toggle(self.tree, twig)
        if toggled and self.camera.steering is Steering.FOLLOW:
            self._cursor = twig.visit.path  # so that what has opened is in view
        return toggled

    def _go_to(self, visit: Step) -> None:
        if self.session.player.search == self.lane.search:  # not if a switch of mode is on its way
            self.session.player.go(ToStep(lambda _: visit, self.lane.index))

    def _cursor_twig(self) -> Twig | None:
        if self._cursor is None:
            return None
        return next((twig for twig in self.tree.twigs if twig.visit.path == self._cursor), None)

    def _put_cursor(self, path: Path | None) -> None:
        self._cursor = path
        self.session.preview(self.lane.index, path)
        if twig := self._cursor_twig():
            self.setAccessibleName(tr("Search tree, on {}").format(_describe(twig)))
            self.camera.steer(Steering.FOLLOW)
        self.update()

    def _carry_over(self, old: Tree, new: Tree) -> None:
        """Let nodes ease from where they were; when racing, note how deep the tree holds still instead."""
        if self.session.player.hurried:
            steady = sum(one.visit == other.visit for one, other in zip(old.path, new.path, strict=False))
            self._busy_depth += (steady - self._busy_depth) * 0.1
            self.camera.slack = 0
            return
        self._busy_depth = len(new.path)
        seen = {twig.visit.path: twig.x + twig.slack * self.camera.slack for twig in old.twigs}
        for twig in new.twigs:
            slack = twig.slack
            for child in twig.children:  # a new node moves along with its neighbour
                was = seen.get(child.visit.path)
                child.slack = slack = slack if was is None else was - child.x
        self.camera.slack = 1

    def _on_move(self) -> None:
        self._cursor = None
        self._outdate()

    def _outdate(self) -> None:
        self._is_stale = True
        self.update()

    def _restart(self) -> None:
        self._tree, self._clicked, self._snap = None, None, True
        self.camera.steer(Steering.FOLLOW)


def _describe(twig: Twig) -> str:
    text = " ".join(map(str, twig.visit.path)) or tr("The root: the empty board.")
    if twig.fold and (below := twig.fold.below):
        folded = tr("Folded: {nodes} nodes, this one included, with {solutions}.")
        text += "\n" + folded.format(nodes=exact(below.nodes + 1), solutions=words.solutions(below.found))
    return text

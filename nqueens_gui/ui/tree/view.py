"""The live tree, with its mouse and keys."""

import time

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.tree.camera import Projection, room_in
from nqueens_gui.drawing.tree.layout import LaidOutNode, TreeLayout
from nqueens_gui.drawing.tree.painter import (
    gutter_width,
    node_at,
    paint_cursor,
    paint_level_names,
    paint_tree,
)
from nqueens_gui.playback.moves import ToStep
from nqueens_gui.playback.run import Run
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.steps import Step
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.painted_view import PaintedView
from nqueens_gui.ui.common.parts import ARROWS, CHOOSE_KEYS, Key, make_control
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.tree.camera import Steering, TreeCamera
from nqueens_gui.ui.tree.model import TreeModel

ZOOM_STEP = 1.25
_LONGEST_REST = 0.08  # seconds
_SHARE = 0.15  # of the time, at most, while the search races: on a slow machine the tree skips frames


class TreeView(PaintedView):
    def __init__(self, session: Session, run: Run) -> None:
        super().__init__(session, tr("Search tree"))
        self.run = run
        self.model = TreeModel(session, run, self)
        self.camera = TreeCamera(self)
        self._pointed = 0
        self._tree: TreeLayout | None = None
        self._is_stale = self._snap = True
        self._rests_until = 0.0
        self._wake = QTimer(self, singleShot=True)
        self._wake.timeout.connect(self.update)
        self._busy_depth = 0.0  # the shallowest level that keeps changing
        self._cursor: Step | None = None  # the keyboard's
        self._pressed: QPointF | None = None
        self._dragging = False
        self._clicked: tuple[Step, bool] | None = None  # and whether the click toggled it
        self.setMinimumSize(200, 100)
        self.setMouseTracking(True)
        make_control(self, tr("Search tree"), (*ARROWS, *CHOOSE_KEYS))

        run.restarted.connect(self._restart)
        run.moved.connect(self._on_move)
        self.model.outdated.connect(self._outdate)
        self.camera.moved.connect(self.redraw)
        self.camera.steering_changed.connect(self._outdate)
        session.pointed.connect(self._point)
        session.player.hurry_changed.connect(self._outdate)

    @property
    def viewport(self) -> QRectF:
        return self.area.adjusted(gutter_width(self.run.tree, self.sizing) + 4, 3, -2, -1)

    @property
    def tree(self) -> TreeLayout:
        if self._tree is None or self._is_stale:
            room = None if self.camera.is_in_full else room_in(self.viewport, self.sizing)
            tree = self.model.lay_out(room, hold_steady=self.run.is_passing and self.session.player.is_racing)
            if self._tree and not self._snap:
                self._carry_over(self._tree, tree)
            self._tree, self._is_stale = tree, False
        return self._tree

    @property
    def projection(self) -> Projection:
        return Projection(self.camera.now, self.viewport, self.tree.style)

    def restyle(self) -> None:
        self._snap = True
        self._outdate()

    def zoom(self, factor: float) -> None:
        self.camera.zoom(self.tree, self.projection, factor, self.viewport.center())

    def paint(self, canvas: Canvas) -> None:
        began = time.monotonic()
        tree, hurried = self.tree, self.session.player.hurried
        cursor = self._cursor_node()
        focus = cursor or tree.path[min(round(self._busy_depth), len(tree.path) - 1) if hurried else -1]
        racing = self.session.player.is_racing
        self.camera.aim(
            tree, self.viewport, self.sizing, focus, ease=self.session.eases and not self._snap, racing=racing
        )
        self._snap = False
        view = self.projection
        paint_level_names(canvas, 4, self.run.snapshot, view)
        with canvas.clipped(view.viewport.adjusted(0, -3, 0, 0)):
            paint_tree(canvas, tree, view, self.camera.slack, halo=not hurried)
            pointed = [node for node in tree.path[1:] if len(node.visit.path) == self._pointed]
            for node in [cursor] if cursor else pointed:
                paint_cursor(canvas, tree, view, node)
        self._rests_until = began + min((time.monotonic() - began) / _SHARE, _LONGEST_REST)

    def redraw(self) -> None:
        rest = self._rests_until - time.monotonic()
        if rest <= 0 or not self.run.is_passing:
            self.update()
        elif not self._wake.isActive():
            self._wake.start(round(1000 * rest))

    def tip_at(self, point: QPointF) -> str:
        node = node_at(self.tree, self.projection, point)
        return _describe(self.run.tree, node) + "\n" + tr("Double-click to go there.") if node else ""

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
            node = node_at(self.tree, self.projection, event.position())
            self.setCursor(Qt.CursorShape.PointingHandCursor if node else Qt.CursorShape.OpenHandCursor)
            self.session.preview(self.run.index, node.visit if node else None)
            return
        moved = event.position() - self._pressed
        if self._dragging or moved.manhattanLength() >= QApplication.startDragDistance():
            self._pressed, self._dragging = event.position(), True
            self.camera.pan(self.projection, moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click, self._pressed = self._pressed is not None and not self._dragging, None
        if was_click and (node := node_at(self.tree, self.projection, event.position())):
            self._clicked = node.visit, self._toggle(node)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have opened the node and so moved it; it is still the one meant."""
        node = node_at(self.tree, self.projection, event.position())
        clicked, self._clicked = self._clicked or (node and (node.visit, False)), None
        if clicked and event.button() == Qt.MouseButton.LeftButton:
            visit, toggled = clicked
            if toggled:
                self.model.undo_toggle(visit)
            self._go_to(visit)

    def leaveEvent(self, event: QEvent) -> None:
        self.session.preview(self.run.index, None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._put_cursor(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        tree, key = self.tree, event.key()
        node = self._cursor_node() or tree.path[-1]
        if key == Key.Key_Space:
            self._toggle(node)
        elif key in CHOOSE_KEYS:
            self._go_to(node.visit)
        elif key == Key.Key_Up:
            self._put_cursor(next((each for each in tree.nodes if node in each.children), node).visit)
        elif key == Key.Key_Down:
            self._put_cursor((node.children or [node])[0].visit)
        elif key in ARROWS:
            level = [other for other in tree.nodes if len(other.visit.path) == len(node.visit.path)]
            index = level.index(node) + (1 if key == Key.Key_Right else -1)
            self._put_cursor(level[min(max(index, 0), len(level) - 1)].visit)
        else:
            super().keyPressEvent(event)

    def _toggle(self, node: LaidOutNode) -> bool:
        toggled = self.model.toggle(self.tree, node)
        if toggled and self.camera.steering is Steering.FOLLOW:
            self._cursor = node.visit  # so that what has opened is in view
        return toggled

    def _go_to(self, visit: Step) -> None:
        if self.session.player.tree is self.run.tree:  # not if a switch of mode is on its way
            self.session.move(ToStep(visit, self.run.index))

    def _cursor_node(self) -> LaidOutNode | None:
        if self._cursor is None:
            return None
        return next((node for node in self.tree.nodes if node.visit == self._cursor), None)

    def _put_cursor(self, visit: Step | None) -> None:
        self._cursor = visit
        self.session.preview(self.run.index, visit)
        if node := self._cursor_node():
            self.setAccessibleName(tr("Search tree, on {node}", node=_describe(self.run.tree, node)))
            self.camera.steer(Steering.FOLLOW)
        self.update()

    def _carry_over(self, old: TreeLayout, new: TreeLayout) -> None:
        """Let nodes ease from where they were; when racing, note how deep the tree holds still instead."""
        if self.session.player.hurried:
            steady = sum(one.visit == other.visit for one, other in zip(old.path, new.path, strict=False))
            self._busy_depth += (steady - self._busy_depth) * 0.1
            self.camera.slack = 0
            return
        self._busy_depth = len(new.path)
        seen = {node.visit.address: node.x + node.slack * self.camera.slack for node in old.nodes}
        for node in new.nodes:
            slack = node.slack
            for child in node.children:  # a new node moves along with its neighbour
                was = seen.get(child.visit.address)
                child.slack = slack = slack if was is None else was - child.x
        self.camera.slack = 1

    def _point(self, run: int, depth: int) -> None:
        if run == self.run.index:
            self._pointed = depth
            self.update()

    def _on_move(self) -> None:
        self._cursor = None
        # After a jump the tree has little in common with the last, so there is nothing to ease.
        self._snap |= (
            not self.run.stepped
            and not self.session.player.playing
            and abs(self.run.position.steps - self.run.previous.steps) > 1
        )
        self._outdate()

    def _outdate(self) -> None:
        self._is_stale = True
        self.redraw()

    def _restart(self) -> None:
        self._tree, self._clicked, self._snap = None, None, True
        self.camera.steer(Steering.FOLLOW)


def _describe(tree: TreeShape, node: LaidOutNode) -> str:
    text = wording_of(tree.problem).node(node.visit.path)
    if node.fold and (below := node.fold.below):
        text += "\n" + wording_of(tree.problem).folded(below.nodes + 1, node.fold.found)
    return text

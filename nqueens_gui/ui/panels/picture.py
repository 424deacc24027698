"""The chessboard: animates the steps, and takes fixed queens and blocked squares."""

from PySide6.QtCore import QEasingCurve, QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QMouseEvent

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.playback.run import Run
from nqueens_gui.problems.queens.drawing.grid import Grid
from nqueens_gui.problems.queens.drawing.painter import (
    STILL,
    Motion,
    grid_in,
    paint_board,
    paint_board_legend,
    paint_cursor,
)
from nqueens_gui.problems.queens.drawing.remarks import paint_conflict, paint_mistake
from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.search.position import Position
from nqueens_gui.search.steps import Event, Step
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.painted_view import Picture
from nqueens_gui.ui.common.parts import ARROWS, CHOOSE_KEYS, Key, make_control
from nqueens_gui.ui.common.session import Session

_EASE_MS = 180
_BLOCK_KEYS = (Key.Key_X, Key.Key_Delete, Key.Key_Backspace)
_DIRECTIONS = dict(zip(ARROWS, ((0, -1), (0, 1), (-1, 0), (1, 0)), strict=True))


class BoardView(Picture):
    def __init__(self, session: Session, run: Run) -> None:
        super().__init__(session, tr("Board"))
        self.run = run
        self.previewed: Step | None = None
        self._pointed = 0
        self._cursor = Square(1, 1)
        self._slides_from: Square | None = None
        self._ease = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._ease.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.setMinimumSize(130, 130)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        make_control(self, tr("Board"), (*ARROWS, *CHOOSE_KEYS, *_BLOCK_KEYS))

        self._ease.valueChanged.connect(self.redraw)
        run.moved.connect(self._on_move)
        session.player.hurry_changed.connect(self.redraw)
        session.notice_changed.connect(self.redraw)
        session.previewed.connect(self._preview)
        session.pointed.connect(self._point)
        session.practice.changed.connect(self.redraw)

    @property
    def grid(self) -> Grid:
        return grid_in(
            self.area.adjusted(2, 3, 0, 0), self.run.tree.n, self.sizing
        )  # clear of the focus ring

    @property
    def motion(self) -> Motion:
        if self._ease.state() != QVariantAnimation.State.Running:
            return STILL
        return Motion(self._ease.currentValue(), self._slides_from)

    def paint(self, canvas: Canvas) -> None:
        grid, snapshot, session = self.grid, self.run.snapshot, self.session
        threats = not session.practice.is_on or session.practice.has_hint
        if self.previewed is not None:
            paint_board(canvas, grid, snapshot.glance_at(self.previewed), threats=threats)
            canvas.box(grid.area, None, canvas.theme.accent, 3, dashed=True)
        else:
            paint_board(canvas, grid, snapshot, self.motion, calm=session.player.hurried, threats=threats)
        paint_board_legend(canvas, self.area, grid, snapshot, threats=threats and not session.player.hurried)
        paint_conflict(canvas, grid, session.conflict)
        if session.practice.mistake:
            paint_mistake(canvas, grid, session.practice.mistake)
        for square in snapshot.step.path[self._pointed - 1 : self._pointed] if self._pointed else ():
            paint_cursor(canvas, grid, square)
        if self.hasFocus():
            paint_cursor(canvas, grid, self._cursor)

    def tip_at(self, point: QPointF) -> str:
        square = self.grid.square_at(point)
        if not square or self.session.stage.is_on:
            return ""
        if self.session.practice.is_on:
            return tr(
                "{square}: click to place the next queen here. A right-click backtracks.", square=square
            )
        return tr("{square}: click to fix a queen here, right-click to block the square.", square=square)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        square, session = self.grid.square_at(event.position()), self.session
        is_heeded = session.practice.is_on or not session.stage.is_on
        if square and is_heeded and event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            self._choose(square, block=event.button() == Qt.MouseButton.RightButton)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.session.practice.is_on:  # where the second click would be a wrong answer
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            moved = map(int.__add__, self._cursor, _DIRECTIONS[Key(event.key())])
            self._cursor = Square(*(min(max(number, 1), self.run.tree.n) for number in moved))
            self.setAccessibleName(tr("Board, on {square}", square=self._cursor))
            self.update()
        elif event.key() in (*CHOOSE_KEYS, *_BLOCK_KEYS):
            self._choose(self._cursor, block=event.key() in _BLOCK_KEYS)
        else:
            super().keyPressEvent(event)

    def _choose(self, square: Square, *, block: bool) -> None:
        if self.session.practice.is_on:
            self.session.practice.answer(None if block else square)
            return
        self.session.reshape(
            lambda space: space.with_block_toggled(square) if block else space.with_fix_toggled(square)
        )

    def _animate(self, position: Position) -> None:
        """Each step starts from its own exact state, so the easing can never fall behind the search."""
        player, before = self.session.player, self.run.previous.step
        if not self.session.eases or player.hurried or not self.isVisible():
            return
        slides = before.event is Event.REJECT and before.path[:-1] == position.path[:-1]
        self._slides_from = before.path[-1] if slides else None
        self._ease.setDuration(round(min(_EASE_MS, 600 / player.speed)) if player.playing else _EASE_MS)
        self._ease.start()

    def _on_move(self) -> None:
        self._ease.stop()
        if self.run.stepped:
            self._animate(self.run.position)
        if max(self._cursor) > self.run.tree.n:
            self._cursor = Square(1, 1)
        self.previewed = None
        self.update()

    def _preview(self, run: int, node: Step | None) -> None:
        if run == self.run.index and node != self.previewed:
            self.previewed = node
            self.update()

    def _point(self, run: int, depth: int) -> None:
        if run == self.run.index:
            self._pointed = depth
            self.update()

"""The tree with its title, camera buttons and legend."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.legend import paint_legend
from nqueens_gui.drawing.tree.glyphs import tree_legend
from nqueens_gui.playback.run import Run
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.painted_view import PaintedView
from nqueens_gui.ui.common.parts import Card, button, label, row
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.tree.camera import Steering
from nqueens_gui.ui.tree.view import ZOOM_STEP, TreeView


class TreeLegend(PaintedView):
    def __init__(self, session: Session, run: Run) -> None:
        super().__init__(session, tr("Legend"))
        self._run, self._entries = run, tree_legend(run.snapshot)
        run.moved.connect(self._refresh)

    def paint(self, canvas: Canvas) -> None:
        paint_legend(canvas, self.area, self._entries)

    def _refresh(self) -> None:
        if (entries := tree_legend(self._run.snapshot)) != self._entries:
            self._entries = entries
            self.update()


class TreeCard(Card):
    def __init__(
        self, session: Session, run: Run, title: QWidget | None = None, note: QWidget | None = None
    ) -> None:
        """A `note` takes the legend's place."""
        super().__init__()
        self.view = view = TreeView(session, run)
        steer = view.camera.steer
        self._follow = self._button(
            tr("Follow"), tr("Keep the present node in view"), partial(steer, Steering.FOLLOW), checkable=True
        )
        self._fit = self._button(
            tr("Fit"), tr("Show all of the tree"), partial(steer, Steering.FIT), checkable=True
        )
        out = self._button("−", tr("Zoom out"), partial(view.zoom, 1 / ZOOM_STEP))
        closer = self._button("+", tr("Zoom in"), partial(view.zoom, ZOOM_STEP))
        self._run, self._title = run, label("", "title")
        run.restarted.connect(self._show_title)
        self._show_title()
        header = row(title or self._title, spacing=4)
        header.addSpacing(14)
        header.addWidget(note or TreeLegend(session, run), 1)
        header.addLayout(row(self._follow, self._fit, out, closer, spacing=4))
        self.column.addLayout(header)
        self.column.addWidget(view, 1)
        view.camera.steering_changed.connect(self._show_steering)
        self._show_steering()

    def _button(
        self, text: str, tip: str, act: Callable[[], None], *, checkable: bool = False
    ) -> QToolButton:
        action = QAction(text, self, toolTip=tip, checkable=checkable)
        action.triggered.connect(lambda: act())
        action.triggered.connect(self._show_steering)
        made = button(action, small=True)
        made.setAccessibleName(tip)
        return made

    def _show_title(self) -> None:
        self._title.setText(wording_of(self._run.tree.problem).tree_name())

    def _show_steering(self) -> None:
        self._follow.defaultAction().setChecked(self.view.camera.steering is Steering.FOLLOW)
        self._fit.defaultAction().setChecked(self.view.camera.steering is Steering.FIT)

"""The way on, back and out of a lesson, with the scene's number."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.parts import button, label, row
from nqueens_gui.ui.lessons.presenter import BACK, ON, Presenter


class LessonBar(QWidget):
    def __init__(self, presenter: Presenter, parent: QWidget) -> None:
        super().__init__(parent)
        self._presenter, self._number = presenter, label("", "scene_number")
        buttons = []
        for name, text, act in (
            ("leave", tr("Leave the lesson (Esc)"), presenter.leave),
            ("back", tr("Back (PageUp)"), partial(presenter.press, BACK)),
            ("next", tr("Next (PageDown)"), partial(presenter.press, ON)),
        ):
            action = QAction(text, self)
            action.triggered.connect(lambda _=False, act=act: act())
            buttons.append(made := button(action))
            made.setObjectName(f"lesson_{name}")
        self.setLayout(layout := row(buttons[0], None, self._number, *buttons[1:], spacing=10))
        layout.setContentsMargins(6, 0, 6, 4)
        presenter.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        index, scenes = self._presenter.index, self._presenter.scenes
        self.setVisible(index is not None)
        if index is not None:
            self._number.setText(tr("Scene {number} of {all}", number=index + 1, all=scenes))

"""A message and buttons across the top of the window, for as long as a user's own tree is in view."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QToolButton, QVBoxLayout, QWidget

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.fonts import wrapped_height
from nqueens_gui.search.tree import SearchTree
from nqueens_gui.teaching.wording import Sentence, Tone
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.painted_view import PaintedView
from nqueens_gui.ui.common.parts import button, row
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.programs.hints import Hints
from nqueens_gui.ui.programs.programs import Programs

_MOST_LINES = 4  # of the message, at its usual size; a longer one shrinks


class _Message(PaintedView):
    """Painted, and so always plain text."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Verdict"))
        self.sentence = Sentence("", "")

    def show_sentence(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.setAccessibleDescription(f"{sentence.headline}\n{sentence.detail}")
        self.restyle()

    def restyle(self) -> None:
        self.setFixedHeight(round(self._top + min(self._height_at(self._size), self._room)) + 2)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def tip_at(self, point: QPointF) -> str:
        return "" if self.sizing.on_stage else self.accessibleDescription()

    def paint(self, canvas: Canvas) -> None:
        theme, (headline, detail, tone) = canvas.theme, self.sentence
        ink = {Tone.PLAIN: theme.text, Tone.CUT: theme.cut, Tone.SOLUTION: theme.solution}[tone]
        canvas.fitted(
            0, self._top / 2, headline, self.width(), round(1.15 * self.sizing.type), ink, bold=True
        )
        canvas.wrapped(self.area.adjusted(0, self._top, 0, 0), detail, self._size, theme.text)

    @property
    def _top(self) -> float:
        return 1.55 * self.sizing.type

    @property
    def _room(self) -> float:
        return _MOST_LINES * 1.25 * self.sizing.type

    @property
    def _size(self) -> int:
        sizes = range(self.sizing.type, self.sizing.least, -1)
        return next((size for size in sizes if self._height_at(size) <= self._room), self.sizing.least)

    def _height_at(self, size: int) -> float:
        return wrapped_height(self.sentence.detail, self.width(), size)


class OwnStrip(QFrame):
    """A subclass serves one kind of tree, and calls `refresh` once it is complete."""

    def __init__(
        self, session: Session, programs: Programs, hints: Hints, parent: QWidget, *more: QWidget
    ) -> None:
        super().__init__(parent)
        self.setObjectName("controls")
        self._session, self._programs = session, programs
        self._shown: SearchTree | None = None
        self.message, self.hints = _Message(session), hints
        self.to_fault = self._button(tr("Go to the fault"), self._go_to_fault, small=False)
        self.to_fault.setObjectName("play")
        self.switch = self._button("", programs.toggle_calls)
        self._hints = self._button(tr("Hints"), programs.toggle_hints, checkable=True)
        self._output = self._button(tr("Output"), programs.show_output)
        self._close = self._button(tr("Close"), programs.close)
        across = row(self.message, self.to_fault, *more, self.switch, self._hints, self._output, self._close)
        across.setStretch(0, 1)
        across.insertSpacing(1, 8)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 3, 8, 5)
        column.setSpacing(3)
        column.addLayout(across)
        column.addWidget(self.hints)
        column.setAlignment(Qt.AlignmentFlag.AlignTop)
        programs.changed.connect(self.refresh)
        session.stage.changed.connect(self.refresh)

    def refresh(self) -> None:
        tree, at_desk = self._session.player.run.tree, not self._session.stage.is_on
        sentence = self._sentence_on(tree)
        self.setVisible(sentence is not None)
        if not sentence:
            self._shown = None
            return
        if tree is not self._shown:
            self._shown = tree
            self._fill(tree)
        self.message.show_sentence(sentence)
        self.to_fault.setVisible(tree.fault_step is not None)
        for each in (self.switch, self._hints, self._output):
            each.setVisible(self._programs.is_open() and at_desk)
        self._hints.defaultAction().setChecked(self._programs.shows_hints())
        self._close.setVisible(at_desk)
        self.hints.setVisible(self._programs.shows_hints() and at_desk)

    def _sentence_on(self, tree: SearchTree) -> Sentence | None:
        """None hides the strip."""
        raise NotImplementedError

    def _fill(self, tree: SearchTree) -> None:
        self.hints.show_hints_of(tree)

    def _go_to_fault(self) -> None:
        self._session.go_to_fault()

    def _button(
        self, text: str, act: Callable[[], None], *, checkable: bool = False, small: bool = True
    ) -> QToolButton:
        action = QAction(text, self, checkable=checkable)
        action.triggered.connect(act)
        return button(action, small=small)

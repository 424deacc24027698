"""The verdict, across the top of the window for as long as a program or a rule is in view."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QToolButton, QVBoxLayout, QWidget

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.fonts import wrapped_height
from nqueens_gui.problems.queens.checked.faults import verdict_on
from nqueens_gui.problems.queens.checked.trees import JudgedTree, ProgramTree, RuleTree
from nqueens_gui.problems.queens.ui.programs import showing
from nqueens_gui.problems.queens.ui.programs.hints import Hints
from nqueens_gui.problems.queens.ui.programs.programs import Programs
from nqueens_gui.teaching.wording import Sentence, Tone
from nqueens_gui.text.numerals import exact
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.painted_view import PaintedView
from nqueens_gui.ui.common.parts import RANGE_KEYS, DropDown, Key, button, make_control, row
from nqueens_gui.ui.common.session import Session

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


class VerdictStrip(QFrame):
    def __init__(self, session: Session, programs: Programs, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("controls")
        self._session, self._programs = session, programs
        self._shown: JudgedTree | None = None
        self.message, self.hints, self.losses = _Message(session), Hints(programs), DropDown()
        self.to_fault = self._button(tr("Go to the fault"), self._go_to_fault, small=False)
        self.to_fault.setObjectName("play")
        self._hints = self._button(tr("Hints"), programs.toggle_hints, checkable=True)
        self._output = self._button(tr("Output"), programs.show_output)
        self._close = self._button(tr("Close"), programs.close)
        make_control(self.losses, tr("Lost solutions"), (*RANGE_KEYS, Key.Key_Space))
        self.losses.setPlaceholderText(tr("Lost solutions"))
        self.losses.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.losses.activated.connect(self._go_to_loss)

        across = row(self.message, self.to_fault, self.losses, self._hints, self._output, self._close)
        across.setStretch(0, 1)
        across.insertSpacing(1, 8)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 3, 8, 5)
        column.setSpacing(3)
        column.addLayout(across)
        column.addWidget(self.hints)
        column.setAlignment(Qt.AlignmentFlag.AlignTop)
        programs.changed.connect(self._refresh)
        session.stage.changed.connect(self._refresh)
        self._refresh()

    def _button(
        self, text: str, act: Callable[[], None], *, checkable: bool = False, small: bool = True
    ) -> QToolButton:
        action = QAction(text, self, checkable=checkable)
        action.triggered.connect(act)
        return button(action, small=small)

    def _refresh(self) -> None:
        tree, at_desk = showing.tree_in_view(self._session), not self._session.stage.is_on
        is_program, has_fault = isinstance(tree, ProgramTree), showing.has_fault(self._session)
        if tree and tree is not self._shown:
            self._fill(tree)
        if tree:
            self.message.show_sentence(verdict_on(tree))
        self._shown = tree
        self.to_fault.setVisible(has_fault)
        self.losses.setVisible(has_fault and not is_program)
        self._hints.setVisible(is_program and at_desk)
        self._hints.defaultAction().setChecked(self._programs.shows_hints())
        self._output.setVisible(is_program and at_desk)
        self._close.setVisible(at_desk)
        self.hints.setVisible(self._programs.shows_hints() and at_desk)
        self.setVisible(tree is not None)

    def _fill(self, tree: JudgedTree) -> None:
        if isinstance(tree, ProgramTree):
            self.hints.show_hints_of(tree)
        elif isinstance(tree, RuleTree):
            self.losses.clear()
            for loss in tree.report.losses:
                columns = " ".join(map(str, loss.solution))
                self.losses.addItem(
                    tr("{columns}, cut at node {node}", columns=columns, node=exact(loss.node))
                )

    def _go_to_fault(self) -> None:
        self.losses.setCurrentIndex(0)
        showing.go_to_fault(self._session)

    def _go_to_loss(self, index: int) -> None:
        if isinstance(tree := self._shown, RuleTree):
            showing.go_to_loss(self._session, tree, tree.report.losses[index])

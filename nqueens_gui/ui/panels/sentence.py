"""The step's sentence, or a notice in its place."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.sentence import paint_sentence
from nqueens_gui.drawing.stage import sentence_size
from nqueens_gui.playback.run import Run
from nqueens_gui.teaching.code.sentences import narrate_line
from nqueens_gui.teaching.wording import Sentence, wording_of
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.painted_view import PaintedView
from nqueens_gui.ui.common.session import Session


class SentenceView(PaintedView):
    def __init__(
        self, session: Session, run: Run, described: Sequence[QWidget], lines: float | None = None
    ) -> None:
        """Screen readers get the sentence from the `described` widgets too. `lines` fixes its height."""
        super().__init__(session, tr("What happened"))
        self.sentence = Sentence("", "")
        self._run = run
        self._described = [self, *described]
        self._lines = lines
        run.moved.connect(self._refresh)
        session.player.hurry_changed.connect(self._refresh)
        session.notice_changed.connect(self._refresh)
        session.stage.changed.connect(self._refresh)
        session.practice.changed.connect(self._refresh)
        session.comparer.changed.connect(self._refresh)
        self._refresh()
        self.restyle()

    def restyle(self) -> None:
        if self._lines:
            self.setFixedHeight(round(self.sizing.type * 1.45 * self._lines))
        self.update()

    def paint(self, canvas: Canvas) -> None:
        size = sentence_size(self.sizing) if self.sizing.on_stage else round(1.17 * self.sizing.type)
        paint_sentence(canvas, self.area.adjusted(2, 1, -2, -1), self.sentence, size)

    def _refresh(self) -> None:
        session, run = self.session, self._run
        if session.notice and run.index == 0:
            sentence = session.notice
        elif session.player.hurried and not run.snapshot.has_ended:
            sentence = Sentence(
                wording_of(run.tree.problem).hurrying(),
                tr("Too fast to read: pause or slow down to follow each step."),
            )
        elif session.practice.is_on:
            sentence = session.practice.sentence
        else:
            sentence = narrate_line(run.snapshot)
            if session.stage.is_wanted and not run.position.path and not run.tree.problem.empty_variable:
                sentence = sentence._replace(detail=tr("PageDown goes on, and PageUp goes back."))
            if (
                not run.position.path
                and (cost := session.comparer.cost_of_shape)
                and not run.tree.problem.empty_variable
            ):
                sentence = sentence._replace(detail=f"{cost} {sentence.detail}")
        if sentence != self.sentence:
            self.sentence = sentence
            for widget in self._described:
                widget.setAccessibleDescription(f"{sentence.headline} {sentence.detail}".strip())
            self.update()

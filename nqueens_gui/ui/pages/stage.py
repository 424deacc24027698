"""The page for a projector: a heading, the panels on stage and the sentence, in large type."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.drawing.panels.still import panels_left_out
from nqueens_gui.drawing.picture import picture_of
from nqueens_gui.drawing.stage import Part, arrange, padding, paint_caption
from nqueens_gui.teaching.panels import SHARED_PANELS, USUAL_PANELS
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.painted_view import PaintedView
from nqueens_gui.ui.common.parts import Card
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.pages.page import Page, beside
from nqueens_gui.ui.panels.heading import HeadingView
from nqueens_gui.ui.panels.picture import PictureView
from nqueens_gui.ui.panels.score import ScoreView
from nqueens_gui.ui.panels.sentence import SentenceView
from nqueens_gui.ui.panels.tabs import panel_widget
from nqueens_gui.ui.problem.part import WindowParts
from nqueens_gui.ui.tree.card import TreeLegend
from nqueens_gui.ui.tree.view import TreeView


class _Caption(PaintedView):
    def paint(self, canvas: Canvas) -> None:
        paint_caption(canvas, self.area, self.session.stage.caption)


class StagePage(Page):
    """Its cards go where `arrange` says, as on a slide. Each is made when it is first needed."""

    def __init__(self, session: Session, parts: WindowParts) -> None:
        super().__init__(session, parts)
        self._cards: dict[Part, Card] = {}
        self._arranged: object = None
        runs = session.player.both_runs
        self._pictures, self._trees = (
            [PictureView(session, run, parts) for run in runs],
            [TreeView(session, run) for run in runs],
        )
        self.sentences = [
            SentenceView(session, *each[:1], each[1:])
            for each in zip(runs, self._pictures, self._trees, strict=True)
        ]
        self._caption, self._score = _Caption(session, tr("Caption")), ScoreView(session)
        self._legends = [TreeLegend(session, run) for run in runs]
        for widget in (
            *self._pictures,
            *self._trees,
            *self.sentences,
            *self._legends,
            self._caption,
            self._score,
        ):
            widget.setParent(self)
            widget.hide()
        for source in (session.stage, session.player, session.appearance, session.practice):
            source.changed.connect(self._arrange)

    @property
    def trees(self) -> list[TreeView]:
        return self._trees[: len(self._session.player.runs)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        session, stage, sizing = self._session, self._session.stage, self._session.appearance.sizing
        problem = session.player.run.tree.problem
        aspect, show = picture_of(problem).aspect, stage.show
        if not problem.has_rules and set(show) & set(panels_left_out(problem)):
            show = USUAL_PANELS
        wanted = QRectF(self.rect()), sizing, show, len(session.player.runs), stage.caption, aspect
        self._score.setVisible(session.practice.is_on and self._score.parent() is not self)
        self._caption.update()  # its words may be new
        if wanted == self._arranged or not stage.is_on:
            return
        self._arranged, places = wanted, arrange(*wanted)
        for part in places.keys() - self._cards.keys():
            self._cards[part] = self._make(*part)
        for part, card in self._cards.items():
            if part in places:
                card.column.setContentsMargins(padding(sizing).toMargins() - 1)  # less its border
                card.setGeometry(places[part].toRect())
            card.setVisible(part in places)
        for legend in self._legends:
            legend.setFixedHeight(round(1.4 * sizing.small))
        self._caption.setAccessibleDescription(stage.caption)
        self._score.setVisible(session.practice.is_on and self._score.parent() is not self)

    def _make(self, name: str, index: int) -> Card:
        session, card = self._session, Card()
        if name in SHARED_PANELS:
            contents = [panel_widget(name, session, on_stage=True)]
        elif name == "heading":
            contents = [HeadingView(session, session.player.both_runs[index])]
        elif name == "sentence":
            contents = [beside((self.sentences[index], 1), *[(self._score, 0)] * (index == 0))]
            self.sentences[index].show()
        else:
            own: dict[str, list[QWidget]] = {
                "board": [self._pictures[index]],
                "tree": [self._trees[index], self._legends[index]],
                "caption": [self._caption],
            }
            contents = own[name]
        card.setParent(self)
        card.column.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        for widget in contents:
            card.column.addWidget(widget)
            widget.show()
        return card

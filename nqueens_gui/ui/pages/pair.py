"""The page of two runs side by side, at a desk."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout

from nqueens_gui.drawing.canvas import LEFT
from nqueens_gui.playback.run import Run
from nqueens_gui.problems import registry
from nqueens_gui.search.modes import Mode
from nqueens_gui.search.search import Search
from nqueens_gui.teaching.words import standing
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.fitted_label import FittedLabel
from nqueens_gui.ui.common.parts import RANGE_KEYS, Card, DropDown, Key, make_control
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.pages.page import GAP, Page, beside, stack
from nqueens_gui.ui.panels.counters import Counters
from nqueens_gui.ui.panels.picture import PictureView
from nqueens_gui.ui.panels.sentence import SentenceView
from nqueens_gui.ui.problem.part import WindowParts
from nqueens_gui.ui.tree.card import TreeCard


class _ModeChoice(DropDown):
    def __init__(self, session: Session, run: Run) -> None:
        super().__init__()
        self._session, self._run = session, run
        self.setObjectName("title")
        self._modes: list[Mode] = []
        make_control(
            self,
            tr("Mode on the right") if run.index else tr("Mode on the left"),
            (*RANGE_KEYS, Key.Key_Space),
        )
        self.activated.connect(self._choose)
        session.player.changed.connect(self._show)
        self._show()

    def _choose(self, index: int) -> None:
        session, player = self._session, self._session.player

        def open_pair() -> None:
            trees = [run.tree for run in player.runs]
            trees[self._run.index] = session.trees(Search(player.search.problem, self._modes[index]))
            player.pause()
            player.open(*trees)

        session.attempt(open_pair)

    def _show(self) -> None:
        problem = self._session.player.search.problem
        if (modes := registry.kind_of(problem).modes(problem)) != self._modes:
            self._modes = modes
            self.clear()
            for index, mode in enumerate(modes):
                self.addItem(mode.label)
                self.setItemData(index, mode.full_label, Qt.ItemDataRole.ToolTipRole)
        self.setPlaceholderText(self._run.tree.mode.label)  # for a user's own search
        self.setCurrentIndex(self.findText(self.placeholderText()))


class _Standing(FittedLabel):
    def __init__(self, session: Session, run: Run) -> None:
        super().__init__(session, 1.1, LEFT, 1.8)
        self._run = run
        run.moved_legibly.connect(self._refresh)
        run.measured.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.show_text(standing(self._run.snapshot, self._run.measurement))


class PairPage(Page):
    def __init__(self, session: Session, parts: WindowParts) -> None:
        super().__init__(session, parts)
        halves = QHBoxLayout(self)
        halves.setContentsMargins(GAP, GAP, GAP, GAP)
        halves.setSpacing(2 * GAP)
        for run in session.player.runs:
            picture, tree_card = (
                PictureView(session, run, parts),
                TreeCard(session, run, _ModeChoice(session, run), _Standing(session, run)),
            )
            sentence = SentenceView(session, run, [picture, tree_card.view], lines=3.4)
            below = beside((Card(picture), 1), (stack((Card(sentence), 0), (Counters(session, run), 1)), 1))
            halves.addWidget(stack((tree_card, 58), (below, 42)), 1)

"""The page of two runs side by side, at a desk."""

from PySide6.QtWidgets import QHBoxLayout

from nqueens_gui.drawing.canvas import LEFT
from nqueens_gui.playback.run import Run
from nqueens_gui.search.modes import MODES
from nqueens_gui.search.search import Search
from nqueens_gui.teaching.words import mode_title, standing
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.fitted_label import FittedLabel
from nqueens_gui.ui.common.parts import RANGE_KEYS, Card, Choice, Key, make_control
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.pages.page import GAP, Page, beside, stack
from nqueens_gui.ui.panels.counters import Counters
from nqueens_gui.ui.panels.picture import BoardView
from nqueens_gui.ui.panels.sentence import SentenceView
from nqueens_gui.ui.tree.card import TreeCard


class _ModeChoice(Choice):
    def __init__(self, session: Session, run: Run) -> None:
        super().__init__()
        self._session, self._run = session, run
        self.setObjectName("title")
        self.addItems([mode_title(mode) for mode in MODES.values()])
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
            trees[self._run.index] = session.trees.computed(
                Search(player.tree.space, [*MODES.values()][index])
            )
            player.pause()
            player.open(*trees)

        session.attempt(open_pair)

    def _show(self) -> None:
        self.setPlaceholderText(mode_title(self._run.tree.mode))  # for a user's own search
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
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        halves = QHBoxLayout(self)
        halves.setContentsMargins(GAP, GAP, GAP, GAP)
        halves.setSpacing(2 * GAP)
        for run in session.player.runs:
            board, tree_card = (
                BoardView(session, run),
                TreeCard(session, run, _ModeChoice(session, run), _Standing(session, run)),
            )
            sentence = SentenceView(session, run, [board, tree_card.view], lines=3.4)
            below = beside((Card(board), 1), (stack((Card(sentence), 0), (Counters(session, run), 1)), 1))
            halves.addWidget(stack((tree_card, 58), (below, 42)), 1)

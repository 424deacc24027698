"""The page of one run, at a desk."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from nqueens_gui.drawing.canvas import LEFT
from nqueens_gui.teaching.panels import TABS
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.fitted_label import FittedLabel
from nqueens_gui.ui.common.parts import Card, button, label, row
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.pages.page import GAP, Page, beside, stack
from nqueens_gui.ui.panels.code import CodeView
from nqueens_gui.ui.panels.counters import Counters
from nqueens_gui.ui.panels.picture import PictureView
from nqueens_gui.ui.panels.score import ScoreView
from nqueens_gui.ui.panels.sentence import SentenceView
from nqueens_gui.ui.panels.tabs import Tabs
from nqueens_gui.ui.panels.timeline import TimelineView
from nqueens_gui.ui.problem.part import WindowParts
from nqueens_gui.ui.tree.card import TreeCard

_CODE_SHARE = 34  # of the height, under the picture
_LEAST_SOURCE = 120
_PICTURE_SHARE = 0.23  # of the width, at least, beside a column of code
_COUNTERS_BELOW, _COUNTERS_NEED = 158, 500  # their height under the picture, and the page's for that
_CODE_NEEDS = 540  # pixels of page height; below that the picture needs the room more


def _column_of(stacked: QWidget) -> QVBoxLayout:
    column = stacked.layout()
    assert isinstance(column, QVBoxLayout)
    return column


def _splitter(name: str, orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    splitter.setObjectName(name)
    for index, (widget, share) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(index, 1 if share else 0)
    splitter.setSizes([100 * share for _, share in parts])
    return splitter


class _NodeCount(QWidget):
    """Keeps the nodes in view while the counters are not."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._run, self._number = session.player.run, FittedLabel(session, 1.6, LEFT, 2)
        self._number.setObjectName("nodes")
        self._number.setAccessibleDescription(tr("Nodes"))
        stack((label(tr("Nodes"), "quiet"), 0), (self._number, 1), parent=self)
        self.setFixedWidth(100)
        self._run.moved_legibly.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._number.show_number(self._run.position.nodes - 1 + self._run.tree.root_number)


class MainPage(Page):
    def __init__(self, session: Session, parts: WindowParts) -> None:
        super().__init__(session, parts)
        self.editor: QWidget | None = None  # made when it is first opened
        self._spare_counters: Counters | None = None  # under the picture, when a user's code takes the width
        self._shows_calls = False
        self._tabs_have_turn = False  # where there is room for only them or the counters
        run, self._settings = session.player.run, session.settings
        self.picture, tree_card = PictureView(session, run, parts), TreeCard(session, run)
        self.sentence = SentenceView(session, run, [self.picture, tree_card.view], lines=2.9)
        self.code, self.counters, self.tabs = CodeView(session), Counters(session, run), Tabs(session)
        self.timeline = TimelineView(session)
        self._code_card = Card(self.code)
        self._practice, self._practice_bar = session.practice, _practice_bar(session)
        self._node_count = _NodeCount(session)
        foot = Card(beside((self._practice_bar, 0), (self._node_count, 0), (self.timeline, 1)))

        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._left = left = stack(
            (Card(self.picture), 66), (Card(self.sentence), 0), (self._code_card, _CODE_SHARE)
        )
        numbers = _splitter("numbers", across, (self.counters, 27), (self.tabs, 73))
        right = _splitter("rows", down, (tree_card, 65), (numbers, 35))
        columns = _splitter("columns", across, (left, 31), (right, 69))
        self._source = stack()  # a column of its own, for a user's code
        self._source.setMinimumWidth(_LEAST_SOURCE)
        self._desk = desk = _splitter("source", across, (self._source, 40), (columns, 60))
        stack((desk, 1), (foot, 0), parent=self, margin=GAP)
        self._splitters = (numbers, right, columns)
        for splitter in self._splitters:
            splitter.restoreState(self._settings.layout.get(splitter.objectName(), b""))
            splitter.setChildrenCollapsible(False)
        session.practice.changed.connect(self._show_practice)
        self._show_practice()
        run.restarted.connect(self._place_code)
        session.editor_changed.connect(self._place_code)
        session.comparison_wanted.connect(self._show_comparison)
        self._place_code()

    def remember_layout(self) -> None:
        for splitter in self._splitters:
            self._settings.layout[splitter.objectName()] = bytes(splitter.saveState().data())

    def show_code(self, shown: bool) -> None:
        self._settings.show_code = shown
        self._place_code()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_code()

    def _place_code(self) -> None:
        """A user's own code gets a column of its own, whatever the setting: the editor, else the panel."""
        make_editor, is_own = self._session.editor, self._session.player.run.tree.mode.is_users_own
        is_editing = make_editor is not None
        if make_editor and not self.editor:
            self.editor = make_editor()
            self.editor.hide()
            _column_of(self._source).addWidget(self.editor, 1)
        if self.editor and self.editor.isHidden() == is_editing:
            self.editor.setVisible(is_editing)
            self._tabs_have_turn = False
            (self.editor if is_editing else self.window()).setFocus()
        is_apart = is_own and not is_editing
        home = self._source if is_apart else self._left
        if self._code_card.parent() is not home:
            _column_of(home).addWidget(self._code_card, _CODE_SHARE)
        fits_below = self._settings.show_code and self.height() >= _CODE_NEEDS and not is_editing
        self._code_card.setVisible(is_apart or fits_below)
        self._source.setVisible(is_own or is_editing)
        if self._shows_calls == self._session.player.run.tree.problem.has_rules:
            self._shows_calls = not self._shows_calls
            self._desk.setSizes([100 * share for share in ((31, 69) if self._shows_calls else (40, 60))])
        self._place_counters(is_squeezed=is_own or is_editing)

    def _place_counters(self, *, is_squeezed: bool) -> None:
        """Beside a column of code they go under the picture; on a low page they take turns with the tabs."""
        unit = self._session.appearance.sizing.unit
        is_below = is_squeezed and self.height() >= _COUNTERS_NEED * unit
        takes_turns = is_squeezed and not is_below
        if is_below and not self._spare_counters:
            self._spare_counters = Counters(self._session, self._session.player.run)
            _column_of(self._left).addWidget(self._spare_counters)
        if self._spare_counters:
            self._spare_counters.setMaximumHeight(round(_COUNTERS_BELOW * unit))
            self._spare_counters.setVisible(is_below)
        self.counters.setVisible(not is_below and not (takes_turns and self._tabs_have_turn))
        self._node_count.setVisible(takes_turns and self._tabs_have_turn)
        self.tabs.setVisible(not takes_turns or self._tabs_have_turn)
        self._left.setMinimumWidth(round(self.width() * _PICTURE_SHARE) if is_squeezed else 0)

    def next_panel(self) -> None:
        bar = self.tabs.bar
        if self.tabs.isHidden():
            self._tabs_have_turn = True
        else:
            self.tabs.show_next()
            self._tabs_have_turn = bar.currentIndex() > 0
        self._place_code()

    def _show_comparison(self) -> None:
        self.tabs.compare.all_modes.setChecked(False)
        self.tabs.bar.setCurrentIndex(TABS.index("compare"))
        self._tabs_have_turn = True
        self._place_code()

    def _show_practice(self) -> None:
        self._practice_bar.setVisible(self._practice.is_on)


def _practice_bar(session: Session) -> QWidget:
    """The score, and the answers that are no choice, for the mouse."""
    bar, practice = QWidget(), session.practice
    bar.setLayout(layout := row(ScoreView(session)))
    for text, act in (
        (tr("Backtrack"), partial(practice.answer, None)),
        (tr("Hint"), practice.hint),
        (tr("Show the answer"), practice.show_answer),
        (tr("Fresh problem"), practice.ask_for_fresh),
        (tr("Stop practising"), practice.stop),
    ):
        action = QAction(text, bar)
        action.triggered.connect(lambda _=False, act=act: act())
        layout.addWidget(button(action))
    return bar

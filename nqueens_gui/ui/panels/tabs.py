"""The card of tabs, each with its own buttons beside the tab bar."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QTabBar, QWidget

from nqueens_gui.drawing.panels.still import panels_left_out
from nqueens_gui.teaching.panels import SHARED_PANELS, TABS
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.parts import ARROWS, Card, button, make_control, row
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.panels.charts import Chart, LevelsView
from nqueens_gui.ui.panels.code import CodeView
from nqueens_gui.ui.panels.compare import CompareTab, ComparisonView
from nqueens_gui.ui.panels.solution_grid import SolutionsTab

_TIGHT = "QTabBar { font-size: 12px; } QTabBar::tab { padding: 4px 2px; }"


# Panels that take the mouse, or that count, at the desk and on stage. Their actions become buttons.
_WIDGETS: dict[str, tuple[Callable[[Session], QWidget], ...]] = {
    "code": (CodeView, CodeView),
    "compare": (CompareTab, ComparisonView),
    "levels": (LevelsView, LevelsView),
    "solutions": (SolutionsTab, SolutionsTab),
}


def panel_widget(name: str, session: Session, *, on_stage: bool = False) -> QWidget:
    return _WIDGETS[name][on_stage](session) if name in _WIDGETS else Chart(session, name)


class Tabs(Card):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._settings, self._run = session.settings, session.player.run
        self.bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.bar.setElideMode(Qt.TextElideMode.ElideRight)
        make_control(self.bar, tr("Panels"), ARROWS)
        self.pages = QStackedWidget()
        self.pages.setMinimumHeight(110)
        self._panels = [panel_widget(name, session) for name in TABS]
        for name, panel in zip(TABS, self._panels, strict=True):
            self.bar.addTab(tr(SHARED_PANELS[name].title))
            self.pages.addWidget(panel)
        # A panel's own actions become its buttons; or, where those would crowd the tabs out, a menu.
        self.buttons = {
            action: button(action, small=True) for page in self._panels for action in page.actions()
        }
        self._more = button(QAction("▾", self, toolTip=tr("More for this panel")), small=True)
        self._more.setAccessibleName(self._more.toolTip())
        self._more.clicked.connect(self._show_menu)
        self.column.addLayout(row(self.bar, None, *self.buttons.values(), self._more, spacing=4))
        self.column.addWidget(self.pages, 1)
        self.setMinimumWidth(300)
        self.bar.setCurrentIndex(TABS.index(session.settings.tab))
        self.bar.currentChanged.connect(self._show_page)
        session.appearance.changed.connect(self._show_page)
        self._run.restarted.connect(self._follow_problem)
        self._follow_problem()

    @property
    def compare(self) -> CompareTab:
        return next(panel for panel in self._panels if isinstance(panel, CompareTab))

    @property
    def solutions(self) -> SolutionsTab:
        return next(panel for panel in self._panels if isinstance(panel, SolutionsTab))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_page()

    def show_next(self) -> None:
        shown = [index for index in range(len(TABS)) if self.bar.isTabVisible(index)]
        self.bar.setCurrentIndex(
            next((index for index in shown if index > self.bar.currentIndex()), shown[0])
        )

    def _follow_problem(self) -> None:
        chosen = TABS.index(self._settings.tab)
        for index, name in enumerate(TABS):
            is_shown = name not in panels_left_out(self._run.tree.problem)
            if is_shown != self.bar.isTabVisible(index):
                self.bar.setTabVisible(index, is_shown)
        if self.bar.isTabVisible(chosen):
            self.bar.setCurrentIndex(chosen)
        self._show_page()

    def _show_page(self) -> None:
        if self._run.tree.problem.has_rules:  # calls have only one tab, which is no choice to remember
            self._settings.tab = TABS[self.bar.currentIndex()]
        self.pages.setCurrentIndex(self.bar.currentIndex())
        actions = [each for each in self._panels[self.bar.currentIndex()].actions() if each.isVisible()]
        needed = sum(self.buttons[action].sizeHint().width() + 4 for action in actions)
        self.bar.setStyleSheet("")
        room = self.width() - 24
        fit = self.bar.sizeHint().width() + needed <= room
        for action, made in self.buttons.items():
            made.setVisible(fit and action in actions)
        self._more.setVisible(bool(actions) and not fit)
        # Whichever tab is open, so that they do not shift.
        if self.bar.sizeHint().width() + self._more.sizeHint().width() > room:
            self.bar.setStyleSheet(_TIGHT)

    def _show_menu(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self._panels[self.bar.currentIndex()].actions())
        menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

"""The built-in lessons, offered where the tree is yet to grow."""

from functools import partial
from html import escape

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel, QMenu, QVBoxLayout, QWidget

from nqueens_gui.search.modes import Mode
from nqueens_gui.teaching.lessons.reading import BUILT_IN, built_in_titles
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.lessons.document import Document

_ALL = "all"


class LessonLinks(QLabel):
    """The first lesson, and a list of them all. It is for the mouse: the keyboard has the Lesson menu."""

    def __init__(self, tree_view: QWidget, session: Session, document: Document) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText)
        self._session, self._document, self._titles = session, document, built_in_titles()
        self.setObjectName("lesson_links")
        self.setAccessibleName(tr("Built-in lessons"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.linkActivated.connect(self._follow)
        column = QVBoxLayout(tree_view)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        column.addWidget(self, 0, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
        session.appearance.changed.connect(self._restyle)
        session.player.run.moved.connect(self._show_at_root)
        session.practice.changed.connect(self._show_at_root)
        self._restyle()
        self._show_at_root()

    def _follow(self, link: str) -> None:
        if link != _ALL:
            self._document.open(link)
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, title in self._titles.items():
            menu.addAction(title).triggered.connect(partial(self._document.open, name))
        size = menu.sizeHint()
        menu.popup(self.mapToGlobal(QPoint(self.width() - size.width(), -size.height())))

    def _restyle(self) -> None:
        theme = self._session.appearance.theme
        links = (
            f'<a href="{name}" style="color: {theme.accent}">{escape(title)}</a>'
            for name, title in ((BUILT_IN[0], self._titles[BUILT_IN[0]]), (_ALL, tr("All lessons…")))
        )
        line = escape(tr("Take a lesson: {lessons}")).format(lessons=" · ".join(links))
        self.setText(f'<span style="color: {theme.muted}">{line}</span>')

    def _show_at_root(self) -> None:
        run = self._session.player.run
        is_wanted = isinstance(run.tree.mode, Mode) and not (
            run.position.path or self._session.practice.is_on
        )
        if is_wanted == self.isHidden():
            self.setVisible(is_wanted)

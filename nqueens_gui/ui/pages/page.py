"""What every page shares."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from nqueens_gui.ui.common.parts import row
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.problem.part import WindowParts
from nqueens_gui.ui.tree.view import TreeView

GAP = 6


class Page(QWidget):
    def __init__(self, session: Session, parts: WindowParts) -> None:
        super().__init__()
        self._session, self._parts = session, parts

    @property
    def trees(self) -> list[TreeView]:
        return self.findChildren(TreeView)


def stack(*parts: tuple[QWidget, int], parent: QWidget | None = None, margin: int = 0) -> QWidget:
    holder = parent or QWidget()
    column = QVBoxLayout(holder)
    column.setContentsMargins(margin, margin, margin, margin)
    column.setSpacing(GAP)
    for widget, stretch in parts:
        column.addWidget(widget, stretch)
    return holder


def beside(*parts: tuple[QWidget, int]) -> QWidget:
    holder = QWidget()
    holder.setLayout(across := row(spacing=GAP))
    for widget, stretch in parts:
        across.addWidget(widget, stretch)
    return holder

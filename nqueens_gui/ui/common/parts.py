"""Small building blocks that the panels share."""

from collections.abc import Iterable
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from nqueens_gui.drawing.fonts import text_width

Widget = TypeVar("Widget", bound=QWidget)
Key = Qt.Key
ARROWS = (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down)
RANGE_KEYS = (*ARROWS, Key.Key_Home, Key.Key_End, Key.Key_PageUp, Key.Key_PageDown)
CHOOSE_KEYS = (Key.Key_Return, Key.Key_Enter, Key.Key_Space)


def key_name(keys: str) -> str:
    """As this keyboard has it: Ctrl+Z is ⌘Z on macOS."""
    return QKeySequence.fromString(keys).toString(QKeySequence.SequenceFormat.NativeText)


class _KeyKeeper(QObject):
    def __init__(self, widget: QWidget, keys: Iterable[Key]) -> None:
        super().__init__(widget)
        self._keys = frozenset(keys)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        is_kept = event.key() in self._keys and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if is_kept:
            event.accept()
        return is_kept


def named(widget: Widget, name: str) -> Widget:
    """For screen readers."""
    widget.setAccessibleName(name)
    return widget


def make_control(widget: QWidget, name: str, keys: Iterable[Key] = ()) -> None:
    """Only Tab gives it the focus, so a click leaves the window's keys working; then it keeps `keys`."""
    widget.setAccessibleName(name)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.installEventFilter(_KeyKeeper(widget, keys))


class _Button(QToolButton):
    def sizeHint(self) -> QSize:
        """With room for the bold of its checked state, so that checking it shifts nothing."""
        hint, size = super().sizeHint(), self.font().pixelSize()
        if self.isCheckable():
            hint.setWidth(round(text_width(self.text().replace("&", ""), size, True) + 1.3 * size))
        return hint

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


def button(action: QAction, *, small: bool = False) -> QToolButton:
    made = _Button()
    made.setDefaultAction(action)
    made.setProperty("small", small)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    make_control(made, action.text().replace("&", ""), [Key.Key_Space])
    return made


def label(text: str, kind: str = "") -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    made.setObjectName(kind)
    return made


def row(*items: QWidget | None, spacing: int = 6) -> QHBoxLayout:
    """None is a stretch."""
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch()
        else:
            layout.addWidget(item)
    return layout


def as_tooltip(text: str) -> str:
    """Rich text, because only that wraps."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>"


class DropDown(QComboBox):
    """Paints its own arrow, since a style sheet can only take one from a file."""

    def __init__(self) -> None:
        super().__init__(maxVisibleItems=16)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.drawText(
                self.rect().adjusted(0, 0, -7, 0),
                Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
                "▾",
            )


class Card(QFrame):
    def __init__(self, content: QWidget | None = None) -> None:
        super().__init__()
        self.setObjectName("card")
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(8, 4, 8, 4)
        self.column.setSpacing(2)
        if content:
            self.column.addWidget(content)

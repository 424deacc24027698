"""Whether the stage is in view, and what is on it."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QObject, Signal

from nqueens_gui.teaching.panels import PANELS, USUAL_PANELS


class Stage(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_full_screen = False  # the presentation
        self.is_wanted = False  # even in a window, as by a lesson
        self.show: tuple[str, ...] = USUAL_PANELS
        self.caption = self.number = ""  # of a lesson's scene

    @property
    def is_on(self) -> bool:
        return self.is_full_screen or self.is_wanted

    def set(
        self,
        show: Sequence[str] = USUAL_PANELS,
        caption: str = "",
        *,
        is_wanted: bool = False,
        number: str = "",
    ) -> None:
        self.number = number
        self.show, self.caption, self.is_wanted = tuple(show), caption, is_wanted
        self.changed.emit()

    def set_caption(self, caption: str) -> None:
        self.caption = caption
        self.changed.emit()

    def set_full_screen(self, is_full_screen: bool) -> None:
        self.is_full_screen = is_full_screen
        self.changed.emit()

    def next_panel(self, left_out: Collection[str]) -> None:
        """The picture stays, and the others take turns beside it."""
        picture, *others = (name for name in PANELS if name not in left_out)
        turn = others.index(self.show[-1]) + 1 if self.show[-1] in others else 0
        self.show = picture, others[turn % len(others)]
        self.changed.emit()

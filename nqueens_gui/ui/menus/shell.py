"""What the menus need of the window."""

from typing import Protocol

from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.dialogs.exports import Exports
from nqueens_gui.ui.lessons.lessons import Lessons
from nqueens_gui.ui.pages.main import MainPage
from nqueens_gui.ui.pages.page import Page
from nqueens_gui.ui.problem.files import InstanceFiles
from nqueens_gui.ui.problem.opening import Opener
from nqueens_gui.ui.problem.part import MenuItems, WindowParts


class Shell(Protocol):
    session: Session
    main_page: MainPage
    page: Page
    instances: InstanceFiles
    opener: Opener
    parts: WindowParts
    lessons: Lessons

    @property
    def presenting(self) -> bool: ...
    @property
    def exports(self) -> Exports: ...
    def close(self) -> bool: ...
    def cancel(self) -> None: ...
    def choose_language(self, choice: str) -> None: ...
    def ask_node(self) -> None: ...
    def ask_worksheets(self) -> None: ...
    def edit_instance(self) -> None: ...
    def show_help(self) -> None: ...
    def show_about(self) -> None: ...
    def toggle_presenting(self) -> None: ...


def additions(window: Shell, menu: str) -> MenuItems:
    return [item for part in window.parts for item in part.additions(menu)]

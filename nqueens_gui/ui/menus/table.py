"""All the menus, in order."""

from nqueens_gui.ui.common.menu_items import Menu
from nqueens_gui.ui.menus.file import edit_menu, file_menu
from nqueens_gui.ui.menus.search import problem_menu, search_menu
from nqueens_gui.ui.menus.shell import Shell
from nqueens_gui.ui.menus.teaching import lesson_menu, practice_menu
from nqueens_gui.ui.menus.view import help_menu, view_menu


def menus(window: Shell) -> list[Menu]:
    return [
        file_menu(window),
        edit_menu(window),
        search_menu(window),
        problem_menu(window),
        practice_menu(window),
        lesson_menu(window),
        *(menu for part in window.parts for menu in part.menus()),
        view_menu(window),
        help_menu(window),
    ]

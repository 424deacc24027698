"""All the menus, in order."""

from nqueens_gui.problems.queens.ui.programs.menu import your_code
from nqueens_gui.ui.common.menu_items import Menu
from nqueens_gui.ui.menus.file import edit_menu, file_menu
from nqueens_gui.ui.menus.search import board_menu, search_menu
from nqueens_gui.ui.menus.shell import Shell
from nqueens_gui.ui.menus.teaching import lesson_menu, practice_menu
from nqueens_gui.ui.menus.view import help_menu, view_menu


def menus(window: Shell) -> list[Menu]:
    return [
        file_menu(window),
        edit_menu(window),
        search_menu(window),
        board_menu(window),
        practice_menu(window),
        lesson_menu(window),
        your_code(window.session, window.programs, window.rules),
        view_menu(window),
        help_menu(window),
    ]

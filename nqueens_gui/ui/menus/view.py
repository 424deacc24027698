"""The View and Help menus."""

from functools import partial

from PySide6.QtGui import QKeySequence

from nqueens_gui.drawing.panels.still import panels_left_out
from nqueens_gui.text.language import LANGUAGES
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.menu_items import Action, Menu
from nqueens_gui.ui.common.settings import THEMES
from nqueens_gui.ui.menus.shell import Shell, additions
from nqueens_gui.ui.tree.camera import Steering
from nqueens_gui.ui.tree.view import ZOOM_STEP


def full_screen_keys() -> tuple[str, ...]:
    """F11, and the platform's own key, since macOS takes F11 for itself."""
    own = (key.toString() for key in QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen))
    return tuple(dict.fromkeys(("F11", *own)))


def view_menu(window: Shell) -> Menu:
    session, settings = window.session, window.session.settings

    def steer(steering: Steering) -> None:
        for tree in window.page.trees:
            tree.camera.steer(steering)

    def zoom(factor: float) -> None:
        for tree in window.page.trees:
            tree.zoom(factor)

    def next_panel() -> None:
        if session.stage.is_on:
            session.stage.next_panel(panels_left_out(session.player.tree.problem))
        else:
            window.main_page.next_panel()

    def is_theme(name: str) -> bool:
        return settings.theme == name

    def is_language(choice: str) -> bool:
        return settings.language == choice

    def toggle_motion() -> None:
        settings.reduce_motion = not settings.reduce_motion

    languages = {"system": tr("Follow the &system")} | {code: each.name for code, each in LANGUAGES.items()}
    themes = zip(THEMES, (tr("Follow the &system"), tr("&Light"), tr("&Dark")), strict=True)
    return Menu(
        tr("&View"),
        [
            Action(
                "pair",
                tr("&Side by side"),
                session.toggle_pair,
                ("Ctrl+B",),
                checked=lambda: session.player.paired,
            ),
            Action(
                "present",
                tr("&Presentation"),
                window.toggle_presenting,
                full_screen_keys(),
                checked=lambda: window.presenting,
            ),
            None,
            Action("follow", tr("F&ollow the present node"), partial(steer, Steering.FOLLOW), ("L",)),
            Action("fit", tr("&Fit the tree"), partial(steer, Steering.FIT), ("F",)),
            Action("zoom_in", tr("Zoom &in"), partial(zoom, ZOOM_STEP), ("Ctrl++", "Ctrl+="), repeats=True),
            Action("zoom_out", tr("Zoom o&ut"), partial(zoom, 1 / ZOOM_STEP), ("Ctrl+-",), repeats=True),
            None,
            Action(
                "next_tab",
                tr("&Next panel"),
                next_panel,
                ("T",),
            ),
            Action(
                "code",
                tr("&Code"),
                lambda: window.main_page.show_code(not settings.show_code),
                checked=lambda: settings.show_code,
            ),
            Menu(
                tr("&Theme"),
                [
                    Action(
                        f"theme_{name}",
                        text,
                        partial(session.appearance.choose, name),
                        checked=partial(is_theme, name),
                    )
                    for name, text in themes
                ],
            ),
            Menu(
                tr("&Language"),
                [
                    Action(
                        f"language_{choice}",
                        text,
                        partial(window.choose_language, choice),
                        checked=partial(is_language, choice),
                    )
                    for choice, text in languages.items()
                ],
            ),
            Action(
                "reduce_motion", tr("&Reduce motion"), toggle_motion, checked=lambda: settings.reduce_motion
            ),
        ],
    )


def help_menu(window: Shell) -> Menu:
    return Menu(
        tr("&Help"),
        [
            Action(
                "help",
                tr("&Keys and words"),
                window.show_help,
                ("F1",),
            ),
            *additions(window, "help"),
            Action("about", tr("&About"), window.show_about),
        ],
    )

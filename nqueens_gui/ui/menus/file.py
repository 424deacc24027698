"""The File and Edit menus."""

from functools import partial

from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.menu_items import Action, Menu
from nqueens_gui.ui.menus.shell import Shell


def file_menu(window: Shell) -> Menu:
    exports = window.exports
    pictures = (
        ("tree", tr("&Tree")),
        ("board", tr("P&icture")),
        ("compare", tr("&Comparison")),
    )
    return Menu(
        tr("&File"),
        [
            Action("open", tr("&Open…"), window.opener.ask, ("Ctrl+O",)),
            Action("open_program", tr("Open a &program…"), window.opener.programs.ask, ("Ctrl+Shift+O",)),
            Menu(
                tr("&Export"),
                [
                    *(
                        Action(
                            f"export_{what}",
                            f"{text}…",
                            partial(exports.ask_figure, what),
                            ("Ctrl+E",) * (what == "tree"),
                        )
                        for what, text in (
                            *pictures,
                            ("animation", tr("&Animation")),
                            ("code", tr("&Python code")),
                        )
                    ),
                    Action(
                        "export_animation_from",
                        tr("Animation &from a node…"),
                        exports.ask_animation_start,
                    ),
                    None,
                    Action(
                        "save_trace",
                        tr("Trace &so far as CSV…"),
                        partial(exports.ask_trace, whole=False),
                    ),
                    Action(
                        "save_whole_trace",
                        tr("&Whole trace as CSV…"),
                        partial(exports.ask_trace, whole=True),
                    ),
                    Action("save_compare", tr("Comparison as CS&V…"), exports.ask_comparison),
                ],
            ),
            Menu(
                tr("&Copy as image"),
                [
                    Action(f"copy_{what}", text, partial(exports.copy, what), ("Ctrl+C",) * (what == "tree"))
                    for what, text in pictures
                ],
            ),
            Action("worksheets", tr("Make &worksheets…"), window.ask_worksheets),
            None,
            Action("quit", tr("&Quit"), window.close, ("Ctrl+Q",)),
        ],
    )


def edit_menu(window: Shell) -> Menu:
    history = window.session.history
    # Between them these are every platform's own, as Qt reads Ctrl as Command on macOS.
    undo_keys, redo_keys = ("Ctrl+Z",), ("Ctrl+Shift+Z", "Ctrl+Y")
    return Menu(
        tr("&Edit"),
        [
            Action("undo", tr("&Undo"), history.undo, undo_keys, enabled=history.canUndo, repeats=True),
            Action("redo", tr("&Redo"), history.redo, redo_keys, enabled=history.canRedo, repeats=True),
            None,
            Action("copy_text", tr("&Copy as text"), window.instances.copy),
            Action("paste", tr("&Paste"), window.opener.paste, ("Ctrl+V",)),
        ],
    )

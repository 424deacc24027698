"""The menu entries for programs and rules."""

from functools import partial

from nqueens_gui.problems.queens.ui.programs import showing
from nqueens_gui.problems.queens.ui.programs.programs import Programs
from nqueens_gui.problems.queens.ui.programs.rules import Rules
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.menu_items import Action, Menu
from nqueens_gui.ui.common.session import Session


def open_program(programs: Programs) -> Action:
    return Action("open_program", tr("Open a &program…"), programs.ask, ("Ctrl+Shift+O",))


def your_code(session: Session, programs: Programs, rules: Rules) -> Menu:
    def is_editing() -> bool:
        return rules.is_editing

    def is_in_view() -> bool:
        return showing.tree_in_view(session) is not None

    is_open = programs.is_open
    to_fault, has_fault = partial(showing.go_to_fault, session), partial(showing.has_fault, session)
    return Menu(
        tr("Your &code"),
        [
            Action("check_program", tr("Check a &program…"), programs.ask),
            Action("check_again", tr("Check it &again"), programs.check_again, ("F5",), enabled=is_open),
            Action(
                "hints", tr("&Hints"), programs.toggle_hints, checked=programs.shows_hints, enabled=is_open
            ),
            Action("output", tr("Its o&utput…"), programs.show_output, enabled=is_open),
            None,
            Action("rule", tr("&Write a rule"), rules.toggle_editor, ("Ctrl+R",), checked=is_editing),
            Action(
                "run_rule", tr("&Run the rule"), rules.run, ("Ctrl+Return", "Ctrl+Enter"), enabled=is_editing
            ),
            Action("open_rule", tr("&Open a rule…"), rules.ask_to_open),
            Action("save_rule", tr("&Save the rule as…"), rules.ask_to_save, enabled=is_editing),
            None,
            Action("fault", tr("&Go to the fault"), to_fault, ("G",), enabled=has_fault),
            Action("close_own", tr("&Close the program or rule"), programs.close, enabled=is_in_view),
        ],
    )

"""The Practice and Lesson menus."""

from functools import partial

from nqueens_gui.playback import moves
from nqueens_gui.teaching.lessons.reading import built_in_titles
from nqueens_gui.teaching.practice import tutor_of
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.menu_items import Action, Menu
from nqueens_gui.ui.lessons.presenter import BACK, ON
from nqueens_gui.ui.menus.search import step_or_answer
from nqueens_gui.ui.menus.shell import Shell


def practice_menu(window: Shell) -> Menu:
    practice = window.session.practice

    def is_on() -> bool:
        return practice.is_on

    def toggle() -> None:
        window.session.say(None)  # a notice would stand in the question's place
        (practice.stop if practice.is_on else practice.start)()

    return Menu(
        tr("&Practice"),
        [
            Action("practice", tr("&Give the next step yourself"), toggle, ("P",), checked=is_on),
            None,
            Action(
                "answer_backtrack",
                tr("&Backtrack"),
                partial(practice.answer, None),
                ("Backspace",),
                enabled=is_on,
            ),
            Action(
                "hint",
                tr(tutor_of(window.session.player.tree.problem).hint),
                practice.hint,
                ("H",),
                enabled=is_on,
            ),
            Action("fresh", tr("&Fresh problem"), practice.ask_for_fresh, ("B",), enabled=is_on),
        ],
    )


def lesson_menu(window: Shell) -> Menu:
    session, lessons = window.session, window.lessons
    document, presenter, has_scenes = lessons.document, lessons.presenter, lessons.has_scenes

    def go_on() -> None:
        presenter.press(ON) if presenter.is_on else step_or_answer(session)

    def go_back() -> None:
        presenter.press(BACK) if presenter.is_on else session.move(moves.StepBack())

    return Menu(
        tr("&Lesson"),
        [
            *(
                Action(f"lesson_{name}", title, partial(document.open, name))
                for name, title in built_in_titles().items()
            ),
            None,
            Action(
                "give_lesson",
                tr("&Give the lesson"),
                lessons.toggle_giving,
                checked=lambda: presenter.is_on,
                enabled=has_scenes,
            ),
            Action("page_down", tr("Go &on, or step"), go_on, ("PgDown",), repeats=True),
            Action("page_up", tr("Go &back"), go_back, ("PgUp",), repeats=True),
            None,
            Action("add_scene", tr("&Add this view as a scene"), lessons.record, ("Ctrl+K",)),
            Action(
                "walk_scene",
                tr("Let the last scene step on to &here"),
                lessons.record_walk,
                ("Ctrl+Shift+K",),
                enabled=has_scenes,
            ),
            Action("scenes", tr("S&cenes…"), lessons.show_list, enabled=has_scenes),
            Action("save_lesson", tr("&Save"), document.save, ("Ctrl+S",), enabled=has_scenes),
            Action("save_lesson_as", tr("Sa&ve as…"), document.save_as, enabled=has_scenes),
            Action("export_slides", tr("&Export slides…"), lessons.ask_slides, enabled=has_scenes),
            Action("close_lesson", tr("C&lose"), document.close, enabled=has_scenes),
        ],
    )

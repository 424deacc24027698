"""The window by keyboard and by screen reader, and on small screens."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QToolButton, QWidget

from nqueens_gui.drawing.theme import DARK, LIGHT
from tests.driver import COUNTERS


def tab_stops(app):
    stops = []
    while app.press("Tab") or QApplication.focusWidget() not in stops:
        stops.append(QApplication.focusWidget())
    return stops


def test_tab_goes_through_the_controls_from_the_left_and_then_the_panels(open_window):
    names = [stop.accessibleName() for stop in tab_stops(open_window())]
    assert names[:6] == ["Reset", "Back", "Play or pause", "Step", "Next solution", "Speed"]
    panels = ["Mirror", "Board", "Search tree", "Panels", "All modes", "Timeline"]
    assert [name for name in names if name in panels] == panels


@pytest.mark.parametrize("keys", [[], ["T", "T"], ["Ctrl+B"], ["F11"]])
def test_every_control_is_reached_by_tab_has_a_name_and_shows_its_focus(open_window, keys):
    app = open_window()
    app.press(*keys)
    app.rest()
    stops = tab_stops(app)
    focusable = {
        widget
        for widget in app.window.centralWidget().findChildren(QWidget)
        if widget.isVisible() and widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    }
    assert set(stops) == focusable
    for stop in stops:
        assert stop.accessibleName()
        app.window.setFocus()
        plain = stop.grab().toImage()
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        assert stop.grab().toImage() != plain, stop.accessibleName()


def test_every_button_of_the_controls_is_in_a_menu_with_a_key(open_window):
    app = open_window()
    listed = {action for menu in app.window.menuBar().findChildren(QMenu) for action in menu.actions()}
    for button in app.window.controls.buttons.values():
        assert button.defaultAction() in listed and button.defaultAction().shortcuts()
    keys = [key.toString() for action in listed for key in action.shortcuts()]
    assert len(keys) == len(set(keys))


def test_the_board_and_tree_tell_screen_readers_the_sentence(open_window):
    app = open_window()
    app.press("Right", "Right", "Right")
    assert app.main_page.picture.accessibleDescription() == app.tree.accessibleDescription()
    assert app.sentence.startswith("[2,2] is attacked by [1,1] along a diagonal.")
    assert all(app.main_page.findChild(QLabel, name).toolTip() for name in COUNTERS)


@pytest.mark.parametrize("size", [(1280, 690), (960, 510), (1920, 1050)])
@pytest.mark.parametrize("keys", [[], ["Ctrl+B"]])
def test_the_window_fits_the_screen_and_no_button_is_cut_off(open_window, size, keys):
    app = open_window(32, "permutations", size=size)
    app.press(*keys)
    assert app.window.size().toTuple() == size
    for button in app.window.findChildren(QToolButton):
        if button.isVisible():
            assert button.visibleRegion().boundingRect() == button.rect(), button.text()
            assert app.window.rect().contains(QRect(button.mapTo(app.window, QPoint()), button.size()))


def test_choosing_a_theme_repaints_the_window(open_window):
    app = open_window()
    for name, theme in (("dark", DARK), ("system", LIGHT)):
        app.choose(f"theme_{name}")
        assert app.tree.grab().toImage().pixelColor(2, 2).name() == theme.card

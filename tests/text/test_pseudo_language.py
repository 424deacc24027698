"""In a language whose every message is respelt in other letters, an English word is one that escaped."""

import gettext
import re
import string
from contextlib import suppress

import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialogButtonBox,
    QLabel,
    QMenu,
    QTabBar,
    QTextBrowser,
    QWidget,
)

from nqueens_gui.cli.main import all_commands, run
from nqueens_gui.drawing.canvas import Canvas
from nqueens_gui.export.files import FORMATS
from nqueens_gui.problems import registry
from nqueens_gui.problems.queens.problem import QUEENS_MODES
from nqueens_gui.text import language as languages

RESPELT = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x430, 0x430 + 26))) * 2)
FIELD = re.compile(r"(\{[^}]*\}|%\(\w+\)[sr]|%[sr])")
NAMES = "|".join([*QUEENS_MODES, *registry.kinds(), *all_commands(), *FORMATS])
# What is the same in every language: names, flags with their values, keys, and file names.
SAME = re.compile(
    r"nqueens-gui|Polski|English|--?[a-z-]+|\{[a-z,]+\}|'[^']*'|\b[A-Z][A-Z_,]+\b|\S+\.(py|svg|pdf|csv)\b"
    r"|\b(Ctrl|Shift|Space|Left|Right|Up|Down|Home|End|Esc|PgUp|PgDown|Backspace)\b"
    rf"|\b({NAMES}|slides|pruning|reducing|method|ordering|constraints|bounds|solve|Alt|Return|Enter)\b"
)


class Respelling(gettext.NullTranslations):
    def gettext(self, message):
        parts = FIELD.split(message)
        return "".join(part if index % 2 else part.translate(RESPELT) for index, part in enumerate(parts))

    def ngettext(self, one, many, number):
        return self.gettext(many)


@pytest.fixture(autouse=True)
def pseudo_language(monkeypatch):
    monkeypatch.setattr(gettext, "GNUTranslations", lambda _: Respelling())
    monkeypatch.setattr(QTranslator, "load", lambda *_: False)
    languages.set_language("pl")


def escaped(texts):
    return {text for text in texts if re.search("[A-Za-z]{3}", SAME.sub("", text))}


@pytest.fixture
def painted(monkeypatch):
    """Every text that is drawn, but for source code."""
    texts = set()
    for name, place in (("text", 2), ("wrapped", 1), ("caption", 2)):
        draw = getattr(Canvas, name)

        def noted(canvas, *arguments, draw=draw, place=place, **options):
            if not options.get("mono"):
                texts.add(arguments[place])
            return draw(canvas, *arguments, **options)

        monkeypatch.setattr(Canvas, name, noted)
    return texts


def words_in(window):
    for widget in window.findChildren(QWidget):
        if not widget.objectName().startswith(("qt_", "Scroll")):
            yield from (widget.accessibleName(), re.sub("<[^>]*>", "", widget.toolTip()))
            if getattr(widget, "panel", "") not in ("code", "functions"):  # which tell source code
                yield widget.accessibleDescription()
        if isinstance(widget, QLabel | QAbstractButton) and not isinstance(
            widget.parent(), QDialogButtonBox | QTabBar
        ):
            yield re.sub("<[^>]*>", "", widget.text())
        if isinstance(widget, QTabBar | QComboBox):
            yield from map(getattr(widget, "tabText", None) or widget.itemText, range(widget.count()))
        if isinstance(widget, QMenu):
            yield widget.title()
        if isinstance(widget, QTextBrowser):
            yield from widget.toPlainText().splitlines()
    for action in window.findChildren(QAction):
        yield from (action.text().replace("&", ""), action.toolTip())
    yield window.windowTitle()


@pytest.mark.parametrize(
    ("mode", "shape"), [("naive", {}), ("pruned", {"mirror": True}), ("fewest", {"blocked": [(1, 1)]})]
)
def test_no_word_of_the_window_escapes(open_window, painted, mode, shape):
    app, seen = open_window(5, mode, **shape), set()
    tour = "S Right Shift+Right Right N T Right T T End T Home P 5 Backspace Right P "
    tour += "F11 N T T T T T T Ctrl+B F11 Ctrl+B F1"
    for key in tour.split():
        app.press(key)
        app.rest()
        app.window.grab()
        seen.update(words_in(app.window))
    assert len(seen) > 100 and len(painted) > 50
    assert escaped(seen | painted) == set()


@pytest.mark.parametrize(
    "words",
    [
        "--help", *(f"{command} --help" for command in all_commands()), "count -n 4", "trace -n 4 --first",
        "compare -n 4 --time", "solutions -n 2", "explain 61 -n 4", "explain 7 -n 4", "explain 99999 -n 4",
        "count -n 99", "count --fix 1,1 --fix 2,2", "count --format xml", "count -n", "export tree", "cuont",
        "count --board absent.txt", "export tree -o absent/a.svg", "export tree -o a.jpg",
        "export tree -n 4 -o a.svg", "export compare -n 4 -o a.svg", "export animation -n 2 -o a.pdf",
    ],
)  # fmt: skip
def test_no_word_of_a_command_or_figure_escapes(qapp, painted, capsys, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "1000")  # or argparse may break a name at its hyphen
    with suppress(SystemExit):
        run([*words.split(), "--language", "pl"])
    said = {*"".join(capsys.readouterr()).splitlines(), *painted}
    assert said and escaped(re.sub(r"\.(svg|pdf|png|dot)", "", line) for line in said) == set()

"""What a start loads before and after its first paint, and the keys that come in between."""

import re
import subprocess
import sys

from tests.screen import GIVE_UP, quit_by_key, wait_for_title, window_of, xdotool, xvfb

# Prints the loaded modules at the first paint, and again when the panels are painted.
LISTING = """
import os, sys
from PySide6.QtCore import QTimer
from nqueens_gui.cli.main import main
from nqueens_gui.ui import window

def paint(self, event, paint=window.Window.paintEvent):
    paint(self, event)
    print(*sys.modules, flush=True)
    if self.centralWidget():
        QTimer.singleShot(0, lambda: os._exit(0))

window.Window.paintEvent, window._LONGEST_EMPTY_MS = paint, 10**6
main()
"""
# The window stays empty until the file that TYPED names exists, while Qt's events go on.
HELD_EMPTY = """
import os
from PySide6.QtCore import QTimer
from nqueens_gui.cli.main import main
from nqueens_gui.ui import window

def show(self, show=window.Window.show):
    show(self)
    timer = QTimer(self, interval=10)
    timer.timeout.connect(lambda: os.path.exists(os.environ["TYPED"]) and self.painting.emit())
    timer.start()

window.Window.show, window.Window.paintEvent, window._LONGEST_EMPTY_MS = show, lambda *_: None, 10**6
main()
"""
OF_THE_EMPTY_WINDOW = {"launch", "diagnosis", "window", "session", "settings", "practice", "work"}
ON_FIRST_USE = (
    r"numba|numpy|PIL|ctypes|multiprocessing|nqueens_gui\.("
    r"calls|checker\.(reading|recording|findings|programs|rules|ui\.editor)|programs\.(running|child)"
    r"|export\.(?!files)\w+|ui\.(worksheets|go_to|editor)|cli\.(commands|exporting)"
    r"|problems\.(?!queens)\w+\.(picture|wording|teaching|window))"
)


def test_a_start_loads_only_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    command = [sys.executable, "-c", LISTING, "-n", "4"]
    lines = subprocess.check_output(command, text=True, timeout=GIVE_UP).splitlines()
    empty, filled = lines[0].split(), lines[-1].split()
    assert {name.split(".")[2] for name in empty if name.startswith("nqueens_gui.ui.")} == OF_THE_EMPTY_WINDOW
    assert not [name for name in empty if name.startswith("nqueens_gui.checker") or "worksheets" in name]
    assert "nqueens_gui.ui.pages" in filled
    assert not [name for name in filled if re.match(rf"({ON_FIRST_USE})\b", name)]


def test_a_start_reads_no_source_of_the_modules_that_it_loads(tmp_path, monkeypatch):
    """PySide6 would read each, to see whether it asks for a `__feature__`."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    listing = LISTING.replace("print(*sys.modules", "print(*__import__('linecache').cache")
    read = subprocess.check_output([sys.executable, "-c", listing], text=True, timeout=GIVE_UP).splitlines()
    assert read[0] == read[-1]


def test_keys_typed_into_the_empty_window_act_once_it_is_filled(tmp_path):
    with xvfb() as screen:
        screen |= {"XDG_CONFIG_HOME": str(tmp_path), "TYPED": str(tmp_path / "typed")}
        with window_of([sys.executable, "-c", HELD_EMPTY], screen) as app:
            xdotool(screen, "key", "bracketright", "bracketright")
            (tmp_path / "typed").touch()
            wait_for_title(screen, "^6×6")
            assert quit_by_key(app, screen) == (0, "")

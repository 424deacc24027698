"""The installed command as a process: real keys, signals, pipes and broken surroundings."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from nqueens_gui import __version__
from nqueens_gui.ui.diagnosis import missing_library
from nqueens_gui.ui.settings import Settings
from tests.driver import size_in
from tests.screen import GIVE_UP, quit_by_key, wait_for_title, window_of, xdotool, xvfb
from tests.systems import windows_lacks

COMMAND = str(Path(sys.executable).with_name("nqueens-gui"))
ROOT = Path(__file__).parents[2]


@pytest.fixture
def screen(settings_file):
    with xvfb() as environment:
        yield environment


def finished(*words, **variables):
    environment = {key: value for key, value in (os.environ | variables).items() if value is not None}
    return subprocess.run(words, env=environment, capture_output=True, text=True, timeout=GIVE_UP)


def test_real_keys_play_flip_and_resize_and_the_choices_are_saved(screen):
    with window_of([COMMAND], screen) as app:
        wait_for_title(screen, "^4×4, Pruned")
        xdotool(screen, "key", "n", "m")
        wait_for_title(screen, "^4×4, Naive")
        xdotool(screen, "key", "bracketright", *["plus"] * 16, "space")
        wait_for_title(screen, "^5×5, Naive, finished")
        assert quit_by_key(app, screen) == (0, "")
    saved = Settings.load()
    assert (size_in(saved), saved.mode.name, saved.speed) == (5, "naive", float("inf"))


def test_closing_while_it_plays_and_counts_exits_cleanly(screen):
    with window_of([COMMAND, "-n", "18", "--play", "--speed", "max"], screen) as app:
        assert quit_by_key(app, screen) == (0, "")


def test_ctrl_c_closes_the_window_with_130(screen):
    with window_of([COMMAND, "-n", "18", "--play", "--speed", "max"], screen) as app:
        app.send_signal(signal.SIGINT)
        assert (app.communicate(timeout=GIVE_UP)[1], app.returncode) == ("", 130)


def test_two_copies_run_at_once_and_the_last_to_close_is_remembered(screen):
    with window_of([COMMAND, "-n", "6"], screen) as first:
        with window_of([COMMAND, "-n", "7"], screen) as second:
            assert quit_by_key(second, screen) == (0, "")
        xdotool(screen, "windowfocus", "--sync", first.window)
        assert quit_by_key(first, screen) == (0, "")
    assert size_in(Settings.load()) == 6


def test_a_home_that_cannot_be_written_still_works_and_says_what_was_lost(screen, tmp_path):
    (tmp_path / "file").touch()  # nothing can be made below a file, not even by root
    home = str(tmp_path / "file" / "home")
    screen |= {"HOME": home, "XDG_CONFIG_HOME": home, "XDG_CACHE_HOME": home}
    with window_of([COMMAND, "--play", "--speed", "max"], screen) as app:
        wait_for_title(screen, "finished")
        status, errors = quit_by_key(app, screen)
    assert status == 0 and "The settings were not saved" in errors and "Traceback" not in errors


@windows_lacks("DISPLAY")
@pytest.mark.parametrize(
    ("display", "cause"), [(None, "There is no display"), (":4321", "Cannot connect to the display ':4321'")]
)
def test_without_a_display_the_window_names_the_cause(display, cause):
    result = finished(COMMAND, DISPLAY=display, WAYLAND_DISPLAY=None, QT_QPA_PLATFORM=None)
    assert result.returncode == 1 and result.stderr.startswith(f"nqueens-gui: {cause}")


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libEGL.so.1", "libegl1"),
        ("libxcb-icccm.so.4", "libxcb-icccm4"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ],
)
def test_a_missing_library_is_named_with_its_package(library, package):
    message = missing_library(f"{library}: cannot open shared object file: No such file or directory")
    assert library in message and message.endswith(f"install {package}")


def test_commands_load_no_qt_and_small_boards_no_compiler():
    code = "import sys; from nqueens_gui.cli.main import run; run(['count']); print(*sys.modules)"
    assert not {"PySide6", "numba", "numpy"} & set(finished(sys.executable, "-c", code).stdout.split())


def test_calls_loads_no_problem(program):
    code = "import sys; from nqueens_gui.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    file = program("def down(n):\n    return n and down(n - 1)\ndown(2)")
    printed = finished(sys.executable, "-c", code, "calls", file, "--format=json").stdout
    assert '"calls": 3' in printed and "problems.queens" not in printed


@windows_lacks("pty")
def test_a_count_of_hours_says_so_shows_a_bar_on_a_terminal_and_stops_at_ctrl_c():
    import pty
    import termios

    terminal, its_end = pty.openpty()
    termios.tcsetwinsize(its_end, (24, 80))
    with subprocess.Popen([COMMAND, "count", "-n", "23"], stderr=its_end) as process:
        os.close(its_end)
        try:
            shown = b""
            while b"left" not in shown:
                shown += os.read(terminal, 1000)
            process.send_signal(signal.SIGINT)
            assert process.wait(GIVE_UP) == 130
        finally:
            process.kill()
            os.close(terminal)
    assert b"(an estimate)" in shown


def test_a_closed_pipe_ends_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([COMMAND, "trace", "-n", "20"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(GIVE_UP)) == (b"", 0)


def test_the_version():
    assert finished(COMMAND, "--version").stdout == f"nqueens-gui {__version__}\n"


@windows_lacks("desktop files")
def test_the_desktop_file():
    result = finished("desktop-file-validate", str(ROOT / "packaging" / "nqueens-gui.desktop"))
    assert (result.returncode, result.stdout) == (0, "")

"""Code pages, backslashes, files that are held open, and a start with no console."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from nqueens_gui import InputError
from nqueens_gui.cli.main import run
from nqueens_gui.export.files import replacing
from tests.programs.test_limits import RIGHT
from tests.screen import GIVE_UP
from tests.systems import on_windows

# As pythonw starts it. What the box would show goes to a file.
FROM_A_SHORTCUT = """
import ctypes, pathlib, sys
from importlib.metadata import entry_points
sys.stdin = sys.stdout = sys.stderr = None
ctypes.windll.user32.MessageBoxW = lambda _, text, *__: pathlib.Path("box").write_text(text, "utf-8")
entry_points(group="gui_scripts")["nqueens-gui-window"].load()()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "Zażółć и класс").mkdir()
    monkeypatch.chdir(folder)
    return folder


def test_any_letters_pass_through_a_pipe_under_a_legacy_code_page(folder):
    Path("Łucja Жук.py").write_text(f"{RIGHT}print('♛')", encoding="utf-8")
    legacy = {"PYTHONIOENCODING": "cp1252"} | dict.fromkeys(("TMPDIR", "TEMP"), str(folder))
    words = [sys.executable, "-m", "nqueens_gui", "check", "Łucja Жук.py", "-n", "4"]
    done = subprocess.run(words, env=os.environ | legacy, capture_output=True, timeout=GIVE_UP)
    assert done.stdout.decode().startswith("Łucja Жук.py: correct, 4×4") and not done.stderr


@pytest.mark.parametrize("words", ["count --board", "check", "calls", "export board -o", "--lesson"])
def test_a_path_is_named_as_it_was_typed(qapp, capsys, words):
    name = r"no\such.gif/file.svg".replace("/", os.sep)
    assert run([*words.split(), name]) == 2
    assert "'no\\such.gif" in capsys.readouterr().err


def test_a_folder_is_called_one(folder, capsys):
    assert run(["count", "--board", str(folder)]) == 2
    assert capsys.readouterr().err.endswith("is a directory.\n")


@on_windows
class TestAFileThatIsHeldOpen:
    def test_is_named_before_the_work_and_both_files_are_kept(self, qapp, folder, capsys):
        for name in ("sheets.pdf", "klucz ż.csv"):
            Path(name).write_text("mine")
        with Path("klucz ż.csv").open():
            assert run(["worksheet", "-o", "sheets.pdf", "--key", "klucz ż.csv"]) == 2
        assert "'klucz ż.csv': it is open in another program" in capsys.readouterr().err
        assert [file.read_text() for file in folder.iterdir()] == ["mine", "mine"]

    def test_is_named_if_it_is_opened_during_the_work(self, folder):
        (target := Path("board.svg")).write_text("mine")
        with pytest.raises(InputError, match="open in another program"), replacing(target):
            held = target.open()
        held.close()
        assert [file.read_text() for file in folder.iterdir()] == ["mine"]


@on_windows
def test_with_no_console_a_complaint_comes_in_a_box():
    words = [Path(sys.executable).with_name("pythonw.exe"), "-c", FROM_A_SHORTCUT, "-n", "99"]
    assert subprocess.run(words, timeout=GIVE_UP).returncode == 2
    assert "99" in Path("box").read_text(encoding="utf-8")

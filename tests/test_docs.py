"""Runs the examples of the README and the manual, and checks their tables against the product."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QKeySequence

import nqueens_gui
from nqueens_gui.cli import main
from nqueens_gui.cli.main import run
from nqueens_gui.problems import registry
from nqueens_gui.problems.queens.explain import conventions
from nqueens_gui.problems.queens.problem import QUEENS_MODES
from nqueens_gui.search import modes
from nqueens_gui.teaching.lessons.reading import parse_lesson
from tests.screen import quit_by_key, window_of, xvfb
from tests.systems import windows_lacks

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
TEXT = {name: page.read_text(encoding="utf-8") for name, page in PAGES.items()}
EVERYTHING = "\n".join(TEXT.values())


def blocks(language, text=EVERYTHING):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def rows(page, first_heading):
    """The cells of every table on the page that starts with this heading."""
    tables = re.findall(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", TEXT[page], re.MULTILINE)
    assert tables
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in "".join(tables).splitlines()]


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


SESSIONS = [
    example.split("\n", 1) for block in blocks("console") for example in re.split(r"(?m)^\$ ", block)[1:]
]


@pytest.mark.parametrize(("line", "printed"), SESSIONS, ids=[line for line, _ in SESSIONS])
def test_a_command_prints_what_the_page_shows(qapp, line, printed, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(conventions, "SECONDS", 600)  # or a slow machine would add what `explain` left out
    program, *words = shlex.split(line)
    if words[0] in main.all_commands():
        run(words)
        assert "".join(capsys.readouterr()) == printed
        assert "-o" not in words or Path(words[-1]).stat().st_size
    else:
        with xvfb() as screen, window_of([Path(sys.executable).with_name(program), *words], screen) as app:
            assert quit_by_key(app, screen) == (0, printed)


def test_the_python_examples():
    examples = doctest.DocTestParser().get_doctest("".join(blocks("pycon")), {}, "docs", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


@windows_lacks("make, and no sh")
def test_the_shell_examples(tmp_path):
    """CI itself runs the targets of Make and installs by pip; here they only have to exist."""
    for target in set(re.findall(r"(?m)(?:`|^)make ([a-z-]+)", EVERYTHING)):
        subprocess.run(["make", "--dry-run", target], cwd=ROOT, check=True, capture_output=True)
    (menu_entry,) = blocks("sh", TEXT["installing.md"])
    subprocess.run(["/bin/sh", "-ec", menu_entry], cwd=ROOT, env={"HOME": str(tmp_path)}, check=True)
    assert len(list(tmp_path.rglob("nqueens-gui.*"))) == 2


def test_the_example_lesson_opens():
    (text,) = blocks("toml", TEXT["lessons.md"])
    assert parse_lesson(text).scenes[0].until == 12


def test_the_table_of_keys_has_every_key(open_window):
    keys = TEXT["window.md"].split("\n## Keys\n")[1].split("\n## ")[0]
    listed = {QKeySequence(key) for key in quoted(keys)}
    listed |= set(QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen))  # the platform's own
    commands = open_window().window.commands
    listed |= {commands[f"problem_{name}"].shortcut() for name in registry.kinds()}
    assert listed == {key for action in commands.values() for key in action.shortcuts()}


def test_the_table_of_modes():
    table = [row for row in rows("counting.md", "Mode") if len(row) == 4]
    assert {quoted(row[0])[0]: row[3] for row in table} == {
        name: f"{nqueens_gui.count(8, name).nodes:,}" for name in QUEENS_MODES
    }


@pytest.mark.parametrize("row", rows("counting.md", "Convention"), ids=lambda row: row[0])
def test_the_table_of_conventions(row, capsys):
    for number, extent in zip(row[2:], ("to the end", "up to the first solution"), strict=True):
        assert run(["explain", number, "-n", "8"]) == 0
        assert f"pruned search, {extent}" in capsys.readouterr().out


def test_the_added_problem_counts_compares_and_plays(
    own_registry, open_window, monkeypatch, tmp_path, capsys
):
    for block in blocks("python", TEXT["architecture.md"]):
        (tmp_path / block.split()[1]).write_text(block, encoding="utf-8")
    monkeypatch.setattr(nqueens_gui.problems, "__path__", [*nqueens_gui.problems.__path__, str(tmp_path)])
    monkeypatch.setattr(registry, "KINDS", (*registry.KINDS, "nqueens_gui.problems.hats:KIND"))
    assert {nqueens_gui.count(mode=mode, guests=5).solutions for mode in modes.MODES} == {44}
    assert run(["compare", "--guests", "4"]) == 0 and "fewest" in capsys.readouterr().out
    assert list(nqueens_gui.solutions(guests=3)) == ["2 3 1", "3 1 2"]
    assert run(["count", "--guests", "10"]) == 2 and "from 1 to 9" in capsys.readouterr().err
    app = open_window()
    app.choose("problem_hats")
    app.rest()
    assert app.window.windowTitle().startswith("Guests: 4, ")
    app.press("Right")
    assert app.sentence.startswith("That is the guest's own hat.")
    app.play_to_end()
    assert app.counter("solutions") == 9


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for file, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", TEXT[name]):
        target = PAGES[name].parent / (file or name)
        assert target.exists()
        assert not heading or f"# {heading.replace('-', ' ')}\n" in TEXT[target.name].lower()

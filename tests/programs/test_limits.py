"""Programs that misbehave each end cleanly, and leave nothing behind."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from nqueens_gui.checker.programs import check_program
from nqueens_gui.checker.reports import ProgramRequest
from nqueens_gui.programs import confinement
from nqueens_gui.programs.environment import MOST_OUTPUT
from nqueens_gui.programs.scratch import temporary_folder
from nqueens_gui.search.progress import Cancelled, Progress
from tests.checker.corpus import FOLDER, checked
from tests.screen import GIVE_UP
from tests.systems import is_running, needs_links, on_windows, windows_lacks

RIGHT = (FOLDER / "lists/append_and_pop.py").read_text()
SIGN = "queens = []\n"  # without a sign of queens no program is wrong
NESTS = "import os\nwhile True: os.mkdir({0!r}); os.chdir({0!r})"
STARTS_CHILDREN = """
import multiprocessing, os, time
def sleep_in_another_session():
    os.setsid(); time.sleep(300)
start = multiprocessing.get_context("fork").Process
children = [start(target=time.sleep, args=[300]), start(target=sleep_in_another_session)]
for child in children: child.start()
while os.getsid(children[1].pid) == os.getsid(0): pass
print(os.getpid(), *(child.pid for child in children), os.getcwd())
with open("part", "w") as file:
    print(os.getpid(), *(child.pid for child in children), os.getcwd(), file=file)
os.replace("part", "started")
"""
needs_landlock = pytest.mark.skipif(
    confinement.landlock_version() < confinement.FULL_VERSION,
    reason="without Landlock a program can start no process",
)


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells used memory from reserved")


def sign_of_start(temporary):
    """What a running program has written to the file `started`, in its scratch folder."""
    return "".join(file.read_text() for file in list(temporary.glob("nqueens-*/work/started"))[:1])


def assert_all_gone(sign):
    *processes, folder = sign.splitlines()[0].split(maxsplit=3)
    assert not Path(folder.strip()).exists()
    assert not any(is_running(int(process)) for process in processes)


@pytest.mark.parametrize(
    ("source", "kind", "line"),
    [
        ("while True: pass", "endless", 1),
        ("while True: print('x' * 100)", "endless", 1),
        ("import time\ntime.sleep(300)", "endless", 2),
        ("while True:\n    try:\n        while True: pass\n    except BaseException: pass", "endless", 3),
        ("def f(row):\n    f(row)\nf(0)", "crashed", 2),
        ("import sys\nsys.setrecursionlimit(10**5 + 99)\ndef f():\n    f()\nf()", "crashed", 4),
        ("raise KeyboardInterrupt", "crashed", 1),
    ],
)
def test_a_program_that_goes_nowhere(program, source, kind, line):
    report = checked(program(SIGN + source), seconds=0.4 if kind == "endless" else 20)
    assert (report.verdict, report.fault.kind, report.fault.line) == ("wrong", kind, line + 1)
    assert len(report.output) <= MOST_OUTPUT


@pytest.mark.parametrize(
    "source",
    [
        "x = []\nwhile True: x.append(b'Q' * 10**8)",
        pytest.param("while True: x = [0] * 10**9", marks=on_linux),
        pytest.param(
            # It is inside its `while`, and doing nothing new, however late the limit is noticed.
            "import mmap, time\nx = mmap.mmap(-1, 1200 << 20, mmap.MAP_PRIVATE); time.sleep(0.1)\n"
            "while True: x[::4096] = bytes(len(x) // 4096)",
            marks=on_linux,
            id="reserved first, and used later",
        ),
    ],
)
def test_a_program_that_eats_memory(program, source):
    report = checked(program(SIGN + source))
    assert report.fault.kind == "endless" and "1 GB" in report.message


@pytest.mark.parametrize(("threads", "stack"), [(400, 0), pytest.param(12, 200 << 20, marks=on_linux)])
def test_the_stacks_of_threads_are_not_memory_used(program, threads, stack):
    waiting = f"""
import threading
threading.stack_size({stack})
go = threading.Event()
for _ in range({threads}): threading.Thread(target=go.wait, daemon=True).start()
room = b"x" * (300 << 20)
go.set()
"""
    report = checked(program(waiting + RIGHT), n=4)
    assert report.verdict == "correct", report.message


def test_numba_has_room(program, monkeypatch):
    monkeypatch.setenv("NUMBA_NUM_THREADS", "64")
    program(
        "import numba\n@numba.njit(parallel=True)\ndef total(n):\n"
        "    t = 0\n    for i in numba.prange(n): t += i\n    return t",
        "compiled.py",
    )
    source = "import compiled\nassert compiled.total(4) == 6\nroom = b'x' * (500 << 20)\n"
    report = checked(program(source + RIGHT), n=4, seconds=120)
    assert report.verdict == "correct", report.message


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(NESTS.format("a"), marks=windows_lacks("long paths"), id="deep"),
        pytest.param(NESTS.format("a" * 200), marks=windows_lacks("long paths"), id="long"),
        "for name in range(5): open(str(name), 'w').truncate(60 << 20)",
        "import os\nfor name in range(5): open(f'{os.environ[\"TMP\"]}/{name}', 'w').truncate(60 << 20)",
        pytest.param(  # in many folders, as Wine reads through the whole folder for each new file
            "import os\nfor folder in range(100):\n    os.mkdir(str(folder))\n"
            "    for name in range(100): open(f'{folder}/{name}', 'w').close()",
            id="many files",
        ),
    ],
)
def test_a_program_that_fills_its_folder_is_stopped_and_leaves_nothing(
    program, tmp_path, monkeypatch, source
):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    report = checked(program(RIGHT + source), n=4, seconds=200)  # Wine makes files slowly
    assert report.verdict == "unclear" and "256 MB" in report.message, report.message
    assert not list(temporary.iterdir())


@on_windows
def test_a_program_that_nests_folders_until_a_path_is_too_long_leaves_nothing(program, tmp_path, monkeypatch):
    """Windows stops it at 260 characters, unless long paths are on, and then our own limit does."""
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    report = checked(program(RIGHT + NESTS.format("a")), n=4)
    assert report.verdict == "unclear" and re.search("WinError|256 MB", report.message), report.message
    assert not list(temporary.iterdir())


def test_measuring_its_folder_does_not_keep_a_program_from_renaming_and_removing(program):
    tidy = """
import os, shutil
for _ in range(150):
    os.makedirs("out/boards"); open("out/boards/1", "w").close()
    os.rename("out", "old"); shutil.rmtree("old")
"""
    report = checked(program(tidy + RIGHT), n=4, seconds=100)
    assert report.verdict == "correct", report.message


@on_windows
def test_a_program_that_would_fill_the_disk_is_stopped_as_it_runs(program):
    filling = "import time\nfor name in range(5): open(str(name), 'wb').write(b'Q' * (60 << 20))\n"
    report = checked(program(filling + "while True: time.sleep(0.1)"), n=4, seconds=3600)
    assert "256 MB" in report.message


@needs_links
def test_a_scratch_folder_goes_whatever_is_in_it_and_takes_nothing_else(tmp_path, monkeypatch):
    (tmp_path / "marks.txt").touch()
    with temporary_folder() as folder, monkeypatch.context() as inside:
        inside.chdir(folder)
        for _ in range(1500):
            Path("out").mkdir()
            os.chdir("out")
        Path("link").symlink_to(tmp_path)
        (folder / "out").chmod(0)
    assert not folder.exists() and (tmp_path / "marks.txt").exists()


@pytest.mark.parametrize(
    "source",
    [
        "while input() != 'q': pass",
        "exit()",
        "import os\nos._exit(0)",
        "import no_such_module",
        "x = 1\nprint 'queens'",
        "open('board.txt')",
        "",
    ],
)
def test_what_may_be_no_fault_of_the_program_is_unclear(program, source):
    assert checked(program(SIGN + source)).verdict == "unclear"


def test_a_loop_inside_the_search_is_endless_with_the_queens_then(program):
    report = checked(
        program(
            RIGHT.replace("    row = len(queens)\n", "    row = len(queens)\n    while row == 2: pass\n")
        ),
        seconds=0.5,
    )
    assert (report.fault.kind, report.fault.queens, report.fault.line) == ("endless", ((1, 1), (2, 3)), 9)


def test_a_slow_search_is_unclear_rather_than_wrong(program):
    slow = RIGHT.replace("            search()", "            __import__('time').sleep(0.01); search()")
    report = checked(program(slow), seconds=1)
    assert report.verdict == "unclear" and "progress" in report.message


@on_windows
def test_a_step_that_never_lets_go_is_ended_from_outside(program, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    source = "import itertools, os\nopen('started', 'w').write(f'{os.getpid()} {os.getcwd()}')\n"
    file, signs = program(source + "sum(itertools.repeat(0))"), []

    def cancel_once_started(progress):
        if sign := sign_of_start(tmp_path):
            signs.append(sign)
            progress.cancel()

    with pytest.raises(Cancelled):
        check_program(ProgramRequest(file), Progress(cancel_once_started))
    assert_all_gone(signs[0])


@on_windows
def test_the_job_ends_the_children_of_an_endless_program():
    """With no audit hook, which would refuse them. Each holds the pipe for as long as it lives."""
    source = """
import subprocess, sys
from nqueens_gui.programs.confinement import confine
confine()
subprocess.Popen([sys.executable, "-uc", "import time; print('started'); time.sleep(300)"], stdout=1)
while True: pass
"""
    with subprocess.Popen(
        [sys.executable, "-c", source], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as run:
        assert run.stdout.readline().strip() == b"started"
        assert run.communicate(timeout=GIVE_UP)[0] == b""


@needs_landlock
class TestNothingOutlivesTheCheck:
    def test_when_it_ends(self, program):
        report = checked(program(STARTS_CHILDREN + "multiprocessing.process._children.clear()"))
        assert_all_gone(report.output)

    def test_when_it_is_cancelled_in_a_step_that_never_lets_go(self, program, tmp_path, monkeypatch):
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
        file, signs = program(STARTS_CHILDREN + "import itertools\nsum(itertools.repeat(0))"), []

        def cancel_once_started(progress):
            if sign := sign_of_start(tmp_path):
                signs.append(sign)
                progress.cancel()

        with pytest.raises(Cancelled):
            check_program(ProgramRequest(file), Progress(cancel_once_started))
        assert_all_gone(signs[0])

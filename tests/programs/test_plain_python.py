"""A program fares as under `python FILE`."""

import ast
import subprocess
import sys

import pytest

from nqueens_gui.programs.environment import refuses_arguments, starts_nothing
from tests.checker.corpus import checked
from tests.programs.test_limits import RIGHT
from tests.systems import IS_WINDOWS, windows_lacks


@pytest.mark.parametrize(
    "source",
    [
        "print(open(0).read())",
        "import os; os.write(1, os.read(0, os.fstat(0).st_size))",
        "import sys; print(sys.stdin.fileno(), sys.__stdin__.readline(), file=sys.__stdout__)",
        "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(92)",
        "import sys; print(sys.stdin.buffer.readlines(), sys.stdin.name, sys.stdout.name, sys.stdout.mode)",
        "import fileinput; print(*fileinput.input())",
        "while True:\n    try: print(input())\n    except: break",
        "import argparse; p = argparse.ArgumentParser(); p.add_argument('-n'); print(p.parse_args())",
        "__builtins__.print(__spec__, __package__)",
        "import multiprocessing; print(multiprocessing.Value('i', 92).value)",
        "import atexit; atexit.register(print, 92); exit()",
        "import threading; print(threading.active_count())",
        "import concurrent.futures as f; pool = f.ThreadPoolExecutor(); print(pool.submit(abs, -1).result())",
    ],
)
def test_it_prints_the_same(program, source):
    file = program(source)
    (typed := file.with_name("typed.txt")).write_bytes(b"8\n")
    with typed.open() as keyboard:
        plain = subprocess.run(
            [sys.executable, file], stdin=keyboard, capture_output=True, text=True, check=True
        )
    report = checked(file)
    assert (report.output.split(), report.verdict) == (plain.stdout.split(), "unclear"), report.message


def test_a_stack_that_linux_grants_is_no_crash_anywhere(program):
    source = "import threading as t; t.stack_size(2**30); t.Thread(target=print, args=[92]).start()"
    assert checked(program(source)).output == "92\n"


def test_the_size_may_come_from_descriptor_0(program):
    report = checked(program(RIGHT.replace("input()", "open(0).read()")), n=5)
    assert (report.verdict, report.n) == ("correct", 5)


def test_a_second_question_is_answered_even_if_it_could_do_without(program):
    report = checked(program("try:\n    input()\n    print(input())\nexcept EOFError: pass"))
    assert report.output == "8\n"


def test_a_missing_import_is_a_crash_except_under_a_call(program):
    file = program("math.sqrt(4)\n" + RIGHT)
    report = checked(file, n=4)
    assert (report.verdict, report.fault.kind, report.fault.line) == ("wrong", "crashed", 1)
    assert checked(file, n=4, call="None").verdict == "correct"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("class Solution:\n    def solve(self) -> List[int]: print(1)", True),
        ("sys.setrecursionlimit(9999)\nN = 8\ndef solve(): solve()", True),
        ("def solve(): pass\nif __name__ == '__main__':\n    solve()", False),
        ("def solve(): pass\nThread(target=solve).start()", False),
        ("def safe(): pass\nwhile True: pass", False),
        ("total = math.factorial(8)", False),
    ],
)
def test_whether_a_file_starts_nothing(source, expected):
    assert starts_nothing(ast.parse(source)) is expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("from unittest import main; main()", True),
        ("import unittest, sys; n = int(sys.argv.pop())", False),
        ("import argparse; parser.add_argument('n'); parser.add_argument('-v')", False),
        ("import click", False),
    ],
)
def test_whether_the_size_is_kept_off_its_command_line(source, expected):
    assert refuses_arguments(ast.parse(source)) is expected


@windows_lacks("termios")
def test_it_is_not_blamed_for_having_no_terminal(program):
    file = program(f"import os, termios; os.get_terminal_size()\n{RIGHT}termios.tcgetattr(0)")
    report = checked(file, n=4)
    assert report.verdict == "correct" and "terminal" in report.message, report.message


def test_nor_for_asking_windows_whether_a_key_is_down(program):
    program("import sys\nsys.modules['msvcrt'] = sys.modules[__name__]\nkbhit = bool", "keys.py")
    windows = "import msvcrt\n" if IS_WINDOWS else "import keys, msvcrt\n"
    assert checked(program(f"{windows}{RIGHT}while not msvcrt.kbhit(): pass"), n=4).verdict == "correct"
    stoppable = RIGHT.replace("def search():\n", "def search():\n    if queens and msvcrt.kbhit(): return\n")
    assert checked(program(windows + stoppable), n=4).verdict == "unclear"


def test_nor_for_a_file_of_its_own_that_a_library_hides(program):
    program("def start(): pass", "code.py")
    program("", "helper.py")
    report = checked(program("import code; code.start()"))
    assert report.verdict == "unclear" and "code.py" in report.message
    assert checked(program("import helper, math; queens = helper.start")).verdict == "wrong"


WORKS_LONG = "import time\nend = time.time() + 2.1\nwhile time.time() < end: pass\n"


@pytest.mark.parametrize(
    ("wait", "seconds"),
    [
        ("import time; time.sleep(600)", 20),
        ("from time import sleep\nwhile True:\n    sleep(1)", 20),
        ("while True: pass", 20),
        ("input('Press Enter')", 20),
        ("import threading; threading.Event().wait()", 2),
        (WORKS_LONG + "import threading; threading.Event().wait()", 4),
        ("import _thread; lock = _thread.allocate_lock(); lock.acquire(); lock.acquire()", 2),
    ],
)
def test_waiting_at_the_end_is_no_fault_and_hides_none(program, wait, seconds):
    report = checked(program(RIGHT + wait), n=4, seconds=seconds)
    assert report.verdict == "correct", report.message
    if "sleep" in wait:
        lossy = RIGHT.replace("in range(n)", "in range(n - 1)")
        assert checked(program(lossy + wait), n=5).fault.kind == "skipped"

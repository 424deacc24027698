"""Runs a job in a child process, in a scratch folder, and leaves nothing of either behind."""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, NamedTuple, TypeVar

from nqueens_gui.programs.child import CHILD_FLAG, JOB_FILE, RESULT_FILE, RUNNING_FILE, WORK_FOLDER
from nqueens_gui.search.progress import Progress
from nqueens_gui.text.language import language

Result = TypeVar("Result")

_GRACE = 2  # seconds for the child to notice by itself that the time is up
_OWN_WORK = 120  # seconds for it to start, and again to judge


class Outcome(NamedTuple, Generic[Result]):
    result: Result | None  # None if the process died or had to be killed
    timed_out: bool


def run_in_child(
    job: Callable[[Callable[[Result], None]], None], seconds: float, progress: Progress
) -> Outcome[Result]:
    """`job` must pickle. It is given a function that hands its result back and ends the process."""
    with TemporaryDirectory(prefix="nqueens-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / WORK_FOLDER).mkdir()
        (folder / JOB_FILE).write_bytes(pickle.dumps((language().code, job)))
        child = _start(folder)
        try:
            timed_out = _wait(child, folder, seconds, progress)
        finally:
            _end(child)
        file = folder / RESULT_FILE
        return Outcome(pickle.loads(file.read_bytes()) if file.exists() else None, timed_out)


def _start(folder: Path) -> "subprocess.Popen[bytes]":
    # A fixed hash seed makes two checks of one program agree; NumPy's threads would each reserve memory.
    environment = os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg"}
    command = [sys.executable]
    if not getattr(sys, "frozen", False):
        command += ["-m", "nqueens_gui"]
        paths = (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH"))
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    return subprocess.Popen(
        [*command, CHILD_FLAG],
        cwd=folder,
        env=environment,
        stdin=subprocess.PIPE,  # never written to: the child ends when it closes, even if we are killed
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _wait(child: "subprocess.Popen[bytes]", folder: Path, seconds: float, progress: Progress) -> bool:
    """Whether the user's code overran its time."""
    was_running, since = False, time.monotonic()
    while child.poll() is None:
        progress.check()
        if (folder / RUNNING_FILE).exists() != was_running:
            was_running, since = not was_running, time.monotonic()
        if time.monotonic() - since > (seconds + _GRACE if was_running else _OWN_WORK):
            return was_running
        time.sleep(0.01)
    return False


def _end(child: "subprocess.Popen[bytes]") -> None:
    assert child.stdin
    child.stdin.close()
    if sys.platform != "win32":
        with suppress(subprocess.TimeoutExpired):
            child.wait(2)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()

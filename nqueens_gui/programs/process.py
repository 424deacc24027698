"""Runs a job in a child process, in a scratch folder, and leaves nothing of either behind."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from nqueens_gui.programs import CHILD_FLAG, confinement
from nqueens_gui.programs.audit import Attempt, AttemptKind
from nqueens_gui.programs.child import (
    JOB_FILE,
    MESSAGE_FOLDER,
    RESULT_FILE,
    RUNNING_FILE,
    TEMPORARY_FOLDER,
    WORK_FOLDER,
)
from nqueens_gui.programs.scratch import is_overfull, temporary_folder
from nqueens_gui.search.progress import Progress
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import cause_of
from nqueens_gui.text.language import language

Result = TypeVar("Result")

_GRACE = 2  # seconds for the child to notice by itself that the time is up
_OWN_WORK = 120  # seconds for it to start, and again to judge
_BETWEEN_MEASURES = 0.05  # seconds
_FILLING = 8 * 2**20  # bytes; NTFS takes more than that for the most files allowed, even if they are empty
_SETTINGS = {
    "PYTHONHASHSEED": "0",  # so that two checks of one program agree
    "OPENBLAS_NUM_THREADS": "1",  # NumPy's threads would each reserve memory
    "MPLBACKEND": "Agg",
    "QT_QPA_PLATFORM": "offscreen",
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
}
_TEMPORARY = ("TMPDIR", "TEMP", "TMP", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR", "MPLCONFIGDIR", "NUMBA_CACHE_DIR")
_DESKTOP = ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS")
_PLAIN_DATA = {
    "array": {"array", "_array_reconstructor"},
    "builtins": {"bytearray", "complex", "frozenset", "range", "set"},
    "collections": {"Counter", "deque"},
}


class Outcome(NamedTuple, Generic[Result]):
    """What came of running a job in a child process."""

    result: Result | None  # None if the process died or had to be killed
    timed_out: bool
    attempt: Attempt | None = None
    last_line: int | None = None  # where the program crashed or was stopped


class _OverfullError(Exception):
    """The program has passed a limit of its scratch folder."""


class _ResultReader(pickle.Unpickler):
    """Unpickles only plain data and our own classes.

    The program could have written the result, and this process is not confined.
    """

    def find_class(self, module: str, name: str) -> Any:
        if name in _PLAIN_DATA.get(module, ()):
            return super().find_class(module, name)
        if module.startswith("nqueens_gui.") and not module.endswith("__main__"):
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def run_in_child(
    job: Callable[[Callable[[Result], None]], None], seconds: float, progress: Progress
) -> Outcome[Result]:
    """Runs `job` in a confined process, and waits for it. The user's code may take `seconds`.

    `job` must pickle. It is given a function that hands its result back and ends the process.
    """
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(temporary_folder())
            for name in (WORK_FOLDER, TEMPORARY_FOLDER, MESSAGE_FOLDER):
                (folder / name).mkdir()
            (folder / JOB_FILE).write_bytes(
                pickle.dumps((language().code, confinement.landlock_version(), job))
            )
            child = _start(folder)
        except OSError as error:
            raise InputError("Cannot start the program: {cause}.", cause=cause_of(error)) from error
        try:
            timed_out = _wait(child, folder, seconds, progress)
        except _OverfullError:
            return Outcome(None, False, Attempt(AttemptKind.FULL_FOLDER))
        finally:
            _end(child)
        try:
            with (folder / RESULT_FILE).open("rb") as file:
                result, attempt, line = _ResultReader(file).load()
        except Exception:  # a damaged pickle can raise anything
            return Outcome(None, timed_out)
        return Outcome(result, timed_out, attempt, line)


def _start(folder: Path) -> "subprocess.Popen[bytes]":
    environment = {name: value for name, value in os.environ.items() if name not in _DESKTOP}
    environment |= _SETTINGS | dict.fromkeys(_TEMPORARY, str(folder / TEMPORARY_FOLDER))
    command = [sys.executable]
    if not getattr(sys, "frozen", False):
        command += ["-P", "-m", "nqueens_gui"]
        paths = (str(Path(__file__).parents[2]), *os.environ.get("PYTHONPATH", "").split(os.pathsep))
        environment["PYTHONPATH"] = os.pathsep.join(str(Path(path).absolute()) for path in paths if path)
    return subprocess.Popen(
        [*command, CHILD_FLAG],
        cwd=folder,
        env=environment,
        stdin=subprocess.PIPE,  # never written to: the child ends when it closes, even if we are killed
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=sys.platform != "win32",
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _wait(child: "subprocess.Popen[bytes]", folder: Path, seconds: float, progress: Progress) -> bool:
    """Waits for the child to end or to overrun. Returns whether the user's code overran its time."""
    was_running = False
    since = measured = time.monotonic()
    free_at_start = shutil.disk_usage(folder).free
    while child.poll() is None:
        progress.poll()
        if os.path.exists(folder / RUNNING_FILE) != was_running:  # noqa: PTH110  # Path's can raise on Windows, as the file goes
            was_running, since = not was_running, time.monotonic()
        if time.monotonic() - since > (seconds + _GRACE if was_running else _OWN_WORK):
            return was_running
        if time.monotonic() - measured > _BETWEEN_MEASURES:
            # Windows refuses to rename or remove a folder that we are reading, which would fail a sound
            # program. So there we look, while it runs, only once the disk has begun to fill.
            if sys.platform != "win32" or free_at_start - shutil.disk_usage(folder).free > _FILLING:
                _require_room(folder)
            measured = time.monotonic()
        time.sleep(0.01)
    _require_room(folder)
    return False


def _require_room(folder: Path) -> None:
    if is_overfull(folder, uncounted=folder / MESSAGE_FOLDER):
        raise _OverfullError


def _end(child: "subprocess.Popen[bytes]") -> None:
    assert child.stdin
    child.stdin.close()
    # On Windows a virtual environment's python.exe only launches the real one. If it were killed at once,
    # that one would still hold the scratch folder as we remove it.
    with suppress(subprocess.TimeoutExpired):
        child.wait(2)
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()

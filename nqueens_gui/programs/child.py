"""The child process: takes its job from the scratch folder, and leaves the result there."""

import os
import pickle
import sys
from pathlib import Path

from nqueens_gui.programs import confinement
from nqueens_gui.text.language import set_language

CHILD_FLAG = "--child-process"
JOB_FILE, RESULT_FILE, RUNNING_FILE, WORK_FOLDER = "job", "result", "running", "work"

_folder = Path()


def serve() -> None:
    global _folder
    _folder = Path.cwd()
    confinement.confine()
    code, job = pickle.loads((_folder / JOB_FILE).read_bytes())
    set_language(code)
    os.chdir(WORK_FOLDER)
    sys.dont_write_bytecode = True
    job(_hand_back)


def announce(*, running: bool) -> None:
    """Tells the parent whether the user's code is running: starting up and judging are not its time."""
    if running:
        (_folder / RUNNING_FILE).touch()
    else:
        (_folder / RUNNING_FILE).unlink(missing_ok=True)


def _hand_back(result: object) -> None:
    unfinished = _folder / f"{RESULT_FILE}.part"
    unfinished.write_bytes(pickle.dumps(result))
    unfinished.replace(_folder / RESULT_FILE)
    os._exit(0)  # the program's threads and exit handlers are not waited for

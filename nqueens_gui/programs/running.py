"""Inside the child: runs the user's code as `python FILE` would, until it ends or reaches a limit."""

import _thread
import ast
import atexit
import builtins
import gc
import os
import random
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path
from time import sleep  # the real one, whatever becomes of time.sleep
from types import FrameType, ModuleType
from typing import Any

from nqueens_gui.programs import child, confinement
from nqueens_gui.programs.audit import Attempt, AttemptKind, attempt_behind
from nqueens_gui.programs.environment import (
    LONGEST_SLEEP,
    Console,
    install_stand_ins,
    lines_of_idle_loops,
    reads_to_end,
    refuses_arguments,
    starts_nothing,
    supply_names,
)
from nqueens_gui.programs.scratch import copy_folder, import_from
from nqueens_gui.programs.source import is_notebook
from nqueens_gui.search.steps import Call, Calls
from nqueens_gui.text.files import shortened
from nqueens_gui.text.numerals import fractional
from nqueens_gui.text.translation import tr

# A program that uses no more seconds of the processor is only waiting. Windows counts them in ticks of
# 1/64 s, and the difference of two such clocks wavers by two ticks though nothing runs.
_LEAST_WORK = 0.05 if sys.platform == "win32" else 0.002
_TICK = 0.02  # seconds between two looks at the limits
_ERROR_WIDTH = 300  # characters
_FRAMES_TO_JUDGE = 1000  # beyond the limit on recursion, which the program may have reached


class Limit(Enum):
    TIME = auto()
    MEMORY = auto()
    STEPS = auto()
    QUESTIONS = auto()


@dataclass
class Ending:
    """How a run ended: at a limit, with an error, or with neither."""

    limit: Limit | None
    error: BaseException | None
    calls: Calls  # where the program was; empty if it ran to its end
    output: str
    questions: int  # how often it read its input
    seconds: float
    end_of_output: bytes  # only if `output` was cut short
    length_of_output: int  # in bytes, kept or not
    has_started_process: bool
    is_parallel: bool  # it started a process, or several threads
    is_busy: bool  # it used the processor in the last half of its time

    @property
    def line(self) -> int | None:
        if isinstance(self.error, SyntaxError) and not self.calls:
            return self.error.lineno
        if isinstance(self.error, RecursionError) and self.calls:
            return Counter(self.calls).most_common(1)[0][0].line  # the call that repeats, not the last straw
        return self.calls[-1].line if self.calls else None

    @property
    def error_text(self) -> str:
        error = self.error
        text = error.msg if isinstance(error, SyntaxError) else str(error)
        return shortened(f"{type(error).__name__}: {text}".removesuffix(": ").split("\n")[0], _ERROR_WIDTH)


class ProgramRun:
    """One run of a user's program, with a thread that watches its time and its memory.

    `on_end` is called once, on whichever thread sees the end first, and must end the process.
    """

    def __init__(self, file: Path, seconds: float, answer: str, on_end: Callable[[Ending], None]) -> None:
        self.file = file
        self._seconds = seconds
        self._on_end = on_end
        self._console = Console(child.scratch_folder(), answer, lambda: self.stop(Limit.QUESTIONS))
        self._is_main = False
        self._idle_lines: set[int] = set()
        self._attempt_behind: Callable[[BaseException], Attempt | None] = lambda _: None
        self._asking_stacks: set[Calls] = set()
        self._ending_thread: int | None = None
        self._ending = threading.Lock()
        self._process = os.getpid()
        self._has_forked = False
        self._threads = 0  # that it has started
        self._work = self._early_work = 0.0  # seconds of the processor: so far, and in half of its time
        self._started = time.monotonic()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def has_started_process(self) -> bool:
        """Where multiprocessing does not fork, it imports another way to start one, once it needs it."""
        return self._has_forked or any(name.startswith("multiprocessing.popen") for name in [*sys.modules])

    @property
    def has_output(self) -> bool:
        return self._console.has_output

    def length_of_output(self) -> int:
        return self._console.length

    def bytes_printed(self) -> int:
        return self._console.bytes_printed

    def printed(self) -> bytes:
        """Returns what went through `sys.stdout` and `sys.stderr`, which `bytes_printed` counts."""
        return self._console.printed

    def namespace(
        self, name: str, source: str, arguments: Iterable[str], *, is_called: bool = False
    ) -> dict[str, Any]:
        """Sets up the program's folder, stand-ins and audit hook, and returns its globals.

        `is_called` says that a call is to be made once the file has run.
        """
        tree = ast.parse(source)
        if is_called or starts_nothing(tree):
            supply_names(tree)
        vars(builtins).update(exit=sys.exit, quit=sys.exit)  # a bundle has neither
        if is_notebook(self.file):
            vars(builtins).update(display=print)
        self._is_main, self._idle_lines = name == "__main__", lines_of_idle_loops(tree)
        vars(time)["sleep"] = self._sleep
        if reads_to_end(tree):
            self._console.end_input_when(self._asks_again)
        random.seed(0)
        copy = copy_folder(self.file, source, Path.cwd())
        import_from(copy.parent)
        sys.argv = [str(copy), *(() if refuses_arguments(tree) else arguments)]
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(__file__=str(copy), __cached__=None, __annotations__={}, __builtins__=builtins)
        self._attempt_behind = partial(attempt_behind, file=self.file, copy=copy, source=source)
        install_stand_ins(self._on_attempt)
        child.guard(self._on_attempt)
        return vars(module)

    def start(self, work: Callable[[], None], on_tick: Callable[[], None] = lambda: None) -> None:
        """Runs `work`, and never returns. The watching thread calls `on_tick` many times a second."""
        self._console.attach()
        threading.setprofile(self._count_thread)
        if sys.platform != "win32":
            os.register_at_fork(after_in_parent=partial(setattr, self, "_has_forked", True))
        self._started = time.monotonic()
        child.announce(running=True)
        _thread.start_new_thread(self._watch, (on_tick,))  # unknown to a program that joins every thread
        try:
            with suppress(SystemExit):
                work()
            # As Python does at its end. A plain join would wait for good for an executor's idle threads.
            vars(threading)["_shutdown"]()
            atexit._run_exitfuncs()
            self._console.flush()
        except MemoryError as error:
            self._end(Limit.MEMORY, error)
        except BaseException as error:
            if attempt := self._attempt_behind(error):
                self._report(attempt, self._calls(traceback.walk_tb(error.__traceback__)))
            self._end(None, error)
        self._end(None, None)

    def stop(self, limit: Limit) -> None:
        self._end(limit, None)

    def _count_thread(self, *_: object) -> None:
        self._threads += 1
        sys.setprofile(None)

    def _sleep(self, seconds: float) -> None:
        """Once it has printed, and has no thread to wait for, a long sleep only holds the console open."""
        if self._is_idling():
            raise SystemExit
        if not (seconds > LONGEST_SLEEP and self._may_be_done()):
            sleep(seconds)

    def _asks_again(self) -> bool:
        """A new question gets the last answer again; a loop that comes back for more finds the end."""
        calls = self._stack(sys._getframe())
        has_asked = calls in self._asking_stacks
        self._asking_stacks.add(calls)
        return has_asked

    def _may_be_done(self) -> bool:
        return self._console.has_output and threading.active_count() == 1

    def _is_idling(self) -> bool:
        calls = self._main_stack() if self._idle_lines and self._may_be_done() else ()
        return bool(calls) and calls[-1].line in self._idle_lines

    def _on_attempt(self, attempt: Attempt) -> None:
        if self._ending_thread == threading.get_ident():
            raise PermissionError(attempt.sentence)
        self._report(attempt, self._stack(sys._getframe()))

    def _report(self, attempt: Attempt, calls: Calls) -> None:
        attempt = attempt._replace(line=calls[-1].line if calls else None)
        child.note(attempt)
        self._stop_for(attempt, calls)

    def _stop_for(self, attempt: Attempt, calls: Calls) -> None:
        if attempt.is_harmless and self._may_end_at(calls):
            self._end(None, None)
        self._end(None, PermissionError(attempt.sentence), calls)

    def _may_end_at(self, calls: Calls) -> bool:
        """A window or a wait outside any recursion is taken for the program's end."""
        return self._is_main and len({call.function for call in calls}) == len(calls)

    def _is_busy(self) -> bool:
        """Whether the program used the processor in the last half of its time, and may be using it still.

        A lone thread that waits for another will never work again, however late it began to wait.
        """
        frame = sys._current_frames().get(threading.main_thread().ident or 0)
        waits = frame is not None and frame.f_globals is vars(threading) and threading.active_count() == 1
        return not waits and self._work - self._early_work > _LEAST_WORK

    def _watch(self, on_tick: Callable[[], None]) -> None:
        while True:
            sleep(_TICK)
            self._work = time.process_time() - time.thread_time()  # of every thread but this one
            if self.elapsed <= self._seconds / 2:
                self._early_work = self._work
            if attempt := child.attempt_of_a_fork():
                self._stop_for(attempt, self._main_stack())
            if self._is_idling() and self._may_end_at(self._main_stack()):
                self._end(None, None)
            if self.elapsed > self._seconds:
                if self.has_output and not (self._is_busy() or self.has_started_process):
                    self._report(Attempt(AttemptKind.WAIT), self._main_stack())
                self.stop(Limit.TIME)
            if confinement.is_over_memory():
                self.stop(Limit.MEMORY)
            try:
                on_tick()
            except MemoryError:
                self.stop(Limit.MEMORY)

    def _end(self, limit: Limit | None, error: BaseException | None, calls: Calls = ()) -> None:
        if os.getpid() != self._process:  # the program forked, and this is its copy
            os._exit(0)
        self._ending.acquire()
        self._ending_thread = threading.get_ident()
        is_busy = self._is_busy()
        confinement.make_room()
        sys.setrecursionlimit(min(sys.getrecursionlimit() + _FRAMES_TO_JUDGE, 2**31 - 1))
        gc.disable()
        if error and not calls:
            calls = self._calls(traceback.walk_tb(error.__traceback__))
        elif limit:
            calls = self._main_stack()
        child.announce(running=False)
        try:
            console = self._console
            ending = Ending(
                limit,
                None if limit else error,
                calls,
                console.output,
                console.questions,
                self.elapsed,
                console.end,
                console.length,
                self.has_started_process,
                self.has_started_process or self._threads > 1,
                is_busy,
            )
            child.note_last_line(ending.line)
            self._on_end(ending)
        finally:
            os._exit(1)

    def _main_stack(self) -> Calls:
        frame = sys._current_frames().get(threading.main_thread().ident or 0)
        return self._stack(frame) if frame else ()

    def _stack(self, frame: FrameType) -> Calls:
        return self._calls(traceback.walk_stack(frame))[::-1]

    def _calls(self, frames: Iterable[tuple[FrameType, int]]) -> Calls:
        name = str(self.file)
        return tuple(
            Call(frame.f_code.co_name, line) for frame, line in frames if frame.f_code.co_filename == name
        )


def limit_reached(limit: Limit, seconds: float) -> str:
    """Returns the sentence that says which limit stopped the program."""
    if limit is Limit.TIME:
        shown = fractional(seconds, 0 if seconds == int(seconds) else 1)
        return tr("It was stopped at the limit of {seconds} s.", seconds=shown)
    if limit is Limit.MEMORY:
        return tr("It was stopped at the limit of 1 GB of memory.")
    if limit is Limit.STEPS:
        return tr("It was stopped at the limit on recorded steps.")
    return tr("It keeps asking for input. Give its answers with --input, one a line.")


def crash(ending: Ending) -> str:
    """Returns the sentence that says which error ended the program, and where."""
    error, line = ending.error_text, ending.line
    if not line:
        return tr("It fails with {error}.", error=error)
    if isinstance(ending.error, SyntaxError) and not ending.calls:
        return tr("Python cannot read line {line}: {error}.", line=line, error=error.rstrip(".?"))
    return tr("Line {line} raises {error}.", line=line, error=error.rstrip("."))


def doubt_about_crash(ending: Ending, *, may_need_jupyter: bool) -> str:
    """Returns a sentence on how our way of running it may have caused the crash, or else an empty one."""
    error, version = ending.error, sys.version.split()[0]
    if isinstance(error, ImportError):
        return tr("It needs a module that is not here. Check a copy that does without it.")
    if isinstance(error, OSError) or type(error).__name__ == "TclError":
        return tr(
            "It runs on a copy of its own folder, with no terminal. Put any file that it needs beside it."
        )
    if isinstance(error, RuntimeError) and "start new thread" in str(error):
        return tr("Our limit on memory may have caused that.")
    if may_need_jupyter:
        return tr("We ran its cells in order in Python {version}, without Jupyter.", version=version)
    if (
        isinstance(error, SyntaxError)
        or (isinstance(error, AttributeError) and _is_library(error.obj))
        or (isinstance(error, NameError) and error.name in ("xrange", "raw_input"))
    ):
        return tr("Our Python is {version}, and another version may run it.", version=version)
    return ""


def _is_library(value: object) -> bool:
    """Whether it is a library's module. A module of the program's own is a copy in the scratch folder."""
    file = vars(value).get("__file__") if isinstance(value, ModuleType) else child.scratch_folder()
    return not Path(file or "").is_relative_to(child.scratch_folder())


def why_lost(timed_out: bool, seconds: float) -> str:
    """Returns the sentences that say why a run handed nothing back."""
    if timed_out:
        return f"{limit_reached(Limit.TIME, seconds)} {tr('It was stuck in one long step.')}"
    return tr(
        "It ended Python abruptly, so its steps were lost. If it calls os._exit(), use sys.exit() instead."
    )

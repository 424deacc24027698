"""Inside the child: runs the user's code as `python FILE` would, until it ends or reaches a limit."""

import ast
import builtins
import gc
import io
import os
import random
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from time import sleep  # the real one, whatever becomes of time.sleep
from types import FrameType, ModuleType
from typing import Any

from nqueens_gui.programs import confinement
from nqueens_gui.programs.child import announce
from nqueens_gui.programs.stack import Call, Calls

MOST_OUTPUT = 2_000_000  # bytes kept
MOST_QUESTIONS = 20_000

# What judge sites import for a solution, so that it need not.
_SUPPLIED_MODULES = "bisect collections copy functools heapq itertools math operator random re string sys"
_SUPPLIED_CONTENTS = "typing math heapq bisect copy functools itertools collections"


class Limit(Enum):
    TIME = auto()
    MEMORY = auto()
    STEPS = auto()
    QUESTIONS = auto()


@dataclass
class Ending:
    limit: Limit | None
    error: BaseException | None
    calls: Calls  # where the program was; empty if it ran to its end
    output: str
    questions: int  # how often it read its input
    seconds: float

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
        return f"{type(error).__name__}: {text}".removesuffix(": ").split("\n")[0][:300]


class _Output(io.RawIOBase):
    def __init__(self) -> None:
        self.kept = bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self.kept += data[: MOST_OUTPUT - len(self.kept)]
        return len(data)


class _Input(io.RawIOBase):
    """A line at a time, and the last one again and again. Only reading it whole comes to an end."""

    def __init__(self, text: str, on_too_many: Callable[[], None]) -> None:
        self.lines = [f"{line}\n".encode() for line in text.splitlines() or [""]]
        self.questions = 0
        self._on_too_many = on_too_many

    def readable(self) -> bool:
        return True

    def readall(self) -> bytes:
        rest = b"".join(self.lines[self.questions :])
        self.questions = max(self.questions, len(self.lines))
        return rest

    def readinto(self, buffer: Any) -> int:
        if self.questions >= MOST_QUESTIONS:
            self._on_too_many()
        line = self.lines[min(self.questions, len(self.lines) - 1)][: len(buffer)]
        self.questions += 1
        buffer[: len(line)] = line
        return len(line)


class _Keyboard(io.TextIOWrapper):
    def __init__(self, source: _Input) -> None:
        super().__init__(io.BufferedReader(source), encoding="utf-8")
        self._source = source

    def __next__(self) -> str:  # type: ignore[override]
        """`for line in sys.stdin` reads to the end, so it must find one."""
        if self._source.questions >= len(self._source.lines):
            raise StopIteration
        return self.readline()


class ProgramRun:
    """`on_end` is called once, on whichever thread sees the end first, and must end the process."""

    def __init__(self, file: Path, seconds: float, answer: str, on_end: Callable[[Ending], None]) -> None:
        self.file = file
        self._seconds = seconds
        self._on_end = on_end
        self._input = _Input(answer, lambda: self.stop(Limit.QUESTIONS))
        self._output = _Output()
        self._printer = io.TextIOWrapper(self._output, "utf-8", "replace", write_through=True)  # type: ignore[type-var]
        self._ending = threading.Lock()
        self._process = os.getpid()
        self._started = time.monotonic()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def bytes_printed(self) -> int:
        return len(self._output.kept)

    def namespace(self, name: str, source: str, arguments: Iterable[str]) -> dict[str, Any]:
        # A `count` that the program forgot to set to 0 must stay undefined, and not become itertools'.
        nodes = list(ast.walk(ast.parse(source)))
        own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        if not any(isinstance(node, ast.Call) and ast.unparse(node.func) == "count" for node in nodes):
            own.add("count")
        for module in map(import_module, _SUPPLIED_CONTENTS.split()):
            for key in getattr(module, "__all__", None) or dir(module):
                if not key.startswith("_") and key not in own:
                    vars(builtins).setdefault(key, getattr(module, key))
        vars(builtins).update({key: import_module(key) for key in _SUPPLIED_MODULES.split()})
        vars(builtins).update(exit=sys.exit, quit=sys.exit)  # a bundle has neither
        random.seed(0)
        sys.argv = [str(self.file), *arguments]
        sys.path.insert(0, str(self.file.parent))
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.file)
        return vars(module)

    def start(self, work: Callable[[], None], on_tick: Callable[[], None] = lambda: None) -> None:
        sys.stdin, sys.stdout, sys.stderr = _Keyboard(self._input), self._printer, self._printer
        self._started = time.monotonic()
        announce(running=True)
        threading.Thread(target=self._watch, args=(on_tick,), daemon=True).start()
        try:
            work()
            for thread in threading.enumerate():
                if not thread.daemon and thread is not threading.current_thread():
                    thread.join()
        except SystemExit:
            pass
        except MemoryError as error:
            self._end(Limit.MEMORY, error)
        except BaseException as error:
            self._end(None, error)
        self._end(None, None)

    def stop(self, limit: Limit) -> None:
        self._end(limit, None)

    def _watch(self, on_tick: Callable[[], None]) -> None:
        while True:
            sleep(0.02)
            if self.elapsed > self._seconds:
                self.stop(Limit.TIME)
            if confinement.is_over_memory():
                self.stop(Limit.MEMORY)
            try:
                on_tick()
            except MemoryError:
                self.stop(Limit.MEMORY)

    def _end(self, limit: Limit | None, error: BaseException | None) -> None:
        if os.getpid() != self._process:  # the program forked, and this is its copy
            os._exit(0)
        self._ending.acquire()
        confinement.make_room()
        sys.setrecursionlimit(min(sys.getrecursionlimit() + 1000, 2**31 - 1))
        gc.disable()
        if error:
            calls = self._calls(traceback.walk_tb(error.__traceback__))
        else:
            frame = sys._current_frames().get(threading.main_thread().ident or 0)
            calls = self._calls(traceback.walk_stack(frame))[::-1] if limit and frame else ()
        announce(running=False)
        output = self._output.kept.decode(errors="replace")
        try:
            self._on_end(
                Ending(limit, None if limit else error, calls, output, self._input.questions, self.elapsed)
            )
        finally:
            os._exit(1)

    def _calls(self, frames: Iterable[tuple[FrameType, int]]) -> Calls:
        name = str(self.file)
        return tuple(
            Call(frame.f_code.co_name, line) for frame, line in frames if frame.f_code.co_filename == name
        )

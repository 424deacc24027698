"""Replaces library functions as they are imported: those unseen by the hook, or that would fail here."""

import builtins
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from typing import Any

from nqueens_gui.programs.guarding.attempts import Attempt, Deed
from nqueens_gui.programs.guarding.audit import command_text

# Commands that only dress the console, or wait for a key. An empty one turns on colours in Windows.
_CONSOLE_COMMAND = re.compile(
    r"(@?(cls|clear|pause|colou?r( \w+)?|chcp \d+|(title|mode)( [\w ,:=-]*)?)( ?>\s?nul)?)?", re.IGNORECASE
)
_WINDOWS = [
    "_tkinter:create",
    "cv2:imshow",
    "PIL.ImageShow:show",
    "pygame.display:set_mode",
    *(
        f"{binding}.QtWidgets:{function}"
        for binding in ("PySide6", "PyQt6", "PyQt5")
        for function in ("QWidget.show", "QDialog.exec", "QApplication.exec")
    ),
]
_UNAUDITED_WRITES = ("_dbm:open", "_gdbm:open", "os:mkfifo", "os:mknod")
# A stack counts against the cap on memory even while it is unused, and Windows refuses one of 256 MB.
_LARGEST_STACK = 255 << 20
_KEYS = {"getch": b"\r", "getche": b"\r", "getwch": "\r", "getwche": "\r"}


def install_stand_ins(on_attempt: Callable[[Attempt], None]) -> None:
    """Each stand-in is given the real function, and then the program's arguments."""
    waiting: dict[str, Callable[..., Any]] = {
        "os:system": _unless_for_console,
        "subprocess:call": _unless_for_console,
        "subprocess:run": _run_unless_for_console,
        "_posixsubprocess:fork_exec": _audited_fork,
        "os:get_terminal_size": lambda *_: os.terminal_size((80, 24)),
        # Neither answer is safe: a key may cut the search short, and without one it may wait for good.
        "msvcrt:kbhit": lambda _: on_attempt(Attempt(Deed.TERMINAL)),
        "threading:stack_size": lambda real, size=0: real(min(size, _LARGEST_STACK)),
    }
    waiting |= dict.fromkeys(_WINDOWS, lambda *_, **__: on_attempt(Attempt(Deed.WINDOW)))
    waiting |= dict.fromkeys(_UNAUDITED_WRITES, _audited_write)
    waiting |= {f"msvcrt:{name}": partial(_press, key) for name, key in _KEYS.items()}
    real_import = builtins.__import__

    def replace_those_loaded() -> None:
        for place in list(waiting):
            module, _, path = place.partition(":")
            if module not in sys.modules:
                continue
            *owners, name = path.split(".")
            with suppress(KeyError, AttributeError):
                owner = reduce(getattr, owners, sys.modules[module])
                real = getattr(owner, name)
                setattr(owner, name, partial(waiting.pop(place), real))

    def import_and_replace(*arguments: Any, **keywords: Any) -> Any:
        before = len(sys.modules)
        module = real_import(*arguments, **keywords)
        if len(sys.modules) != before:
            replace_those_loaded()
        return module

    replace_those_loaded()
    builtins.__import__ = import_and_replace


def _is_for_console(command: object) -> bool:
    parts = re.split(r"[;&|]+", command_text(command))
    return all(_CONSOLE_COMMAND.fullmatch(part.strip()) for part in parts)


def _unless_for_console(real: Callable[..., int], *arguments: Any, **keywords: Any) -> int:
    return 0 if arguments and _is_for_console(arguments[0]) else real(*arguments, **keywords)


def _run_unless_for_console(real: Callable[..., object], *arguments: Any, **keywords: Any) -> object:
    if arguments and _is_for_console(arguments[0]):
        nothing = "" if keywords.get("text") else b""
        return sys.modules["subprocess"].CompletedProcess(arguments[0], 0, nothing, nothing)
    return real(*arguments, **keywords)


def _audited_fork(real: Callable[..., int], *arguments: Any) -> int:
    """This is how multiprocessing starts its processes on macOS. Only Python 3.14 audits it."""
    sys.audit("_posixsubprocess.fork_exec")
    return real(*arguments)


def _audited_write(real: Callable[..., object], path: Any, *arguments: Any, **keywords: Any) -> object:
    sys.audit("open", path, None, os.O_CREAT)
    return real(path, *arguments, **keywords)


def _press(key: object, real: object) -> object:
    return key

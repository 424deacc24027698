"""Standard output and error, whatever state they were handed over in."""

import errno
import io
import os
import sys
from typing import Any

_WARNING_ICON = 0x30
_LONGEST_REMARK = 2000  # characters; a box does not scroll


class _Forgiving(io.FileIO):
    """A remark that cannot be delivered is no reason to stop the work."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content) or len(content)
        except OSError:
            return len(content)


class _MessageBoxes(io.StringIO):
    """Each flush shows what has been written. Windows draws the box, as Qt may be what has failed."""

    def flush(self) -> None:
        if sys.platform == "win32" and (remark := self.getvalue().strip()[-_LONGEST_REMARK:]):
            import ctypes

            self.seek(0)
            self.truncate()
            ctypes.windll.user32.MessageBoxW(None, remark, "nqueens-gui", _WARNING_ICON)


def prepare(*, may_show_boxes: bool = False) -> None:
    # A closed stream's number would go to the next file opened. Read-only, it fails as a closed one does.
    if sys.stdout is None:
        _point_at_nothing(1, os.O_RDONLY)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(io.FileIO(1, "w", closefd=False)))
    if sys.stderr is None:
        _point_at_nothing(2, os.O_WRONLY)
    if sys.stderr is None and may_show_boxes:
        sys.stderr = _MessageBoxes()
    elif sys.stderr is None or not sys.stderr.isatty():
        sys.stderr = io.TextIOWrapper(_Forgiving(2, "w", closefd=False), line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def drop_output() -> None:
    """Whatever is still buffered would fail again at exit, or wait for a reader."""
    _point_at_nothing(sys.stdout.fileno(), os.O_WRONLY)


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _point_at_nothing(descriptor: int, flags: int) -> None:
    if (nothing := os.open(os.devnull, flags)) != descriptor:
        os.dup2(nothing, descriptor)
        os.close(nothing)

"""What only some systems have, and the marks of the tests that need it."""

import ctypes
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

IS_WINDOWS = sys.platform == "win32"


def _can_make_links():
    with tempfile.TemporaryDirectory() as folder, suppress(OSError):
        (link := Path(folder, "link")).symlink_to("file")
        return link.is_symlink()  # Wine reports success, and makes none
    return False


def is_running(process):
    if IS_WINDOWS:  # where signal 0 is Ctrl+C
        kernel, may_wait = ctypes.windll.kernel32, 0x100000
        handle = kernel.OpenProcess(may_wait, False, process)
        is_unfinished = bool(handle and kernel.WaitForSingleObject(handle, 0))
        kernel.CloseHandle(handle)
        return is_unfinished
    with suppress(ProcessLookupError):
        os.kill(process, 0)
        return True
    return False


def windows_lacks(what):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"Windows has no {what}")


on_windows = pytest.mark.skipif(not IS_WINDOWS, reason="only Windows behaves so")
needs_links = pytest.mark.skipif(
    not _can_make_links(), reason="Windows keeps symbolic links for administrators, and Wine has none"
)

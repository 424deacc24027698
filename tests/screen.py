"""A virtual X screen, for what must be seen through a real window system."""

import os
import subprocess
from contextlib import contextmanager

import pytest

from tests.systems import IS_WINDOWS

GIVE_UP = int(os.environ.get("GIVE_UP", 120))  # seconds; it only keeps a broken test from hanging


@contextmanager
def xvfb(size="1440x900"):
    """Yields the environment of a process that is to appear on it."""
    if IS_WINDOWS:
        pytest.skip("Windows has no X server")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            environment = {key: value for key, value in os.environ.items() if key != "WAYLAND_DISPLAY"}
            yield environment | {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


def xdotool(environment, *words):
    return subprocess.check_output(["xdotool", *words], env=environment, text=True, timeout=GIVE_UP)


@contextmanager
def window_of(command, environment):
    """Starts the app, and yields its process once its window has the keyboard."""
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            search = ["search", "--sync", "--all", "--onlyvisible", "--pid", str(process.pid)]
            process.window = xdotool(environment, *search, "--name", " nqueens-gui$").split()[0]
            xdotool(environment, "windowfocus", "--sync", process.window)
            yield process
        finally:
            process.kill()


def wait_for_title(environment, pattern):
    xdotool(environment, "search", "--sync", "--name", pattern)


def quit_by_key(process, environment):
    xdotool(environment, "key", "ctrl+q")
    _, errors = process.communicate(timeout=GIVE_UP)
    return process.returncode, errors

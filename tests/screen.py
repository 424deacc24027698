"""A virtual X screen, for what must be seen through a real window system."""

import os
import subprocess
from contextlib import contextmanager


@contextmanager
def xvfb(size="1440x900"):
    """Yields the environment of a process that is to appear on it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            environment = {key: value for key, value in os.environ.items() if key != "WAYLAND_DISPLAY"}
            yield environment | {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()

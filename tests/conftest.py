import os
import threading

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_leaked_threads():
    before = set(threading.enumerate())
    yield
    for thread in threading.enumerate():
        if thread.name == "compiler":  # it cannot be cancelled, and ends by itself
            thread.join()
    # A QThread shows up here as a dummy that never goes away; the Qt fixtures check those.
    leaked = [t for t in set(threading.enumerate()) - before if not isinstance(t, threading._DummyThread)]
    assert not leaked


@pytest.fixture(params=["plain", "compiled"])
def either_kernel(request, monkeypatch):
    """Runs a test before and after the compiled loops have loaded."""
    from nqueens_gui.counting import kernels, loops
    from nqueens_gui.counting.watch import Watch

    if request.param == "plain":
        monkeypatch.setattr(kernels, "_kernels", {})
    else:
        for loop in (loops.count_safe, loops.count_ahead, loops.audit, loops.list_safe):
            kernels.kernel(loop, Watch())

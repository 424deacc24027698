"""Frames, latency, memory and start-up of the real window under Xvfb. Linux only.

python -m tests.benchmarks.window [SCENARIO ...]    (soak runs only when named)

SLOW=1 shares each core with a busy process, to stand in for a classroom machine. RUNS sets the runs of each.
OLDER=FOLDER takes turns with another checkout, which must have the same scenarios.
"""

import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path

from nqueens_gui.programs.shown import CallsRequest
from tests.screen import xvfb

RUNS = int(os.environ.get("RUNS", 5))
FOLDERS = [".", *filter(None, [os.environ.get("OLDER")])]
HARD_SUDOKU = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"
BARE = """
from PySide6.QtWidgets import QApplication, QMainWindow
application = QApplication([])
window = QMainWindow()
window.resize(1440, 900)
window.show()
application.exec()
"""
# Ends the process once the window's first painting is over.
UNTIL_PAINTED = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMainWindow
QMainWindow.paintEvent = lambda *_: QTimer.singleShot(0, lambda: os._exit(0))
"""
# Ours is first painted empty. This ends the process once its panels have been painted too.
UNTIL_FILLED = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMainWindow
QMainWindow.paintEvent = lambda self, _: self.centralWidget() and QTimer.singleShot(0, lambda: os._exit(0))
"""


def status(key):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(key))


class Rig:
    """The window, started as the command starts it, with the time of each painting of a new position."""

    def __init__(self, instance, mode="pruned", *, waits_for_total=True):
        """`instance` is a board's size, or the keywords of another problem."""
        from PySide6.QtCore import QEvent

        from nqueens_gui.counting import kernels
        from nqueens_gui.problems import registry
        from nqueens_gui.problems.kind import Origin
        from nqueens_gui.search.solver import Search
        from nqueens_gui.ui.launch import start_qt
        from nqueens_gui.ui.problem import prepared
        from nqueens_gui.ui.settings import Settings
        from nqueens_gui.ui.window import Window

        self.frames = frames = []

        class Timed(Window):
            shown = None

            def event(self, event):
                is_frame = event.type() == QEvent.Type.UpdateRequest
                handled = super().event(event)
                if is_frame and self.shown is not self.session.player.run.snapshot:
                    self.shown = self.session.player.run.snapshot
                    frames.append(time.perf_counter())
                return handled

        kernels.hide_from_garbage_collector()
        self.application = start_qt()
        values = {"n": instance} if isinstance(instance, int) else dict(instance)
        kind = registry.kind_for(values.pop("problem", None), values, Origin.API)
        prepared(made := kind.make(values, Origin.API))
        self.window = Timed(Search(made.problem, registry.mode_named(mode)), Settings())
        self.player = self.window.session.player
        self.run = self.player.run
        self.window.resize(1920, 1080)
        self.window.show()
        self.until(lambda: self.run.snapshot.visits and self.window.main_page.picture.picture.is_ready)
        self.until(lambda: not waits_for_total or self.run.measurement.total or self.run.measurement.too_big)
        self.for_seconds(0.1)

    def until(self, done):
        from PySide6.QtCore import QEventLoop

        while not done():
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def for_seconds(self, seconds):
        end = time.perf_counter() + seconds
        self.until(lambda: time.perf_counter() > end)

    def time_to_show(self, move):
        """In milliseconds, paint included."""
        began = time.perf_counter()
        self.player.go(move)
        self.until(lambda: not self.player.move and self.window.shown is self.run.snapshot)
        taken = 1000 * (self.frames[-1] - began)
        self.for_seconds(0.05)
        return taken

    def smoothness(self, first=0):
        frames = self.frames[first:]
        return {
            "frames a second": -(len(frames) - 1) / (frames[-1] - frames[0]),  # negative: least is worst
            "longest gap, ms": 1000 * max(later - earlier for earlier, later in pairwise(frames)),
            "peak MB": status("VmHWM") / 1024,
        }


def on_stage(rig):
    rig.window.toggle_presenting()


def recorded_2_million(rig):
    from tests.independent import make
    from tests.trees import recorded

    rig.player.open(recorded(make(8, "naive"), 2_000_000, own=True))


def at_max_speed(n, mode, prepare=None):
    rig = Rig(n, mode)
    if prepare:
        prepare(rig)
        rig.for_seconds(0.5)
    rig.player.set_speed(float("inf"))
    rig.player.play()
    first, began = len(rig.frames), time.perf_counter()
    rig.until(
        lambda: (
            rig.run.measurement.total
            and rig.player.run.position.nodes * 10 >= rig.run.measurement.total.nodes
        )
    )
    early = status("VmRSS")
    rig.until(lambda: not rig.player.playing)
    return rig.smoothness(first) | {
        "memory at the end over a tenth of the way": status("VmRSS") / early,
        "seconds to the end": time.perf_counter() - began,
    }


def million_calls():
    """The first million calls of the knight's tours of 5×5, with their board."""
    from nqueens_gui.playback.moves import ToNode
    from tests.benchmarks.calls import PROGRAMS

    rig = Rig(4)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "tours.py")).write_text(PROGRAMS["knight's tours"].replace("4", "5"))
        programs, began = rig.window.opener.programs, time.perf_counter()
        programs.check(CallsRequest(file, seconds=300))
        rig.until(lambda: not programs.is_checking and not rig.player.move)
        opening = time.perf_counter() - began
        assert rig.run.tree.calls.calls == 1_000_000
        rig.until(lambda: (images := rig.window.main_page.timeline.images) and images.tree is rig.run.tree)
        seeks, work = [], []
        for node in random.Random(1).sample(range(2, 10**6), 40):
            before = time.process_time()
            seeks.append(rig.time_to_show(ToNode(node)))
            work.append(1000 * (time.process_time() - before))
        rig.player.reset()
        rig.player.set_speed(float("inf"))
        rig.player.play()
        first, before = len(rig.frames), time.process_time()
        rig.until(lambda: not rig.player.playing)
        figures = rig.smoothness(first) | {
            "processor for a frame, ms": 1000 * (time.process_time() - before) / (len(rig.frames) - first),
            "longest seek, ms": max(seeks),
            "processor for a seek, most ms": max(work),
            "seconds to open": opening,
            "processor to record, s": os.times().children_user + os.times().children_system,
        }
        programs.check_again()
        rig.until(lambda: not programs.is_checking and not rig.player.move)
    return figures | {"peak MB after F5": status("VmHWM") / 1024}


def measuring():
    rig = Rig(17)
    rig.player.set_speed(1000)
    rig.player.play()
    first = len(rig.frames)
    rig.until(lambda: rig.run.measurement.settled)
    return rig.smoothness(first)


def playing(instance, mode):
    """For some seconds at each of three speeds, from the start, while the tree is measured."""
    rig = Rig(instance, mode, waits_for_total=False)
    first = len(rig.frames)
    for speed in (60, 10_000, float("inf")):
        rig.player.set_speed(speed)
        rig.player.play()
        end = time.perf_counter() + 4
        rig.until(lambda end=end: time.perf_counter() > end or not rig.player.playing)
    return rig.smoothness(first)


def measured(instance=16, mode="pruned"):
    rig = Rig(instance, mode)
    timeline = rig.window.main_page.timeline
    rig.until(lambda: rig.run.measurement.settled)
    assert rig.run.measurement.counted
    rig.until(lambda: timeline.images and timeline.images.measured == rig.run.measurement.total.nodes)
    rig.until(lambda: rig.window.session.comparer.is_settled)
    return rig


def scrubbing():
    from PySide6.QtCore import QPoint, Qt, QTimer
    from PySide6.QtTest import QTest

    rig = measured()
    timeline, places = rig.window.main_page.timeline, iter(range(10, 1880, 4))
    QTest.mousePress(timeline, Qt.MouseButton.LeftButton, pos=QPoint(8, 20))
    mouse = QTimer(interval=8, timerType=Qt.TimerType.PreciseTimer)
    mouse.timeout.connect(
        lambda: QTest.mouseMove(timeline, QPoint(x, 20)) if (x := next(places, 0)) else mouse.stop()
    )
    mouse.start()
    first = len(rig.frames)
    rig.until(lambda: not mouse.isActive())
    return rig.smoothness(first)


def seeking(prepare=None, instance=16, mode="pruned", times=200):
    from nqueens_gui.playback.moves import ToNode

    rig, rng, taken = Rig(8) if prepare else measured(instance, mode), random.Random(1), []
    if prepare:
        prepare(rig)
        rig.for_seconds(1)
    for _ in range(times):
        taken.append(rig.time_to_show(ToNode(rng.randint(1, rig.run.measurement.total.nodes))))
    return latency(taken)


def sudoku(mode, speed):
    """Plays for five seconds, from a node well into the measured tree."""
    from nqueens_gui.playback.moves import ToNode

    rig = Rig({"puzzle": HARD_SUDOKU}, mode)
    rig.until(lambda: rig.window.session.comparer.is_settled and not rig.player.pool.is_busy)
    rig.time_to_show(ToNode(random.Random(1).randint(2, rig.run.measurement.total.nodes // 4)))
    rig.player.set_speed(speed)
    rig.player.play()
    first = len(rig.frames)
    rig.for_seconds(5)
    return rig.smoothness(first)


def typing_sudoku():
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    rig, taken = Rig({"puzzle": "." * 81}), []
    rig.window.activateWindow()
    rig.window.main_page.picture.setFocus()
    rig.for_seconds(1)
    for clue in HARD_SUDOKU.replace(".", "0"):
        began = time.perf_counter()
        QTest.keyClick(rig.window.windowHandle(), Qt.Key(ord(clue)))
        rig.application.processEvents()
        taken.append(1000 * (time.perf_counter() - began))
        rig.for_seconds(0.2)
    assert rig.run.tree.problem.puzzle.word == HARD_SUDOKU
    return latency(taken)


def line_stepping():
    from nqueens_gui.playback.moves import LineOn, ToNode

    rig, taken = measured(), []
    rig.player.go(ToNode(10**9))
    on_stage(rig)
    rig.window.session.stage.next_panel(left_out=())
    rig.for_seconds(0.5)
    for _ in range(200):
        taken.append(rig.time_to_show(LineOn()))
    return latency(taken)


def latency(taken):
    return {
        "median ms": statistics.median(taken),
        "99th percentile ms": statistics.quantiles(taken, n=100)[98],
    }


def soak():
    """Ten minutes at max speed, with a new size and mode every two seconds."""
    from PySide6.QtCore import QTimer

    from nqueens_gui.problems.queens.problem import QUEENS_MODES

    rig, rng, minutes = Rig(8), random.Random(1), []
    (awake := QTimer(interval=50)).start()
    rig.player.set_speed(float("inf"))
    for _ in range(10):
        for _ in range(30):
            rig.window.parts.present.set_size(rng.randint(4, 32))
            rig.window.session.set_mode(rng.choice(list(QUEENS_MODES.values())[1:]))
            rig.player.play()
            rig.for_seconds(2)
        minutes.append((status("VmRSS") // 1024, status("Threads")))
        rig.frames.clear()
    awake.stop()
    print("MB and threads, minute by minute:", minutes, file=sys.stderr)
    return {"memory at the end over minute 3": minutes[-1][0] / minutes[2][0]}


CHANCE = random.Random(1)
WEIGHTS = [CHANCE.randint(1, 100) for _ in range(60)]
PLAIN_RING = [(vertex, (vertex + 1) % 300) for vertex in range(300)]  # its totals are exact
RING_OF_300 = ",".join(f"{vertex}-{(vertex + step) % 300}" for vertex in range(300) for step in (1, 17))
TWENTY, HUNDRED = (",".join(f"x{number}" for number in range(count)) for count in (20, 100))
# Those that can be measured, and then the largest that each problem takes.
MEASURED = {
    "weights": ({"weights": WEIGHTS, "target": sum(WEIGHTS) // 2}, "pruned"),
    "usa": ({"graph": "usa", "colours": 4}, "pruned"),
    "sudoku": ({"puzzle": HARD_SUDOKU}, "pruned"),
    "usa-fewest": ({"graph": "usa", "colours": 4}, "fewest"),
    "send-more": ({"model": Path(__file__).parents[1] / "problems/model/samples/send-more.csp"}, "pruned"),
    "dodecahedron": ({"problem": "circuit", "graph": "dodecahedron"}, "pruned"),
}
LARGEST = {
    "model-20": ({"model": f"{TWENTY} in 1..20\n({TWENTY.replace(',', '+')}) % 2 == 0\n"}, "pruned"),
    "model-100": ({"model": f"{HUNDRED} in 1..100\n({HUNDRED.replace(',', '+')}) % 2 == 0\n"}, "pruned"),
    "colouring-300": ({"graph": RING_OF_300, "colours": 12}, "pruned"),
    "circuit-300": ({"problem": "circuit", "graph": RING_OF_300}, "pruned"),
}
SCENARIOS = {
    "max-8-naive": lambda: at_max_speed(8, "naive"),
    "max-14-pruned": lambda: at_max_speed(14, "pruned"),
    "max-16-pruned": lambda: at_max_speed(16, "pruned"),
    "stage-8-naive": lambda: at_max_speed(8, "naive", on_stage),
    "stage-16-pruned": lambda: at_max_speed(16, "pruned", on_stage),
    "max-recorded": lambda: at_max_speed(8, "pruned", recorded_2_million),
    "seeking-recorded": lambda: seeking(recorded_2_million),
    "lines-16": line_stepping,
    "measuring-17": measuring,
    "scrubbing-16": scrubbing,
    "seeking-16": seeking,
    "max-sudoku-pruned": lambda: sudoku("pruned", float("inf")),
    "max-sudoku-forward": lambda: sudoku("forward", float("inf")),
    "max-sudoku-naive": lambda: sudoku("naive", float("inf")),
    "fast-sudoku-pruned": lambda: sudoku("pruned", 1000),
    "fast-sudoku-fewest": lambda: sudoku("fewest", 100),
    "typing-sudoku": typing_sudoku,
    "million-calls": million_calls,
    **{f"seeking-{name}": partial(seeking, None, *search) for name, search in MEASURED.items()},
    **{f"playing-{name}": partial(playing, *search) for name, search in (MEASURED | LARGEST).items()},
    "seeking-ring": lambda: seeking(None, {"graph": PLAIN_RING, "colours": 12}, times=10),
    "soak": soak,
}


def first_paint(environment):
    def once(code, folder):
        """Returns the seconds by the clock, and those of the processor, which other work disturbs less."""
        began = time.perf_counter()
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, "-c", code], env=environment, cwd=folder, check=True)
        return time.perf_counter() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    ours = (
        "from nqueens_gui.cli.main import main\n{}main()".format
    )  # which loads before Qt, as in a real start
    starts = {"bare": (UNTIL_PAINTED + BARE, ".")}
    for folder in FOLDERS:
        starts[f"first-paint, in {folder}"] = ours(UNTIL_PAINTED), folder
        starts[f"filled, in {folder}"] = ours(UNTIL_FILLED), folder
    rounds = [{name: once(*start) for name, start in starts.items()} for _ in range(2 * RUNS)]
    for index, clock in enumerate(("by the clock", "of the processor")):
        medians = {name: statistics.median(each[name][index] for each in rounds) for name in starts}
        bare = medians.pop("bare")
        for name, taken in medians.items():
            print(f"{name}: {taken:.2f} s {clock}, {taken / bare:.2f}× a bare window's {bare:.2f} s")


@contextmanager
def slow_cores():
    code = "import os, sys\nos.sched_setaffinity(0, [int(sys.argv[1])])\nwhile True: pass"
    cores = os.sched_getaffinity(0) if os.environ.get("SLOW") else ()
    busy = [subprocess.Popen([sys.executable, "-c", code, str(core)]) for core in cores]
    try:
        yield
    finally:
        for process in busy:
            process.kill()
            process.wait()


def main(names):
    if names[:1] == ["--inside"]:
        print(json.dumps(SCENARIOS[names[1]]()), flush=True)
        os._exit(0)
    subprocess.run(
        [sys.executable, "-c", "import nqueens_gui; nqueens_gui.count(12)"], check=True
    )  # warms the cache
    with xvfb("1920x1080") as environment, tempfile.TemporaryDirectory() as home, slow_cores():
        environment["XDG_CONFIG_HOME"] = home
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode
        for name in names or ["first-paint", *list(SCENARIOS)[:-1]]:
            if name == "first-paint":
                first_paint(environment)
                continue
            inside = [sys.executable, "-m", "tests.benchmarks.window", "--inside", name]
            rounds = [
                [json.loads(subprocess.check_output(inside, env=environment, cwd=each)) for each in FOLDERS]
                for _ in range(1 if name == "soak" else RUNS)
            ]
            for folder, runs in zip(FOLDERS, zip(*rounds, strict=True), strict=True):
                worst = (f"{key} {abs(max(run[key] for run in runs)):.2f}" for key in runs[0])
                print(f"{name}, in {folder}, worst of {len(runs)}:", "; ".join(worst), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])

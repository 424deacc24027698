"""Colouring and circuits: counts against start-up, then seeks and frames in the real window. Linux only.

python -m tests.benchmarks.graphs [count | SCENARIO ...]

Times are processor time, which means something on a busy machine too. 10×10 queens are the yardstick.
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

from tests.benchmarks.window import RUNS, Rig, latency
from tests.screen import xvfb

COUNTS = [
    "--graph australia",
    *(f"--graph usa --colours 4 --mode {mode}" for mode in ("pruned", "forward", "fewest")),
    "--problem circuit --graph dodecahedron",
]
RING = [(vertex, (vertex + 1) % 300) for vertex in range(300)]
# 15 rows of 20, in triangles. Its key does not keep up, so its totals are estimates.
MESH = [
    (vertex, vertex + step)
    for vertex in range(300)
    for step in (1, 20, 21)
    if vertex + step < 300 and (step == 20 or vertex % 20 < 19)
]


def count():
    def seconds(flags):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, "-m", "nqueens_gui", "count", *flags.split()]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    rounds = [[*map(seconds, COUNTS)] for _ in range(RUNS)]
    medians = [*map(statistics.median, zip(*rounds, strict=True))]
    for flags, taken in zip(COUNTS, medians, strict=True):
        print(f"count {flags}: {taken:.2f} s, {taken / medians[0]:.2f}×", flush=True)


def opened(name, mode, **values):
    from nqueens_gui.drawing.picture import picture_of
    from nqueens_gui.problems import registry
    from nqueens_gui.problems.kind import Origin
    from nqueens_gui.search.search import Search

    rig, problem = Rig(4), registry.kinds()[name].make(values, Origin.API).problem
    picture_of(problem).prepare()
    rig.player.set_search(Search(problem, registry.mode_named(mode)))
    rig.until(lambda: rig.run.measurement.total)
    return rig


def seeking(rig, times=200):
    from nqueens_gui.playback.moves import ToNode

    chance, taken = random.Random(1), []
    rig.until(lambda: rig.window.session.comparer.is_settled and not rig.player.pool.is_busy)
    for _ in range(times):
        began = time.process_time()
        rig.time_to_show(ToNode(chance.randint(1, rig.run.measurement.total.nodes)))
        taken.append(1000 * (time.process_time() - began))
    return latency(taken)


def playing(rig, speed, start):
    """For five seconds, from a node deep in the tree."""
    from nqueens_gui.playback.moves import ToNode

    rig.time_to_show(ToNode(start))
    rig.player.set_speed(speed)
    rig.player.play()
    first, began = len(rig.frames), time.thread_time()
    rig.for_seconds(5)
    rig.until(lambda: len(rig.frames) > first + 20)
    each = 1000 * (time.thread_time() - began) / (len(rig.frames) - first)
    return rig.smoothness(first) | {"ms of the GUI thread a frame": each}


SCENARIOS = {
    "seeking-queens": lambda: seeking(opened("queens", "pruned", n=10)),
    "seeking-usa": lambda: seeking(opened("colouring", "forward", graph="usa", colours=4)),
    "seeking-dodecahedron": lambda: seeking(opened("circuit", "pruned", graph="dodecahedron")),
    "seeking-ring": lambda: seeking(opened("colouring", "pruned", graph=RING, colours=12), 10),
    "playing-queens": lambda: playing(opened("queens", "pruned", n=10), 1000, 2),
    "playing-usa": lambda: playing(opened("colouring", "forward", graph="usa", colours=4), 1000, 10**12),
    "playing-dodecahedron": lambda: playing(opened("circuit", "pruned", graph="dodecahedron"), 1000, 2),
    "playing-mesh": lambda: playing(opened("colouring", "fewest", graph=MESH, colours=12), 1000, 290),
    "playing-circuit-mesh": lambda: playing(opened("circuit", "pruned", graph=MESH), 1000, 30_000),
}


def main(names):
    if names[:1] == ["--inside"]:
        print(json.dumps(SCENARIOS[names[1]]()), flush=True)
        os._exit(0)
    with xvfb("1920x1080") as environment, tempfile.TemporaryDirectory() as home:
        environment["XDG_CONFIG_HOME"] = home
        for name in names or ["count", *SCENARIOS]:
            if name == "count":
                count()
                continue
            inside = [sys.executable, "-m", "tests.benchmarks.graphs", "--inside", name]
            figures = json.loads(subprocess.check_output(inside, env=environment))
            print(
                f"{name}:", "; ".join(f"{key} {abs(value):.1f}" for key, value in figures.items()), flush=True
            )


if __name__ == "__main__":
    main(sys.argv[1:])

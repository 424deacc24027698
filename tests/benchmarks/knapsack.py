"""The worst 20 items of the knapsack, against a plain recursion, in processor time taken in one run.

python -m tests.benchmarks.knapsack

The weights are even, each is its own profit, and the capacity is odd. No sack is ever full, so the bound cuts
almost nothing. The window's part needs a display, or QT_QPA_PLATFORM=offscreen.
"""

import os
import resource
import tempfile
import time
from itertools import pairwise
from random import Random

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import nqueens_gui
from nqueens_gui.problems.knapsack.counting import tree_of
from nqueens_gui.problems.knapsack.kind import KIND
from nqueens_gui.problems.knapsack.problem import Knapsack
from nqueens_gui.search.modes import PRUNED
from nqueens_gui.search.solver import Search
from nqueens_gui.ui.launch import start_qt
from nqueens_gui.ui.settings import Settings
from nqueens_gui.ui.window import Window

MOST_SECONDS, MOST_MEGABYTES = 10, 350


def even_items(count):
    """The capacity is half of all the weight."""
    rng = Random(1)
    weights = tuple(2 * rng.randrange(10**5, 10**6) for _ in range(count))
    return Knapsack(weights, weights, sum(weights) // 2 | 1)


def plain(problem):
    """The textbook's recursion, where profits are weights. It returns the nodes and the best."""
    weights, nodes, best = problem.weights, 0, 0

    def visit(depth, weight):
        nonlocal nodes, best
        nodes += 1
        if weight <= problem.capacity:
            best = max(best, weight)
            if min(weight + sum(weights[depth:]), problem.capacity) > best:
                visit(depth + 1, weight + weights[depth])
                visit(depth + 1, weight)

    visit(0, 0)
    return nodes, best


def timed(job):
    began = time.process_time()
    return job(), time.process_time() - began


def in_window(problem):
    """Returns the seconds until the tree and the comparison are counted, and the longest wait for a frame."""
    tree_of.cache_clear()
    began, frames = time.process_time(), []
    window = Window(Search(problem, PRUNED), Settings.load())
    window.show()
    window.session.player.play()
    QApplication.processEvents()  # which paints it for the first time
    frames.append(time.process_time())

    def frame():
        frames.append(time.process_time())
        if window.session.player.run.measurement.settled and window.session.comparer.is_settled:
            QApplication.exit()

    timer = QTimer(interval=16)
    timer.timeout.connect(frame)
    timer.start()
    QApplication.exec()
    timer.stop()
    window.close()
    return frames[-1] - began, max((after - before for before, after in pairwise(frames)))


def main():
    _application = start_qt()
    powers = tuple(2 << index for index in range(20))  # With these, nothing is cut above the last level.
    full = Knapsack(powers, powers, 2**20 - 1)
    for name, problem in (
        ("10 items", even_items(10)),
        ("20 items", even_items(20)),
        ("20 powers of 2", full),
    ):
        totals, ours = timed(lambda problem=problem: nqueens_gui.count(**KIND.values_of(problem)))
        expected, theirs = timed(lambda problem=problem: plain(problem))
        assert (totals.nodes, totals.best) == expected
        ready, wait = in_window(problem)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(
            f"{name}: {totals.nodes:,} nodes in {ours:.2f} s, {ours / theirs:.2f}× a plain recursion. "
            f"Window: {ready:.1f} s, {megabytes} MB, frames at most {1000 * wait:.0f} ms apart."
        )
        assert ready < MOST_SECONDS and megabytes < MOST_MEGABYTES


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_CONFIG_HOME"]:
        main()

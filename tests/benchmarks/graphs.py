"""Counts of colourings and circuits against start-up, in processor time: python -m tests.benchmarks.graphs"""

import resource
import statistics
import subprocess
import sys

from tests.benchmarks.window import RUNS

COUNTS = [
    "--graph australia",
    *(f"--graph usa --colours 4 --mode {mode}" for mode in ("pruned", "forward", "fewest")),
    "--problem circuit --graph dodecahedron",
]


def main():
    def seconds(flags):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, "-m", "nqueens_gui", "count", *flags.split()]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    rounds = [[*map(seconds, COUNTS)] for _ in range(RUNS)]
    medians = [*map(statistics.median, zip(*rounds, strict=True))]
    for flags, taken in zip(COUNTS, medians, strict=True):
        print(f"count {flags}: {taken:.2f} s, {taken / medians[0]:.2f}×", flush=True)


if __name__ == "__main__":
    main()

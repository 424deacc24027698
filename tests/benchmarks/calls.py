"""Times the recording of calls: python -m tests.benchmarks.calls"""

import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.checking import OURS

# Each makes about 100,000 calls.
PROGRAMS = {
    "Fibonacci": """
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
fib(23); fib(18)
""",
    "permutations": """
def arrange(chosen, used, found):
    if len(chosen) == 8:
        found.append(chosen[:])
    for item in range(8):
        if item not in used:
            chosen.append(item); used.add(item)
            arrange(chosen, used, found)
            chosen.pop(); used.remove(item)
arrange([], set(), [])
""",
    "knight's tours": """
JUMPS = ((2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1))
board = [[0] * 5 for _ in range(4)]
def is_free(row, column):
    return 0 <= row < 4 and 0 <= column < 5 and not board[row][column]
def tour(row, column, move):
    board[row][column] = move
    for down, right in JUMPS:
        if is_free(row + down, column + right):
            tour(row + down, column + right, move + 1)
    board[row][column] = 0
for column in range(3): tour(0, column, 1)
""",
}


def best_time(*words, status=0):
    """Of the processor, with that of the child process."""
    times = []
    for _ in range(3):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        assert subprocess.run(words, check=False, capture_output=True).returncode == status
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times)


def time_alone(source):
    started = time.process_time()
    exec(source, {})
    return time.process_time() - started


def time_recording(file):
    file.write_text("")
    idle = best_time(*OURS, "calls", file, "--format", "json", status=3)
    for name, source in PROGRAMS.items():
        file.write_text(source)
        ours, plain = best_time(*OURS, "calls", file, "--format", "json"), best_time(sys.executable, file)
        alone = min(time_alone(source) for _ in range(3))
        print(
            f"{name}: {ours:.2f} s, {ours / plain:.1f}× python FILE; "
            f"less the start of both, {(ours - idle) / alone:.1f}×"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        time_recording(Path(folder, "program.py"))

"""Times the recording of calls: python -m tests.benchmarks.calls [OLDER CHECKOUT]"""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.checking import OURS

RUNS = 5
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


def processor_time(*words, folder=".", status=0):
    """Returns that of a command, with that of its child process."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    assert subprocess.run(words, check=False, capture_output=True, cwd=folder).returncode == status
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def time_recording(file, folders):
    """Takes turns between the commands, so that a slow spell of the machine meets them all."""
    command = [*OURS, "calls", file, "--format", "json"]
    file.write_text("")
    print(f"starting: {min(processor_time(*command, status=3) for _ in range(RUNS)):.2f} s")
    for name, source in PROGRAMS.items():
        file.write_text(source)
        rounds = [
            [
                processor_time(sys.executable, file),
                *(processor_time(*command, folder=each) for each in folders),
            ]
            for _ in range(RUNS)
        ]
        plain, *taken = map(min, zip(*rounds, strict=True))
        for folder, seconds in zip(folders, taken, strict=True):
            print(f"{name}, in {folder}: {seconds:.2f} s, {seconds / plain:.1f}× python FILE", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        time_recording(Path(folder, "program.py"), [".", *sys.argv[1:]])

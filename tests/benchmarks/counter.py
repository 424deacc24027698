"""The counter against peers and an older checkout, as ratios taken in one run.

Times are processor time, except with two threads, which need both cores to themselves.

python -m tests.benchmarks.counter --peer "./some-counter 16" --older ../older-checkout
"""

import argparse
import json
import os
import resource
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from nqueens_gui.problems.queens.kernels import vectors
from nqueens_gui.problems.queens.problem import QUEENS_MODES

ROOT = Path(__file__).resolve().parents[2]
# Numba is told to compile for an older processor, or it would mix newer instructions into a lesser kernel.
TARGETS = {
    "AVX-512": ("x86-64-v4", "+avx,+avx2,+avx512f,+avx512bw"),
    "AVX2": ("x86-64-v3", "+avx,+avx2"),
    "portable": ("generic", ""),
}
# It uses only the public API, so that it runs in any checkout.
WORKER = """
import json, sys, time, nqueens_gui
for line in sys.stdin:
    n, mode, threads = json.loads(line)
    nqueens_gui.count(12, mode)
    clock = time.process_time if threads == 1 else time.perf_counter
    began = clock()
    nodes = nqueens_gui.count(n, mode, threads=threads).nodes
    print(json.dumps([clock() - began, nodes]), flush=True)
"""


class Job(NamedTuple):
    n: int
    mode: str = "pruned"
    threads: int = 1
    target: str | None = None  # or else this processor

    def __str__(self):
        threads = "one thread" if self.threads == 1 else f"{self.threads} threads"
        return f"{self.n}×{self.n} {self.mode}, {threads}, {self.target or vectors.supported()[0]}"


class Workers(ExitStack):
    """A process for each checkout and target, which stays warm between rounds."""

    def __init__(self):
        super().__init__()
        self._processes, self._nodes = {}, {}

    def seconds(self, checkout, job):
        if (checkout, job.target) not in self._processes:
            self._processes[checkout, job.target] = self.enter_context(self._start(checkout, job.target))
        process = self._processes[checkout, job.target]
        print(json.dumps(job[:3]), file=process.stdin, flush=True)
        seconds, nodes = json.loads(process.stdout.readline())
        assert self._nodes.setdefault(job[:2], nodes) == nodes, f"the counts of {job} differ"
        return seconds

    @staticmethod
    def _start(checkout, target):
        environment = os.environ | {"PYTHONPATH": str(checkout)}
        if target:
            environment["NUMBA_CPU_NAME"], environment["NUMBA_CPU_FEATURES"] = TARGETS[target]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-c", WORKER], cwd=checkout, env=environment, **pipes)


def seconds_of(words):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peer", action="append", required=True, help="counts 16×16; may be repeated")
    parser.add_argument("--peer-18", action="append", default=[], help="counts 18×18; may be repeated")
    parser.add_argument("--older", type=lambda path: Path(path).resolve(), help="a checkout to compare with")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--rounds-18", type=int, default=1, help="a round of 18×18 takes up to a minute")
    return parser.parse_args()


def main():
    options = parse_arguments()
    lesser = vectors.supported()[1:]
    jobs = [Job(16), Job(16, threads=2), *(Job(16, target=target) for target in lesser)]
    jobs += [Job(17), Job(17, threads=2), *(Job(17, target=target) for target in lesser if target == "AVX2")]
    jobs += [Job(15, mode, target=target) for mode in ("forward", "fewest") for target in (None, *lesser)]
    jobs += [Job(18)] * bool(options.rounds_18)
    peers = {16: options.peer, 18: options.peer_18 if options.rounds_18 else []}
    counts = [
        "-n 30 --first",
        *(f"-n 14 --mode {name}" for name in QUEENS_MODES if name not in ("anywhere", "arc")),
    ]
    ours = [f"{shlex.quote(sys.executable)} -m nqueens_gui count {words}" for words in counts]
    checkouts = [ROOT, options.older] if options.older else [ROOT]
    best = {}

    def note(key, seconds):
        best[key] = min(seconds, best.get(key, seconds))

    # Interleaved, so that a slow spell of the machine falls on every job alike.
    with Workers() as workers:
        for done in range(max(options.rounds, options.rounds_18)):
            due = {n for n in range(33) if done < (options.rounds_18 if n == 18 else options.rounds)}
            for n, commands in [*peers.items(), (14, ours)]:
                for command in commands if n in due else []:
                    note(command, seconds_of(shlex.split(command)))
            for job in jobs:
                for checkout in checkouts if job.n in due else []:
                    note((checkout, job), workers.seconds(checkout, job))

    for command in [*peers[16], *peers[18], *ours]:
        print(f"{best[command]:7.3f} s  {command}")
    for job in jobs:
        seconds = best[ROOT, job]
        ratios = [
            f"{seconds / best[peer]:.3f} of {Path(shlex.split(peer)[0]).name}"
            for peer in peers.get(job.n, [])
        ]
        if options.older:
            older = best[options.older, job]
            ratios.append(f"{older / seconds:.2f}× as fast as the older ({older:.3f} s)")
        print(f"{seconds:7.3f} s  {job!s:<42} {'; '.join(ratios)}")
    for n in (16, 17):
        gains = [
            f"{best[checkout, Job(n)] / best[checkout, Job(n, threads=2)]:.2f}×" for checkout in checkouts
        ]
        print(f"{n}×{n}: the second thread gives {'; the older, '.join(gains)}")


if __name__ == "__main__":
    main()

"""200 copies of each problem, with a PDF key, as whole processes: python -m tests.benchmarks.worksheets

With `all`, in every mode.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from nqueens_gui.problems import registry
from nqueens_gui.problems.kind import Origin


def cpu_seconds(*flags):
    before = os.times()
    ran = subprocess.run([sys.executable, "-m", "nqueens_gui", *flags], check=False, capture_output=True)
    after = os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return spent, ran.stderr.decode().strip() if ran.returncode else ""


def main(folder):
    common = (
        "worksheet",
        "--copies",
        "200",
        "--seed",
        "1",
        "-o",
        folder / "a.pdf",
        "--key",
        folder / "b.pdf",
    )
    first = None
    for name, kind in registry.kinds().items():
        for mode in kind.make({}, Origin.API).problem.mode_names if "all" in sys.argv else ["pruned"]:
            seconds, refusal = cpu_seconds(*common, "--problem", name, "--mode", mode)
            first = first or (None if refusal else seconds)
            told = refusal or f"{seconds / first:.1f}× the first"
            print(f"{name}, {mode}: {seconds:.1f} s of CPU, {told}", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))

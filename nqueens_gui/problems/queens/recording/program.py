"""Inside the child: runs a program with probes in it, and hands over their log."""

import ast
import gc
import time
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from nqueens_gui.problems.queens.recording.probing.instrumenting import instrument
from nqueens_gui.problems.queens.recording.probing.log import EntryKind, Log
from nqueens_gui.problems.queens.recording.probing.outline import Outline
from nqueens_gui.problems.queens.recording.probing.probes import Probes
from nqueens_gui.programs.pauses import Pauses
from nqueens_gui.programs.running import Ending, Limit, ProgramRun

MOST_EVENTS = 2_500_000


@dataclass
class Observation:
    log: Log = field(default_factory=Log)
    outline: Outline = field(default_factory=lambda: Outline(ast.parse("")))
    call_start: int | None = None  # the log's length when the file had run, and the given call began
    call_result: object = None
    lengths: list[int] = field(default_factory=list)  # of the log, at even moments

    def share_of_run_after(self, time: int) -> float:
        """How much of the running time passed after this event."""
        return 1 - bisect_left(self.lengths, time + 1) / len(self.lengths) if self.lengths else 0


def observe(
    file: Path,
    source: str,
    *,
    size: int,
    answer: str,
    call: str | None,
    seconds: float,
    on_end: Callable[[Observation, Ending], None],
) -> None:
    seen = Observation()
    probes = Probes(seen.log, str(file))
    events = seen.log.events

    def end(ending: Ending) -> None:
        while ending.error and events and events[-1][0] is EntryKind.EXIT:  # the exception on its way up
            events.pop()
        probes.halt()
        on_end(seen, ending)

    run = ProgramRun(file, seconds, answer, end)

    def tick() -> None:
        seen.lengths.append(len(events))
        if len(events) > MOST_EVENTS:
            run.stop(Limit.STEPS)

    def work() -> None:
        compile(source, str(file), "exec", dont_inherit=True)  # its own errors, in Python's own words
        seen.outline = Outline(ast.parse(source))
        code = compile(instrument(seen.outline, seen.log), str(file), "exec", dont_inherit=True)
        names = run.namespace("__main__", source, [str(size)], is_called=bool(call))
        probes.install()
        vars(time)["sleep"] = Pauses(time.sleep)
        gc.set_threshold(100_000)  # or the collector walks the growing log again and again
        try:
            exec(code, names)
        except SystemExit:
            if not call:
                raise
        if call:
            seen.call_start = len(events)
            seen.call_result = result = eval(call, names)
            if type(result).__name__ == "generator":
                seen.call_result = list(result)

    run.start(work, tick)

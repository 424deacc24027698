"""The lines of a program's source that are to blame for a fault."""

from collections import defaultdict
from functools import reduce
from operator import or_

from nqueens_gui.problems.queens.judging import causes
from nqueens_gui.problems.queens.judging.findings import Findings, Misstep
from nqueens_gui.problems.queens.recording.probing.log import EntryKind, Log, Mark, MarkRole
from nqueens_gui.problems.queens.recording.reading.building import QueensReading
from nqueens_gui.problems.queens.recording.reading.forms import Storage
from nqueens_gui.problems.queens.squares import Queens
from nqueens_gui.text.translation import tr

_LONGEST_QUOTE = 120
_LOOKED_AT = 300


class Suspects:
    def __init__(self, reading: QueensReading, log: Log, source: str) -> None:
        self._reading, self._log, self._lines = reading, log, source.split("\n")

    def quote(self, line: int) -> str:
        text = self._lines[line - 1].strip()
        return text[:_LONGEST_QUOTE] + "…" * (len(text) > _LONGEST_QUOTE)

    def loop_line(self) -> int | None:
        loops = self._reading.loops
        return self._log.sites[max(loops, key=loops.__getitem__)].line if loops else None

    def never_undone(self) -> tuple[str, int] | None:
        """The board that it puts queens on and takes none off, and the line that puts them there."""
        candidate, log = self._reading.candidate, self._log
        boards = [board for board, name in log.containers.values() if name == candidate.name]
        is_one_board = len(boards) == 1 and candidate.form in (Storage.GRID, Storage.PAIRS, Storage.STACK)
        sites = [log.sites[site] for site in candidate.decoders]
        searching = self._reading.functions(log)
        tries_to_lift = len({site.value for site in sites if site.function in searching}) > 1
        tries_to_lift |= any(site.kind is EntryKind.REMOVE for site in sites)
        if not is_one_board or self._reading.lifts or tries_to_lift:
            return None
        return candidate.name, min(site.line for site in sites)

    def spoiling(self, bad_board: Queens | None) -> str:
        """What leaves the steps right, but spoils the boards."""
        name = self._reading.candidate.name
        if line := self._log.uncopied.get(name):
            return tr(
                "Line {line} keeps {name} itself and not a copy, so later steps overwrite every solution "
                "kept.",
                line=line,
                name=name,
            )
        undone = self.never_undone()
        is_overfull = len(bad_board or ()) > self._reading.searches[-1].n
        return causes.of_undo(*undone) if undone and is_overfull else ""

    def test_behind(self, findings: Findings, misstep: Misstep) -> int | None:
        """The line of the test that let an attacked queen through, by what each test refuses elsewhere."""
        missed = causes.direction_of(misstep.square, causes.attackers(misstep)[0])
        kept = [node.time for node in findings.search.nodes[:_LOOKED_AT] if node.kept]
        passing = reduce(or_, map(self._log.marks_of_round, kept), 0)
        refuses: dict[int, set[str]] = defaultdict(set)
        refusing = set()
        for step in causes.refused_attacks(findings):
            for mark in self._tests(self._log.marks_of_round(step.time) & ~passing) if step.stack else ():
                refusing.add(mark.line)
                refuses[mark.line].update(filter(None, [causes.only_direction(step)]))
        loop_functions = self._reading.functions(self._log)

        def suspicion(mark: Mark) -> tuple[object, ...]:
            directions = refuses[mark.line]
            is_diagonal = mark.role is MarkRole.DIAGONAL or not directions.isdisjoint(causes.DIAGONALS)
            return (
                mark.function not in loop_functions,  # rather the helper's test than the call of it
                missed in directions,
                is_diagonal == (missed in causes.DIAGONALS),
                mark.line not in refusing,
                -len(directions),
                -mark.line,
            )

        ran = self._log.marks_of_round(misstep.time) | passing
        return max(self._tests(ran), key=suspicion, default=Mark(MarkRole.BRANCH, 0, "")).line or None

    def _tests(self, marks: int) -> list[Mark]:
        """`return False` tests nothing, while `return all(…)` does."""
        functions = self._reading.functions(self._log)
        return [
            mark
            for mark in self._log.marks_in(marks)
            if mark.reads and (mark.is_test or (mark.is_outcome and mark.function not in functions))
        ]

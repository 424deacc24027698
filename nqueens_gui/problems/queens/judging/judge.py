"""Inside the child: from what a program was seen to do, to its verdict."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from nqueens_gui.problems.queens.judging import endings
from nqueens_gui.problems.queens.judging.doubts import doubt_about
from nqueens_gui.problems.queens.judging.findings import Findings
from nqueens_gui.problems.queens.judging.reports import (
    LARGEST_CHECKED,
    USUAL_SIZE,
    Fault,
    FaultKind,
    ProgramRequest,
    Report,
    Verdict,
)
from nqueens_gui.problems.queens.judging.wording import Reporter, at_line, sentences, tests_full_boards_only
from nqueens_gui.problems.queens.recording.probing.log import EntryKind
from nqueens_gui.problems.queens.recording.program import Observation, observe
from nqueens_gui.problems.queens.recording.reading.building import QueensReading
from nqueens_gui.problems.queens.recording.reading.choosing import QueensReader, are_apart, tests_diagonals
from nqueens_gui.problems.queens.recording.reading.nodes import ObservedSearch
from nqueens_gui.problems.queens.recording.reading.stopping import (
    queen_left_behind,
    stop_at,
    stop_at_solution,
)
from nqueens_gui.programs.running import Ending, Limit
from nqueens_gui.text.translation import tr

_MOST_READINGS = 5
_MOST_SHOWN = 100_000  # characters of output
_LONG_WHILE = 0.5  # of the run
_MIRROR_BY_CHANCE = 5  # up to this size, a bug can leave just the solutions of one half


def run_and_judge(request: ProgramRequest, source: str, hand_back: Callable[[Report], None]) -> None:
    size = request.n or USUAL_SIZE

    def judge(seen: Observation, ending: Ending) -> None:
        try:
            report = _Judge(request, source, seen, ending).report()
        except Exception as error:  # the program shares this process, and may have changed anything in it
            message = tr("We could not read its steps: {error}.", error=repr(error)[:200])
            report = Report("", Verdict.UNCLEAR, message, output=ending.output[:_MOST_SHOWN])
        hand_back(report)

    observe(
        request.file,
        source,
        size=size,
        answer=str(size) if request.input is None else request.input.replace("\\n", "\n"),
        call=request.call and request.call.strip(),
        seconds=request.seconds,
        on_end=judge,
    )


class _Judge:
    def __init__(self, request: ProgramRequest, source: str, seen: Observation, ending: Ending) -> None:
        self._request, self._seen, self._ending = request, seen, ending
        self._log, self._outline = seen.log, seen.outline
        lines = source.split("\n")
        self._source_line = lines[min(ending.line or 1, len(lines)) - 1]
        told = request.call or ""
        if ending.questions or "argv" in self._outline.words:
            told += f" {request.input or request.n or USUAL_SIZE}"
        if seen.call_start and any(event[0] is EntryKind.TRY for event in seen.log.events[seen.call_start :]):
            del seen.log.events[: seen.call_start]  # the search that was asked for is the call's
            seen.lengths = [max(0, length - seen.call_start) for length in seen.lengths]
        self._reader = QueensReader(self._log, self._outline, set(map(int, re.findall(r"\b\d\d?\b", told))))

    def report(self) -> Report:
        readings = (
            self._reader.read(choice) for choice in self._reader.best(self._request.watch)[:_MOST_READINGS]
        )
        best = next((reading for reading in readings if reading.searches), None)
        best = best and self._reader.with_last_row(best, self._request.watch)
        report = self._of_reading(best) if best else self._without_queens()
        if best and report.verdict is Verdict.CORRECT:
            report = self._with_other_searches(best, self._with_slips(best, report))
        elif best and not (self._ending.limit or self._ending.error):
            is_suspect = report.recording is not None and not report.mode  # with a mode, it is brute force
            if is_suspect and tests_diagonals(best, self._log):
                # A second search, however right, does not excuse this one.
                readings = (each for each in readings if not are_apart(best, each, self._log))
            report = self._second_opinion(readings) or report
        return replace(
            report, variables=tuple(self._reader.variables), output=self._ending.output[:_MOST_SHOWN]
        )

    def _second_opinion(self, others: Iterable[QueensReading]) -> Report | None:
        """No variable spells out a whole right search by chance.

        One that is only filled in for printing has no dead ends, and so cannot excuse the program.
        """
        for reading in others:
            nodes = [node for search in reading.searches for node in search.nodes]
            depth = max((node.depth for node in nodes), default=0)
            if any(not node.children and node.depth < depth for node in nodes):
                report = self._of_reading(reading)
                if report.verdict is Verdict.CORRECT and report.found and (report.n or 0) > 3:
                    return report
        return None

    def _with_other_searches(self, best: QueensReading, report: Report) -> Report:
        """A file may find one solution with one function, and all with another. Each must be right."""
        for reading in () if self._request.watch else self._reader.beside(best):
            if reading.searches and tests_diagonals(reading, self._log):
                other = self._of_reading(reading)
                is_doubtful = other.verdict is Verdict.UNCLEAR and other.n == report.n and not other.mode
                if other.verdict is Verdict.WRONG or is_doubtful:
                    return other
                if other.verdict is Verdict.CORRECT and other.found > report.found:
                    report = other
        return report

    def _with_slips(self, reading: QueensReading, report: Report) -> Report:
        """Mistakes that leave the steps as they are, but spoil the boards."""
        name, search = reading.candidate.name, reading.searches[-1]
        if search.n == report.n and (left := queen_left_behind(reading, self._log)):
            return Reporter(self._findings(reading, search, False), self._log.calls).left_behind(name, *left)
        if line := self._log.uncopied.get(name):
            note = tr(
                "But line {line} keeps {name} itself and not a copy, so later steps overwrite every "
                "solution kept.",
                line=line,
                name=name,
            )
            return replace(report, message=sentences(report.message, note))
        return report

    def _of_reading(self, reading: QueensReading) -> Report:
        wanted, last = self._request.n, reading.searches[-1]
        searches = [search for search in reading.searches if search.n == wanted] or reading.searches
        if wanted and searches[-1].n != wanted:
            message = tr(
                "The program's board is {n}×{n}, not {wanted}×{wanted}. Leave out -n, or change the program.",
                n=last.n,
                wanted=wanted,
            )
            return Report("", Verdict.UNCLEAR, message, last.n)
        small = [search for search in searches if search.n <= LARGEST_CHECKED]
        if not small:
            message = tr(
                "The program's board is {n}×{n}, and boards up to {largest}×{largest} are checked. Make "
                "it smaller.",
                n=last.n,
                largest=LARGEST_CHECKED,
            )
            return Report("", Verdict.UNCLEAR, message, last.n)
        ending = self._ending
        is_interrupted = bool(ending.error or ending.limit)
        if ending.limit and len(small) > 1 and ending.questions > 2:
            small, is_interrupted = small[:1], False  # a menu, which our answers never leave
        elif is_interrupted and small[-1] is not last and ending.limit:
            is_interrupted = False  # it went on to larger boards
        if len(small) > 12:
            small = [*small[:11], small[-1]]
        reports = [self._of_search(reading, each, is_interrupted and each is small[-1]) for each in small]
        worst = [each for each in reports if each.verdict is Verdict.WRONG][:1]
        worst = worst or [each for each in reports if each.verdict is Verdict.UNCLEAR]
        report = max(worst or reports, key=lambda report: (report.n, report.found))
        reads_board = len(reading.searches) == 1 and ending.questions >= max(last.n, 4) and not ending.limit
        if report.fault and not report.found and reads_board and self._request.input is None:
            return replace(report, verdict=Verdict.UNCLEAR, fault=None, message=endings.needs_other_answers())
        return report

    def _findings(self, reading: QueensReading, search: ObservedSearch, is_interrupted: bool) -> Findings:
        standing = stop_at_solution(reading, search, self._log, self._outline)
        is_cut_short = standing is not None or is_interrupted
        if standing is None:
            standing = [node for node in search.nodes[-1].path() if node.end is None and is_interrupted]
        may_mirror = self._outline.halves or search.n > _MIRROR_BY_CHANCE
        findings = Findings(search, standing, is_cut_short=is_cut_short, may_mirror=may_mirror)
        if not is_cut_short and findings.winds_down():
            return Findings(
                search, stop_at(search, findings.solutions[0]), is_cut_short=True, may_mirror=False
            )
        return findings

    def _is_over(self, reading: QueensReading, search: ObservedSearch) -> bool:
        """Whether the search had returned before the crash, as when `solutions[0]` finds none."""
        return bool(self._ending.error and search.rounds_after and not self._is_inside(reading))

    def _is_inside(self, reading: QueensReading) -> bool:
        """Whether the program may still have been searching when it ended."""
        functions = reading.functions(self._log)
        return not reading.is_recursive or any(call.function in functions for call in self._ending.calls)

    def _of_search(self, reading: QueensReading, search: ObservedSearch, is_interrupted: bool) -> Report:
        findings = self._findings(reading, search, is_interrupted and not self._is_over(reading, search))
        loop = max(reading.loops, key=reading.loops.__getitem__, default=None)
        reporter = Reporter(findings, self._log.calls, None if loop is None else self._log.sites[loop].line)
        misstep = None if search.tests_full_boards_only else findings.first_misstep()
        if misstep and (doubt := doubt_about(misstep.kind, reading, findings, self._seen, self._ending)):
            return reporter.unclear(doubt)
        if misstep or not is_interrupted:
            return reporter.verdict()
        if self._ending.limit is Limit.QUESTIONS and not self._is_inside(reading):
            # Such as "Again? (y/n)", which comes after a whole search.
            finished = self._of_search(reading, search, False)
            if finished.verdict is Verdict.CORRECT:
                return finished
        if self._ending.limit and search.tests_full_boards_only:
            return reporter.verdict()
        twins = [each for each in reading.searches if each.n == search.n]
        newest = (twins[0] if len(twins) > 3 else search).nodes[-1]
        kind, message = self._interruption(
            is_advancing=self._seen.share_of_run_after(newest.time) < _LONG_WHILE,
            has_queens=any(node.went_on or node.children for node in search.nodes),
        )
        if kind is FaultKind.ENDLESS and (
            doubt := doubt_about(kind, reading, findings, self._seen, self._ending)
        ):
            return reporter.unclear(sentences(message, doubt))
        return reporter.stopped(kind, message, self._ending.line) if kind else reporter.unclear(message)

    def _interruption(self, *, is_advancing: bool, has_queens: bool) -> tuple[FaultKind | None, str]:
        """The fault that a crash or a limit amounts to, if any, and the words for it."""
        ending = self._ending
        if ending.limit is None:
            advice = endings.not_its_fault(ending, self._source_line, self._request, has_queens=has_queens)
            kind = None if advice else FaultKind.CRASHED
            return kind, sentences(endings.crash(ending), advice or endings.cause_of_crash(ending))
        limit = endings.limit_reached(ending.limit, self._request.seconds)
        if ending.limit is Limit.QUESTIONS:
            return None, limit
        if is_advancing and ending.limit is Limit.STEPS:
            return None, sentences(limit, tr("It was still making progress. Try a smaller board."))
        if is_advancing and ending.limit is not Limit.MEMORY:
            return None, sentences(
                limit, tr("It was still making progress. Try a smaller board, or more --seconds.")
            )
        return FaultKind.ENDLESS, sentences(
            limit, tr("It had reached no new node for a long while."), at_line(ending.line)
        )

    def _without_queens(self) -> Report:
        ending, outline, request = self._ending, self._outline, self._request
        if ending.error or ending.limit:
            kind, message = self._interruption(is_advancing=self._does_new_things(), has_queens=False)
            if kind:
                return Report("", Verdict.WRONG, message, fault=Fault(kind, (), ending.line))
            if ending.limit in (None, Limit.QUESTIONS):
                return Report("", Verdict.UNCLEAR, message)
        has_run = any(event[0] is EntryKind.TRY or event[0] is EntryKind.ENTER for event in self._log.events)
        passed = self._log.marks_in(self._log.events[-1][4])
        has_run |= any(mark.is_test and mark.function != "<module>" for mark in passed)
        call = None
        may_need_answers = ending.questions > 1 and request.input is None
        if outline.suggestions and not (request.call or has_run or may_need_answers):
            call = outline.suggestions[0].format(n=request.n or USUAL_SIZE)
            message = tr(
                'The file only defines things, and starts no search. Try --call "{call}".', call=call
            )
        elif outline.words & {"permutations", "product"}:
            message = tests_full_boards_only()
        elif may_need_answers:
            message = sentences(tr("We could not find its queens."), endings.needs_other_answers())
        elif request.watch:
            message = tr("We found no queens in {name}.", name=repr(request.watch))
        else:
            message = tr(
                "We could not find its queens. If it backtracks, name the variable that holds them with "
                "--watch."
            )
        if not call and (names := self._reader.variables):
            message = sentences(message, tr("These might hold them: {names}.", names=", ".join(names[:8])))
        return Report("", Verdict.UNCLEAR, message, suggested_call=call)

    def _does_new_things(self) -> bool:
        """With no queens in sight: whether it may be at work on a search that we cannot read."""
        events = self._log.events
        if not events[:-1] or self._seen.share_of_run_after(len(events) - 2) > _LONG_WHILE:
            return bool(self._outline.words & {"permutations", "product"})
        return len({event[1] for event in events[-2000:]}) > 4 or self._outline.is_random

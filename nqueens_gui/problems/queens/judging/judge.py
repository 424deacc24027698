"""Inside the child: from what a program was seen to do, to its verdict."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from nqueens_gui.problems.queens.judging import endings
from nqueens_gui.problems.queens.judging.answers.judging import Answers, Standing, judge_answers
from nqueens_gui.problems.queens.judging.answers.reporting import size_of_boards
from nqueens_gui.problems.queens.judging.doubts import starts_with_queens
from nqueens_gui.problems.queens.judging.reports import (
    LARGEST_CHECKED,
    USUAL_SIZE,
    FaultKind,
    ProgramRequest,
    Report,
    Verdict,
)
from nqueens_gui.problems.queens.judging.searches import JudgedSearch, SearchJudge
from nqueens_gui.problems.queens.judging.suspects import Suspects
from nqueens_gui.problems.queens.judging.weighing import weigh
from nqueens_gui.problems.queens.judging.wording import sentences
from nqueens_gui.problems.queens.recording.program import Observation, observe
from nqueens_gui.problems.queens.recording.reading.choosing import tests_diagonals
from nqueens_gui.problems.queens.recording.reading.nodes import ObservedSearch
from nqueens_gui.problems.queens.recording.reading.sizing import only_size_in
from nqueens_gui.problems.queens.squares import Line, attacks, line_between
from nqueens_gui.programs.running import Ending
from nqueens_gui.text.translation import tr

_KEPT_LOOKED_AT = 500  # attacked queens
_MOST_SHOWN = 100_000  # characters of output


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
        self._request = request = replace(request, call=request.call or seen.own_call)
        self._seen, self._ending = seen, ending
        told = request.call or ""
        if ending.questions or "argv" in seen.outline.words:
            told += f" {request.input or request.n or USUAL_SIZE}"
        self._given = set(map(int, re.findall(r"\b\d\d?\b", told)))
        self._lines = seen.answer_lines(ending.output)
        self._searches = SearchJudge(request, source, seen, ending, self._given)

    def report(self) -> Report:
        judged = self._searches.judge()
        report = self._in_doubt(judged) or self._with_note(judged)
        if call := self._seen.own_call:
            report = self._as_called(report, call)
        variables = tuple(self._searches.reader.variables)
        report = replace(
            report, is_recursive=self._seen.has_recursed(), tests_diagonals=self._tests_diagonals(judged)
        )
        if self._ending.questions and self._request.input is None:
            report = replace(report, own_input=str(self._request.n or USUAL_SIZE))
        report = replace(report, own_call=self._seen.own_call)
        return replace(report, variables=variables, output=self._ending.output[:_MOST_SHOWN])

    def _in_doubt(self, judged: JudgedSearch) -> Report | None:
        """Where it may be solving another problem, or another board, neither search nor answers tell."""
        report, search = judged.report, judged.findings and judged.findings.search
        is_fact = report.fault and report.fault.kind in (FaultKind.CRASHED, FaultKind.ENDLESS)
        if report.verdict is Verdict.CORRECT and self._is_too_small(judged):
            message = tr("This board is too small to show which full boards it takes. Try a larger one.")
            return replace(report, verdict=Verdict.UNCLEAR, mode=None, message=message)
        if report.verdict is Verdict.CORRECT or is_fact:
            return None
        if not self._tests_diagonals(judged):
            message = endings.no_diagonal(is_recursive=self._seen.has_recursed())
            message = (
                message if report.fault or search else sentences(report.message, message * self._is_done())
            )
        elif search and 3 < search.other_size <= LARGEST_CHECKED and self._fits(search):
            message = endings.two_sizes(search.n, search.other_size)
        elif report.fault and self._heeds_no_attack(judged):
            message = endings.no_queens(is_recursive=self._seen.has_recursed())
        else:
            return None
        return replace(report, verdict=Verdict.UNCLEAR, fault=None, message=message)

    def _is_too_small(self, judged: JudgedSearch) -> bool:
        """With no solution or only one queen, any search that gets nowhere looks right."""
        n = judged.report.n or 0
        return n not in self._given and (n == 1 or (n <= 3 and not self._answers(judged).are_right))

    def _heeds_no_attack(self, judged: JudgedSearch) -> bool:
        """It passes over safe squares, keeps queens attacked in every way, and gives no answer.

        No one slip does all that, but the path through a maze, read as queens, does.
        """
        if not judged.findings or not judged.findings.skipped:
            return False
        kept = (node for node in judged.findings.search.nodes if node.kept and not node.is_safe)
        along_diagonal = {
            line_between(node.square, earlier) is Line.DIAGONAL
            for node in islice(kept, _KEPT_LOOKED_AT)
            for earlier in node.queens[:-1]
            if attacks(node.square, earlier)
        }
        return len(along_diagonal) == 2 and self._answers(judged).standing is Standing.UNREAD

    def _is_done(self) -> bool:
        return not (self._ending.limit or self._ending.error) and self._seen.has_started()

    def _tests_diagonals(self, judged: JudgedSearch) -> bool:
        if judged.reading and judged.findings and judged.findings.search.lets_diagonals_through:
            return judged.findings.search.tests_full_boards_only or tests_diagonals(
                judged.reading, self._seen.log
            )
        return self._seen.outline.has_diagonals

    def _fits(self, search: ObservedSearch) -> bool:
        """Whether it may be right on a board as wide as the columns that it uses."""
        answers = judge_answers(self._lines, search.other_size)
        is_silent = answers.standing is judge_answers(self._lines, search.n).standing is Standing.UNREAD
        return answers.are_right or (search.fills_other_size and is_silent)

    def _with_note(self, judged: JudgedSearch) -> Report:
        """Why the boards of a right search are spoilt."""
        answers = self._answers(judged)
        report = weigh(judged.report, judged.findings, answers)
        if (
            not judged.reading
            or judged.report.verdict is not Verdict.CORRECT
            or (answers.solutions and answers.are_right)
        ):
            return report
        suspects = Suspects(judged.reading, self._seen.log, "")
        return replace(report, message=sentences(report.message, suspects.spoiling(answers.bad_board)))

    def _answers(self, judged: JudgedSearch) -> Answers:
        report, ending = judged.report, self._ending
        n = report.n if judged.findings else None if report.n else self._size_of_unread()
        if not n or n > LARGEST_CHECKED or self._request.n not in (None, n):
            return Answers()
        is_right = report.verdict is Verdict.CORRECT
        is_whole = is_right or not (ending.limit or ending.error)
        answers = judge_answers(self._lines, n, sorted(self._searches.sizes) or [n], is_whole=is_whole)
        if answers.are_wrong and answers.bad_board is None and self._may_be_restricted(judged):
            return replace(answers, standing=Standing.DOUBTFUL)
        if answers.are_wrong and report.verdict is Verdict.UNCLEAR and self._may_be_draws(answers):
            return replace(answers, standing=Standing.DOUBTFUL)
        return answers

    def _may_be_restricted(self, judged: JudgedSearch) -> bool:
        """Given queens, or input beyond the size, may leave fewer solutions."""
        if self._ending.questions - self._seen.questions_at_end() > 1:
            return True
        if not judged.findings or judged.report.verdict is not Verdict.UNCLEAR:
            return False
        search = judged.findings.search
        return starts_with_queens(search) or (search.has_preset_queen and len(search.root.children) == 1)

    def _may_be_draws(self, answers: Answers) -> bool:
        """A search by chance may give up, come upon a solution twice, or show its tries."""
        gives_bad_board = answers.bad_board is not None and not answers.is_repeat and answers.untitled <= 1
        return self._seen.outline.is_random and not gives_bad_board

    def _size_of_unread(self) -> int | None:
        by_boards = size_of_boards("\n".join(line.text for line in self._lines))
        told = next(iter(self._given)) if len(self._given) == 1 else None
        return by_boards or told or only_size_in(self._seen.log, self._seen.outline, self._seen.numbers)

    def _as_called(self, report: Report, call: str) -> Report:
        """A fault after a call whose arguments we guessed may be our own."""
        start = self._seen.outline.starting_call
        if start and not start.takes_only_size and report.verdict is not Verdict.CORRECT:
            return endings.only_defines(call)
        note = tr("The file only defines things, so it was called as {call}.", call=call)
        return replace(report, message=sentences(note, report.message), suggested_call=call)

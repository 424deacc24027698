"""The boards that a program's output gives as answers, apart from those that it prints on the way."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise
from typing import NamedTuple

from nqueens_gui.problems.queens.boards.printed import printed_boards
from nqueens_gui.problems.queens.judging.answers.totals import is_about_solutions
from nqueens_gui.problems.queens.recording.output import Bearing, OutputLine
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Queens, Square

_WORD = re.compile(r"[^\W\d_]{3,}")
_ON_THE_WAY = re.compile(
    r"\b(step|tr(y|ied|ying)|plac(e|ing)\b|remov|initial|start|before|current|partial|iteration|generation"
    r"|attempt|backtrack|check|test|candidate|invalid|reject|conflict|not\b|empty|debug|state|level|depth"
    r"|krok|próba|początkow|шаг|начальн|попытк)"
)
_EMPTY_LISTS = re.compile(r"[\[(](?:\s*(?:\[\]|\(\)|set\(\)|\{\}),?)+[\])]")


class GivenBoard(NamedTuple):
    queens: Queens
    is_legal: bool
    source: OutputLine
    title: str  # the words since the board before

    @property
    def is_titled(self) -> bool:
        """Whether it is called a solution, or returned as one."""
        is_called = is_about_solutions(self.title) and not _ON_THE_WAY.search(self.title)
        return is_called or self.source.bearing is Bearing.RETURNED


class GivenLists(NamedTuple):
    lists: list[list[GivenBoard]]
    other_lines: list[OutputLine]  # those that are part of no board


def boards_in(lines: list[OutputLine], n: int) -> GivenLists:
    found, taken = _found(lines, n)
    sifted = [(boards[0].source, _answers_among(boards, n)) for boards in _lists(found)]
    tracing = {source.line for source, answers in sifted if not answers}
    # What a `print` of steps also wrote can look like other boards by chance.
    lists = [
        boards
        for source, boards in sifted
        if boards and (source.line not in tracing or boards[0].is_titled or _are_legal(boards))
    ]
    if any(map(_are_legal, lists)):
        # Beside solutions, one other board is where it began or what it left.
        lists = [each for each in lists if len(each) > 1 or each[0].is_legal or each[0].is_titled]
    return GivenLists(lists, [line for index, line in enumerate(lines) if index not in taken])


def _are_legal(boards: list[GivenBoard]) -> bool:
    return all(board.is_legal for board in boards)


def _found(lines: list[OutputLine], n: int) -> tuple[list[tuple[Hashable, GivenBoard]], set[int]]:
    """Each board with the way that it was printed, and the indices of their lines."""
    kept = [index for index, line in enumerate(lines) if not _is_aside(line)]
    places = [
        (kept[board.first_line - 1], kept[board.last_line - 1], board.queens, board.form, board.before)
        for board in printed_boards("\n".join(lines[index].text for index in kept), n)
    ]
    if any(form == "grid" for _, _, _, form, _ in places):  # 1 2 3 4 numbers its columns
        diagonal = tuple(Square(line, line) for line in range(1, n + 1))
        places = [place for place in places if place[2:4] != (diagonal, "columns")]
    places = sorted([*places, *_empty_lists(lines, kept)], key=lambda place: place[0])
    shared = {one[0] for one, other in pairwise(places) if one[0] == other[0]}
    found: list[tuple[Hashable, GivenBoard]] = []
    taken: set[int] = set()
    end = -1
    for first, last, queens, form, before in places:
        above = [line.text for line in lines[end + 1 : first] if _WORD.search(line.text)][-1:]
        title = " ".join(_WORD.findall(" ".join((*above, before * (first > end))).lower()))
        board = GivenBoard(queens, _is_legal(queens, n), lines[first], title)
        found.append(((form, lines[last].origin, first if first in shared else None), board))
        taken.update(range(first, last + 1))
        end = last
    return found, taken


def _is_aside(line: OutputLine) -> bool:
    """A blank line or a rule may part two boards, and so it stays."""
    return line.bearing < Bearing.UNKNOWN and bool(re.search(r"[\w\[]", line.text.replace("_", "")))


def _empty_lists(lines: list[OutputLine], kept: list[int]) -> list[tuple[int, int, Queens, str, str]]:
    """Such as `[[], []]`, or `[]` on line after line."""
    alone = [index for index in kept if re.search(r"(^|[:=\d]\s*)\[\]$", lines[index].text.strip())]
    together = [
        index
        for index in kept
        for found in _EMPTY_LISTS.findall(lines[index].text)
        for _ in range(found.count(",") + 1)
    ]
    return [(index, index, (), "columns", "") for index in together + alone * (len(alone) > 1)]


def _is_legal(queens: Queens, n: int) -> bool:
    fits = len(queens) == n and all(1 <= number <= n for queen in queens for number in queen)
    return fits and Space(n).are_safe(queens)


def _lists(found: list[tuple[Hashable, GivenBoard]]) -> Iterator[list[GivenBoard]]:
    """Boards make one list if they are printed in one way, under one title."""
    lists: dict[Hashable, list[GivenBoard]] = defaultdict(list)
    titles: dict[Hashable, str] = {}
    for way, board in found:
        titles[way] = board.title or titles.get(way, "")
        lists[way, titles[way]].append(board._replace(title=titles[way]))
    return iter(lists.values())


def _answers_among(boards: list[GivenBoard], n: int) -> list[GivenBoard]:
    """None of them, if they may be steps."""
    if len(boards) > 1 and len({queen.column for queen in boards[0].queens}) < 2 and boards[1].is_legal:
        boards = boards[1:]  # the board that it starts from
    if _are_legal(boards):
        return boards
    counts = {len(board.queens) for board in boards}
    if _ON_THE_WAY.search(boards[0].title) or (len(boards) > 2 and _grows(counts, n)):
        return []
    return boards if boards[0].is_titled or not _are_moves(boards) else []


def _grows(counts: set[int], n: int) -> bool:
    return len({count for count in counts if count <= n}) > 2


def _are_moves(boards: list[GivenBoard]) -> bool:
    """Whether each mostly comes from the last by moving one queen, or only the last is a solution."""
    moved = [len(set(later.queens) - set(earlier.queens)) for earlier, later in pairwise(boards)]
    ends_on_solution = [board.is_legal for board in boards] == [False] * len(moved) + [True]
    is_one_size = len({len(board.queens) for board in boards}) < 3
    return ends_on_solution or (
        is_one_size and any(moved) and 2 * sum(each <= 1 for each in moved) > len(moved)
    )

"""Finds the ways of counting that give a number, likeliest first."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context
from typing import NamedTuple

from nqueens_gui.problems.queens.counting.counter import SubtreeCounter
from nqueens_gui.problems.queens.explaining.conventions import Convention, Quantity
from nqueens_gui.problems.queens.explaining.mistakes import MISTAKES
from nqueens_gui.problems.queens.explaining.trying import SIZES_TRIED, WaysTried, try_ways
from nqueens_gui.problems.queens.explaining.wording import describe, name_skipped, relate
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.search.modes import PRUNED, Lookahead, Mode
from nqueens_gui.search.progress import Progress
from nqueens_gui.text.numerals import about, exact
from nqueens_gui.text.parsing import Typed
from nqueens_gui.text.translation import tr, tr_n

_MOST_SHOWN = 6
_NEAREST_SHOWN = 3
_USUAL_LOOKAHEADS = (Lookahead.CHOICE, Lookahead.VALUES, Lookahead.NOTHING, Lookahead.AHEAD)  # in books
_MISTAKE_RANKS = {mistake.what: rank for rank, mistake in enumerate(MISTAKES)}
_SAME_IN_MANY_MODES = (Quantity.FOUND, Quantity.PROMISING_ON_LEVEL, Quantity.VISITED_ON_LEVEL)


class Explanation(NamedTuple):
    matched: bool
    headline: str
    answers: list[tuple[str, str]]  # what the number counts, and how that relates to our nodes
    notes: list[str]


def explain(
    number: Typed, spaces: list[Space], counter: SubtreeCounter, progress: Progress, likeliest: Mode = PRUNED
) -> Explanation:
    digits = len(str(number.value // number.nearest))
    rounding = Context(prec=digits, rounding=ROUND_HALF_UP)

    def is_answer(way: Convention) -> bool:
        return (rounding.create_decimal(way.value) if number.nearest > 1 else way.value) == number.value

    found = try_ways(spaces, likeliest, counter, progress, is_answer)
    solutions = {way.space: way.value for way in found.conventions if way.quantity is Quantity.SOLUTIONS}
    ways = _ranked(found.conventions, spaces[0].mirror, likeliest, solutions)
    if matches := [way for way in ways if way.value == number.value]:
        headline = tr("{number} is:", number=exact(number.value))
    elif matches := list(filter(is_answer, ways)):
        headline = tr_n(
            "{number} is, rounded to the {count} digit given:",
            "{number} is, rounded to the {count} digits given:",
            digits,
            number=about(number.value, digits),
        )
    elif ways:
        headline = tr(
            "No way of counting that was tried gives {number}. The nearest are:", number=exact(number.value)
        )
    else:
        headline = tr("No way of counting that was tried gives {number}.", number=exact(number.value))
    shown = matches[:_MOST_SHOWN] or _nearest(ways, number.value)
    answers = [(describe(way), relate(way, solutions.get(way.space))) for way in shown]
    return Explanation(bool(matches), headline, answers, list(_notes(found, spaces, len(matches))))


def _ranked(
    ways: list[Convention], mirror: bool, likeliest: Mode, solutions: dict[Space, int]
) -> list[Convention]:
    def unlikelihood(way: Convention) -> tuple[object, ...]:
        mode, n = way.mode, way.space.n
        # Books give the size of a space that nothing prunes, such as 8⁸ or 8!, whatever their own search.
        is_size = way.quantity is Quantity.CANDIDATES and mode and mode.lookahead is Lookahead.NOTHING
        is_usual = not mode or (
            way.space.mirror == mirror and (mode is likeliest or (is_size and not way.first))
        )
        return (
            bool(way.level),
            not is_usual,
            bool(mode) and way.space.mirror != mirror,
            (
                mode is not likeliest,
                not mode.once_per_variable,
                _USUAL_LOOKAHEADS.index(mode.lookahead),
                mode.name,
            )
            if mode and not is_usual
            else (),
            way.quantity is not Quantity.SOLUTIONS,
            SIZES_TRIED.index(n) if n in SIZES_TRIED else 0,
            way.first,
            way.quantity.value,
            mode.name if mode else "",
            _MISTAKE_RANKS[way.mistake.what] if way.mistake else 0,
        )

    likeliest_of_each: dict[object, Convention] = {}
    for way in sorted(ways, key=unlikelihood):
        if not (way.mistake and way.value == solutions.get(way.space)):  # where the mistake does not show
            is_shared = way.quantity in _SAME_IN_MANY_MODES
            key = way._replace(mode=None, nodes=0) if is_shared else way._replace(mistake=None)
            likeliest_of_each.setdefault((key, way.mistake and way.mistake.what), way)
    return list(likeliest_of_each.values())


def _nearest(ways: list[Convention], number: int) -> list[Convention]:
    likeliest_of_each: dict[int, Convention] = {}
    for way in ways:
        likeliest_of_each.setdefault(way.value, way)
    return sorted(likeliest_of_each.values(), key=lambda way: abs(way.value - number))[:_NEAREST_SHOWN]


def _notes(found: WaysTried, spaces: list[Space], matches: int) -> Iterator[str]:
    if matches > _MOST_SHOWN:
        yield tr("Less likely ways that give it too: {count}.", count=exact(matches - _MOST_SHOWN))
    if spaces[0].shaped:
        yield tr("Each count is of the board with its fixed and blocked squares.")
    many_sizes = len(spaces) > 1
    if many_sizes:
        largest = max((way.space.n for way in found.done if way.mode), default=0)
        if largest:
            yield tr("Boards up to {n}×{n} were tried, the larger ones only in the quicker ways.", n=largest)
    if not (many_sizes and matches):
        as_asked = [way for way in found.skipped if not way.mode or way.space in spaces]
        yield from name_skipped(as_asked, with_sizes=many_sizes)
        if len(as_asked) < len(found.skipped):
            if spaces[0].mirror:
                yield tr("Some searches without mirror were skipped as too costly.")
            else:
                yield tr("Some searches with mirror were skipped as too costly.")

"""What each way of counting counts, and how that relates to our own numbers."""

from collections.abc import Iterator
from itertools import groupby

from nqueens_gui.problems.queens.explaining.conventions import Convention, Quantity, Way
from nqueens_gui.search.modes import Lookahead
from nqueens_gui.text.numerals import exact
from nqueens_gui.text.translation import tr, tr_n, translatable

_WHAT = {
    Quantity.SOLUTIONS: translatable("{value}: all solutions on {n}×{n}."),
    Quantity.DISTINCT: translatable("{value}: distinct solutions on {n}×{n}."),
    Quantity.NODES: translatable("{value}: nodes below the root on {n}×{n}, {search}."),
    Quantity.PROMISING: translatable("{value}: queens placed on {n}×{n}, {search}."),
    Quantity.UNUSED_COLUMN_TESTS: translatable("{value}: tests in unused columns on {n}×{n}, {search}."),
    Quantity.BACKTRACKS: translatable("{value}: backtracks on {n}×{n}, {search}."),
    Quantity.CHECKS: translatable("{value}: checks on {n}×{n}, {search}."),
    Quantity.CANDIDATES: translatable("{value}: candidates on {n}×{n}, {search}."),
    Quantity.FOUND: translatable("{value}: solutions found on {n}×{n}, {search}."),
    Quantity.PROMISING_ON_LEVEL: translatable(
        "{value}: promising nodes on level {level} of {n}×{n}, {search}."
    ),
    Quantity.VISITED_ON_LEVEL: translatable("{value}: nodes visited on level {level} of {n}×{n}, {search}."),
}
_WHAT_WITH_ROOT = {
    Quantity.NODES: translatable("{value}: nodes visited on {n}×{n}, {search}."),
    Quantity.PROMISING: translatable("{value}: promising nodes on {n}×{n}, {search}."),
    Quantity.UNUSED_COLUMN_TESTS: translatable(
        "{value}: tests in unused columns, plus the root, on {n}×{n}, {search}."
    ),
}
_SKIPPED = {
    (Quantity.NODES, False): translatable("Skipped as too costly: the whole search ({which})."),
    (Quantity.NODES, True): translatable(
        "Skipped as too costly: the search to the first solution ({which})."
    ),
    (Quantity.CHECKS, False): translatable("Skipped as too costly: checks in the whole search ({which})."),
    (Quantity.CHECKS, True): translatable("Skipped as too costly: checks to the first solution ({which})."),
    (Quantity.DISTINCT, False): translatable("Skipped as too costly: distinct solutions ({which})."),
    (Quantity.MISTAKE, False): translatable("Skipped as too costly: some faulty programs ({which})."),
}


def describe(way: Convention) -> str:
    value, n = exact(way.value), way.space.n
    if way.mistake:
        return way.mistake.described(value, n)
    if way.quantity is Quantity.SETS_OF_SQUARES:
        return tr_n(
            "{value}: sets of {count} square on {count}×{count}.",
            "{value}: sets of {count} squares on {count}×{count}.",
            n,
            value=value,
        )
    if way.quantity is Quantity.ORDERED_SQUARES:
        return tr_n(
            "{value}: ordered choices of {count} square on {count}×{count}.",
            "{value}: ordered choices of {count} different squares on {count}×{count}.",
            n,
            value=value,
        )
    return tr(_what(way), value=value, n=n, level=way.level, search=_search(way))


def _what(way: Convention) -> str:
    lookahead = way.mode and way.mode.lookahead
    if way.with_root:
        return _WHAT_WITH_ROOT[way.quantity]
    if way.quantity is Quantity.NODES and lookahead is Lookahead.CHOICE:
        return translatable("{value}: squares tested on {n}×{n}, {search}.")
    if way.quantity is Quantity.CHECKS and lookahead in (Lookahead.NOTHING, Lookahead.CHOICE):
        return translatable("{value}: pair checks on {n}×{n}, {search}.")
    return _WHAT[way.quantity]


def _search(way: Convention) -> str:
    """A label that stands by itself, after a comma."""
    labels = {
        (False, False): translatable("{mode} search, to the end"),
        (False, True): translatable("{mode} search, up to the first solution"),
        (True, False): translatable("{mode} search, with mirror, to the end"),
        (True, True): translatable("{mode} search, with mirror, up to the first solution"),
    }
    return tr(labels[way.space.mirror, way.first], mode=way.mode.name_in_sentence) if way.mode else ""


def relate(way: Convention, solutions: int | None) -> str:
    """`solutions` is the board's true count, if there was time for it."""
    match way.quantity:
        case Quantity.SOLUTIONS:
            return tr("Every mode finds the same ones; rotations and reflections count separately.")
        case Quantity.DISTINCT:
            return tr("Solutions that are rotations or reflections of each other count once.")
        case Quantity.MISTAKE if solutions is None:
            return tr("That is a mistake in the program. The true count takes too long to work out here.")
        case Quantity.MISTAKE:
            return tr(
                "That is a mistake in the program: the true count is {count}.", count=exact(solutions or 0)
            )
        case Quantity.SETS_OF_SQUARES:
            return tr(
                "Every way to stand the queens on different squares, attacked or not. No mode tries these."
            )
        case Quantity.ORDERED_SQUARES:
            return tr(
                "As if the queens were numbered, so that each set of squares counts once for every order."
            )
        case Quantity.FOUND if way.space.mirror:
            return tr("Row 1 uses only its left half; mirror images make up the rest.")
        case Quantity.FOUND:
            return tr("Each solution is met once for every order of its queens.")
        case Quantity.NODES if way.with_root:
            return tr("This is our own count: every node visited, the empty board included.")
    return _relate_to_nodes(way)


def _relate_to_nodes(way: Convention) -> str:
    nodes, count = way.nodes, exact(way.nodes)
    match way.quantity:
        case Quantity.NODES:
            return tr_n(
                "We count {count} node, because we include the root: the empty board.",
                "We count {count} nodes, because we include the root: the empty board.",
                nodes,
                count=count,
            )
        case Quantity.UNUSED_COLUMN_TESTS:
            return tr_n(
                "A column that has a queen is skipped untested. We test it too, and count {count} node.",
                "A column that has a queen is skipped untested. We test it too, and count {count} nodes.",
                nodes,
                count=count,
            )
        case Quantity.PROMISING if way.with_root:
            meaning = tr("The nodes not cut: one for each recursive call.")
        case Quantity.PROMISING:
            meaning = tr_n(
                "Our {count} promising node, without the root.",
                "Our {count} promising nodes, without the root.",
                way.value + 1,
                count=exact(way.value + 1),
            )
        case Quantity.BACKTRACKS:
            meaning = tr("One for each queen lifted.")
        case Quantity.CANDIDATES:
            meaning = tr("Only nodes that hold all the queens.")
        case Quantity.CHECKS:
            meaning = tr("This counts the comparisons made inside the nodes, not the nodes.")
        case _:
            meaning = tr_n(
                "Only nodes that hold {count} queen; the root is level 0.",
                "Only nodes that hold {count} queens; the root is level 0.",
                way.level,
            )
    in_all = tr_n("In all we count {count} node.", "In all we count {count} nodes.", nodes, count=count)
    return f"{meaning} {in_all}"


def name_skipped(skipped: list[Way], *, with_sizes: bool) -> Iterator[str]:
    """A sentence for each kind of way, which says where each mode stopped."""
    for kind, sentence in _SKIPPED.items():
        ways = sorted(
            (way for way in skipped if (way.quantity, way.first) == kind), key=lambda way: -way.space.n
        )
        smallest = {way.mode.name_in_sentence if way.mode else "": way.space.n for way in ways}
        groups = groupby(sorted(smallest, key=lambda name: (smallest[name], name)), smallest.__getitem__)
        if labels := [_from_size(", ".join(names), n, with_sizes) for n, names in groups]:
            yield tr(sentence, which="; ".join(labels))


def _from_size(modes: str, n: int, with_sizes: bool) -> str:
    if not with_sizes:
        return modes or f"{n}×{n}"
    return tr("{modes} from {n}×{n}", modes=modes, n=n) if modes else tr("from {n}×{n}", n=n)

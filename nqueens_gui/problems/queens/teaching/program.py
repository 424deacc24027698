"""A mode's listing with all that it calls: a program that prints what `solutions` prints."""

import re
import textwrap
from collections.abc import Iterable

from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.teaching.code.listings import OUTLINE, Listing, listing_of
from nqueens_gui.text.errors import InputError

# A program gets those that it calls, in this order.
_FUNCTIONS = '''\
def squares():
    return [(row, col) for row in range(1, N + 1) for col in columns(row)]


def free_columns(row):
    used = [col for _, col in queens]
    return [col for col in columns(row) if col not in used]


def safe_columns(row):
    return [col for col in columns(row) if not attacked(row, col)]


def tightest_row():
    """The empty row with the fewest safe squares; the topmost on a tie."""
    return min(empty_rows(), key=lambda row: len(safe_columns(row)))


def dead_end(row, col):
    """Would a queen here leave some empty row with no safe square?"""
    return any(
        all(attack((row, col), (other, safe)) for safe in safe_columns(other))
        for other in empty_rows()
        if other != row
    )


def empty_rows():
    filled = [row for row, _ in queens]
    return [row for row in range(1, N + 1) if row not in filled]


def conflict(row, col):
    """With a last queen here, do any two attack each other?"""
    board = [*queens, (row, col)]
    return any(attack(board[i], board[j]) for i in range(N) for j in range(i))


def attacked(row, col):
    return any(attack(queen, (row, col)) for queen in queens)


def allowed(square):
    """A fixed queen takes away every square that she attacks, and so the rest of her row."""
    return square not in BLOCKED and not any(attack(queen, square) for queen in FIXED if queen != square)


def attack(one, other):
    down, across = one[0] - other[0], one[1] - other[1]
    return down == 0 or across == 0 or abs(down) == abs(across)


def place(row, col):
    queens.append((row, col))


def lift():
    queens.pop()'''


def listing_to_export(tree: TreeShape) -> Listing:
    listing = listing_of(tree.mode)
    if listing is None:
        raise InputError("There is no code to export: this search is your own.")
    if listing is OUTLINE:
        raise InputError("There is no code to export: the {mode} mode has none.", mode=tree.mode.name)
    return listing


def program_of(tree: TreeShape) -> str:
    space, mode = tree.space, tree.mode
    # Where solutions turn up out of order, they are kept and printed at the end.
    sorts = space.mirror or (mode.one_per_row and not mode.by_rows)
    about = f"{space.n} queens by backtracking, in the {mode.name} mode.\n\n{textwrap.fill(mode.summary, 90)}"
    names = [f"N = {space.n}"]
    if space.shaped:
        names += [_squares("FIXED", space.fixed), _squares("BLOCKED", space.blocked)]
    names.append("queens = []  # each is (row, column), both from 1")
    ending = "solve(1)"
    if sorts:
        names.append("solutions = set()")
        ending += "\nfor solution in sorted(solutions):\n    print(*solution)"
    others = [_columns(tree), *_FUNCTIONS.split("\n\n\n"), _report(tree, sorts)]
    parts = [
        f'"""{about}\nPrints each solution as its columns, from row 1 down.\n"""\n\n' + "\n".join(names),
        *_with_all_it_calls(listing_to_export(tree).text.rstrip(), others),
        ending,
    ]
    return "\n\n\n".join(parts) + "\n"


def _squares(name: str, squares: Iterable[Square]) -> str:
    listed = ", ".join(f"({row}, {column})" for row, column in sorted(squares))
    if len(listed) > 70:
        listed = "\n" + "".join(
            f"    {row}\n" for row in re.findall(r"(?:\(.*?\),?)(?: \(.*?\),?){,7}", listed)
        )
    return f"{name} = [{listed}]"


def _columns(tree: TreeShape) -> str:
    lines, last = ["def columns(row):"], "N"
    if tree.space.mirror:
        lines.append("last = (N + 1) // 2 if row == 1 else N  # the mirror gives the other half")
        last = "last"
    every = f"range(1, {last} + 1)"
    lines.append(
        f"return [col for col in {every} if allowed((row, col))]" if tree.space.shaped else f"return {every}"
    )
    return "\n    ".join(lines)


def _report(tree: TreeShape, sorts: bool) -> str:
    lines = [
        "def report(row, col):",
        '"""Put down the last queen, who completes a solution."""',
        "place(row, col)",
    ]
    if sorts:
        lines.append("solutions.add(tuple(col for _, col in sorted(queens)))")
        if tree.space.mirror:
            lines.append("solutions.add(tuple(N + 1 - col for _, col in sorted(queens)))  # its mirror image")
    elif tree.mode.one_per_row:
        lines.append("print(*(col for _, col in queens))")
    else:
        lines.append("if queens == sorted(queens):  # it turns up once for each order of its queens")
        lines.append("    print(*(col for _, col in queens))")
    return "\n    ".join(lines)


def _with_all_it_calls(solve: str, others: list[str]) -> list[str]:
    def calls(text: str) -> list[str]:
        return re.findall(r"(\w+)\(", text)

    named = {calls(text)[0]: text for text in others}
    needed, waiting = set(), calls(solve)
    while waiting:
        name = waiting.pop()
        if name in named and name not in needed:
            needed.add(name)
            waiting += calls(named[name])
    return [solve, *(text for name, text in named.items() if name in needed)]

"""Whether a program's source deals with diagonals at all. If not, it may solve some other problem."""

import ast

from nqueens_gui.problems.queens.recording.probing.syntax import is_call_of, names_in


def has_diagonals(tree: ast.Module) -> bool:
    nodes = list(ast.walk(tree))
    shifts = {type(node.op) for node in nodes if isinstance(node, ast.BinOp | ast.AugAssign)}
    sums, differences = ({_operands(node, op) for node in nodes} for op in (ast.Add, ast.Sub))
    return (
        shifts >= {ast.LShift, ast.RShift}
        or any(len(each) > 1 and any(each <= other for other in differences) for each in sums)
        or any(map(_is_diagonal, nodes))
    )


def _operands(node: ast.AST, operator: type[ast.operator]) -> frozenset[str]:
    """Those of `row + column`, or of `row - column`."""
    return names_in(node) if isinstance(node, ast.BinOp) and isinstance(node.op, operator) else frozenset()


def _has_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


def _is_diagonal(node: ast.AST) -> bool:
    match node:
        case ast.Call(_, [difference]) if is_call_of(node, "abs", "fabs"):
            return _has_sum(difference)
        case ast.Call() if is_call_of(node, "diag", "diagonal", "trace"):
            return True
        case ast.Call(_, [rows, columns]) if is_call_of(node, "zip"):
            return is_call_of(rows, "range", "reversed") and is_call_of(columns, "range", "reversed")
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):  # r - c == row - column
            sums = _has_sum(left) + _has_sum(right)
            return sums == 2 or (sums == 1 and len(names_in(node)) > 3)
        case ast.Compare(left, [ast.In() | ast.NotIn()]):  # row + column in taken
            return _has_sum(left) and len(names_in(left)) > 1
        case ast.Subscript(ast.Subscript(_, row), column):  # board[row - i][column + i]
            return _has_sum(row) and _has_sum(column) and bool(names_in(row) & names_in(column))
        case ast.While(_, body) | ast.For(_, _, body):
            return _moves_two_ways(body)
        case ast.Tuple([_, _]) | ast.List([_, _]):
            return ast.unparse(node)[1:-1] in ("1, -1", "-1, 1")
    return False


def _moves_two_ways(body: list[ast.stmt]) -> bool:
    """Such as `row -= 1` and `column += 1`."""
    steps = [
        each for each in body if isinstance(each, ast.AugAssign) or _has_sum(getattr(each, "value", each))
    ]
    return len(steps) > 1 or any(
        isinstance(each, ast.Assign)
        and isinstance(each.value, ast.Tuple)
        and all(map(_has_sum, each.value.elts))
        for each in body
    )

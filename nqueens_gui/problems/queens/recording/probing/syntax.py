"""Small questions about a syntax tree."""

import ast
from collections.abc import Iterator

ADDING = ("append", "add", "push", "put", "appendleft")
REMOVING = ("pop", "remove", "discard")
PRINTING = ("print", "pprint", "write")
ENUMERATING = frozenset({"permutations", "product", "combinations"})
Function = ast.FunctionDef


def name_of(node: ast.AST) -> str:
    """The last word of `board`, `self.board` or `self.board[row]`; else nothing."""
    if isinstance(node, ast.Subscript):
        return name_of(node.value)
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def names_in(node: ast.AST) -> frozenset[str]:
    return frozenset(map(name_of, ast.walk(node))) - {""}


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Everything inside, but not inside the functions defined there."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, Function):
            yield child
            yield from own_nodes(child)


def called_in(node: ast.AST) -> set[str]:
    return {name_of(each.func) for each in own_nodes(node) if isinstance(each, ast.Call)}


def is_call_of(node: ast.AST, *names: str) -> bool:
    return isinstance(node, ast.Call) and name_of(node.func) in names


def parameters(function: Function) -> list[str]:
    return [each.arg for each in (*function.args.posonlyargs, *function.args.args)]


def passed(call: ast.Call, function: Function) -> Iterator[tuple[str, ast.expr]]:
    """Each parameter that the call gives a value, and that value. A method's owner is not among them."""
    names = parameters(function)
    is_bound = isinstance(call.func, ast.Attribute) or function.name == "__init__"
    yield from zip(names[is_bound and len(names) > len(call.args) :], call.args, strict=False)
    yield from ((each.arg, each.value) for each in call.keywords if each.arg)

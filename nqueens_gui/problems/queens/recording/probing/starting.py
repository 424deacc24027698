"""The call that would start a file which only defines things."""

import ast
from collections.abc import Callable, Iterator
from typing import NamedTuple

from nqueens_gui.problems.queens.recording.probing.syntax import (
    Function,
    called_in,
    is_call_of,
    name_of,
    parameters,
    passed,
)

_SIZE, _ZERO, _EMPTY, _COLUMNS, _GRID = "{n}", "0", "[]", "[-1] * {n}", "[[0] * {n} for _ in range({n})]"
_LIKELIEST_FIRST = (_GRID, _COLUMNS, _EMPTY, _ZERO, _SIZE)


class StartingCall(NamedTuple):
    pattern: str  # with {n} for the size
    is_alone: bool  # no other function is as likely to be meant
    takes_only_size: bool  # else its arguments are our guess

    def at(self, n: int) -> str:
        return self.pattern.format(n=n)


def starting_call(tree: ast.Module, searches: Callable[[Function], bool]) -> StartingCall | None:
    """The likeliest: a function that searches, and that nothing else calls."""
    functions = [node for node in ast.walk(tree) if isinstance(node, Function)]
    used = {name for each in functions for name in called_in(each) - {each.name}}
    ranks = {}
    for owner, function in _callable_from_outside(tree):
        maker = next((each for each in owner.body if _is_maker(each)), None) if owner else None
        own = _arguments(function, functions, is_method=bool(owner) and not _is_static(function))
        makers = _arguments(maker, functions, is_method=True) if isinstance(maker, Function) else []
        prefix = f"{owner.name}({', '.join(makers)})." if owner else ""
        is_guess = own not in ([], [_SIZE]) or makers not in ([], [_SIZE])
        rank = not searches(function), function.name in used, is_guess
        ranks[f"{prefix}{function.name}({', '.join(own)})"] = rank
    if not ranks:
        return None
    best = min(ranks, key=ranks.__getitem__)
    return StartingCall(best, [*ranks.values()].count(ranks[best]) == 1, not ranks[best][2])


def _callable_from_outside(tree: ast.Module) -> Iterator[tuple[ast.ClassDef | None, Function]]:
    """A later definition of a name replaces an earlier one."""
    for node in {each.name: each for each in tree.body if isinstance(each, Function | ast.ClassDef)}.values():
        if isinstance(node, Function):
            yield None, node
        else:
            methods = {each.name: each for each in node.body if isinstance(each, Function)}
            yield from ((node, each) for name, each in methods.items() if not name.startswith("__"))


def _is_maker(node: ast.AST) -> bool:
    return isinstance(node, Function) and node.name == "__init__"


def _is_static(function: Function) -> bool:
    return "staticmethod" in map(name_of, function.decorator_list)


def _arguments(function: Function, functions: list[Function], *, is_method: bool) -> list[str]:
    names = parameters(function)
    required = names[is_method : len(names) - len(function.args.defaults)]
    uses = ({_SIZE, *_uses(name, function, functions, set())} for name in required)
    return [min(each, key=_LIKELIEST_FIRST.index) for each in uses]


def _uses(name: str, function: Function, functions: list[Function], seen: set[object]) -> Iterator[str]:
    """What the parameter must be, by what is done with it there, and in the functions that are given it."""
    if (name, function) in seen:
        return
    seen.add((name, function))
    for node in _in_scope(name, function):
        if use := _use(node, name):
            yield use
        for callee in functions:
            for parameter, value in passed(node, callee) if is_call_of(node, callee.name) else ():  # type: ignore[arg-type]
                if isinstance(value, ast.Name) and value.id == name:
                    yield from set(_uses(parameter, callee, functions, seen)) - {_ZERO}
                elif callee is function and ast.unparse(value) == f"{name} + 1":
                    yield _ZERO


def _use(node: ast.AST, name: str) -> str | None:
    match node:
        case ast.Subscript(ast.Subscript(ast.Name(found))) if found == name:
            return _GRID
        case ast.Subscript(ast.Name(found), _, ast.Store()) if found == name:
            return _COLUMNS
        case ast.Attribute(ast.Name(found), "append") | ast.BinOp(ast.Name(found), ast.Add(), ast.List()):
            return _EMPTY if found == name else None
    return None


def _in_scope(name: str, node: ast.AST) -> Iterator[ast.AST]:
    """An inner function's own parameter of that name is another thing."""
    for child in ast.iter_child_nodes(node):
        if not (isinstance(child, Function) and name in parameters(child)):
            yield child
            yield from _in_scope(name, child)

"""Which of a program's prints can have a bearing on its search, by where their values come from."""

import ast
from collections import defaultdict

from nqueens_gui.problems.queens.recording.output import Bearing
from nqueens_gui.problems.queens.recording.probing.syntax import (
    ENUMERATING,
    PRINTING,
    Function,
    name_of,
    names_in,
    passed,
)

_WORK = "<work>"  # stands for the search, among the names


class Bearings:
    """A name is computed if the search writes it, or if it depends on one that is. In doubt, it is."""

    def __init__(self, tree: ast.Module, searching: set[str]) -> None:
        self._searching = searching
        self._functions = [node for node in ast.walk(tree) if isinstance(node, Function)]
        self._classes = {node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
        self._dependents: dict[str, set[str]] = defaultdict(set)
        self._changed: set[str] = set()  # in place
        self._passed: list[tuple[str, str]] = []
        self._follow(tree, "", frozenset(), 0)
        for argument, parameter in self._passed * 3:  # a board may be handed on before it is changed
            if parameter in self._changed:
                self._changed.add(argument)
                self._dependents[parameter].add(argument)
        self._computed, waiting = set[str](), [_WORK, *self._classes]
        while waiting:
            if (name := waiting.pop()) not in self._computed:
                self._computed.add(name)
                waiting += self._dependents[name]

    def of(self, call: ast.Call) -> Bearing:
        names = frozenset().union(*map(_sources, call.args))
        return Bearing.COMPUTED if names & self._computed else Bearing.FIXED if names else Bearing.LITERAL

    def _follow(self, node: ast.AST, function: str, causes: frozenset[str], loops: int) -> None:
        """`causes` decide whether this node runs."""
        if isinstance(node, Function):
            function, loops = node.name, 0
            causes = frozenset({_WORK} if function in self._searching else ())
        elif isinstance(node, ast.For):
            loops += 1
            causes |= _sources(node.iter) | ({_WORK} if loops > 1 else set())
        elif isinstance(node, ast.While | ast.If):
            causes |= {_WORK} if isinstance(node, ast.While) else _sources(node.test)
        for name, value in self._writes(node, function):
            for source in causes | _sources(value):
                self._dependents[source].add(name)
        for child in ast.iter_child_nodes(node):
            self._follow(child, function, causes, loops)

    def _writes(self, node: ast.AST, function: str) -> list[tuple[str, ast.AST]]:
        match node:
            case ast.Assign(targets, value):
                return [(name, value) for target in targets for name in self._targets(target)]
            case ast.AugAssign(target, _, value):
                self._changed.add(name_of(target))
                return [(name_of(target), value)]
            case ast.AnnAssign(target) | ast.NamedExpr(target):
                return [(name_of(target), node)]
            case ast.For(target, items):
                return [(name, items) for name in self._targets(target)]
            case ast.Return() | ast.Yield() | ast.YieldFrom():
                return [(function, node)]
            case ast.Expr(ast.Call(ast.Attribute(owner, method))) if method not in PRINTING:
                self._changed.add(name_of(owner))
                return [(name_of(owner), node)]
            case ast.Call():
                return self._arguments(node)
        return []

    def _targets(self, target: ast.expr) -> list[str]:
        if isinstance(target, ast.Tuple | ast.List):
            return [name for each in target.elts for name in self._targets(each)]
        if isinstance(target, ast.Subscript):
            self._changed.add(name_of(target))
        return [name_of(target)]

    def _arguments(self, call: ast.Call) -> list[tuple[str, ast.AST]]:
        name = "__init__" if name_of(call.func) in self._classes else name_of(call.func)
        pairs = [pair for each in self._functions if each.name == name for pair in passed(call, each)]
        self._passed += [(name_of(value), parameter) for parameter, value in pairs if name_of(value)]
        return [*pairs]


def _sources(node: ast.AST) -> frozenset[str]:
    """A comprehension that filters may be a whole search, and so may a loop over every board."""
    filters = any(isinstance(each, ast.comprehension) and each.ifs for each in ast.walk(node))
    names = names_in(node)
    return names | ({_WORK} if filters or names & ENUMERATING else set())

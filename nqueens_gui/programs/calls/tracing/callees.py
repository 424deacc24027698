"""What the source says of a call: whether it can write to a container out of our sight, or recurse."""

import ast
import builtins
from collections import Counter, OrderedDict, deque

from nqueens_gui.programs.calls.tracing.scopes import Scope, Scopes

_WRITING = """add append appendleft clear difference_update discard extend extendleft insert
    intersection_update move_to_end pop popitem popleft remove reverse rotate setdefault sort subtract
    symmetric_difference_update update __setitem__ __delitem__ __iadd__ __setattr__ __init__"""
WRITING_METHODS = frozenset(_WRITING.split())
_READING_METHODS = {
    name for kind in (str, int, list, set, dict, deque, Counter, OrderedDict) for name in dir(kind)
} - WRITING_METHODS
_HARMLESS_BUILTINS = {*dir(builtins), "exit", "quit"} - {"setattr", "delattr"}
_FINDING_BY_NAME = {"getattr", "eval", "exec", "globals", "locals", "vars"}


class Callees:
    def __init__(self, tree: ast.Module, scopes: Scopes) -> None:
        self._scopes = scopes
        nodes = list(ast.walk(tree))
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        # Whatever is mentioned without being called may be called later, from anywhere.
        self._passed = {
            _last_word(node)
            for node in nodes
            if isinstance(node, ast.Name | ast.Attribute) and node not in called
        }
        self._imported = {name for scope in scopes.of.values() for name in scope.imported}

    def is_in_sight(self, call: ast.Call, scope: Scope) -> bool:
        """Whether it runs only the file's own code, or a builtin that writes to nothing."""
        match call.func:
            case ast.Name(id=name):
                home = scope.home(name)
                if name in home.variables or name in home.imported:
                    return False
                return name in home.defined or name in _HARMLESS_BUILTINS
            case ast.Attribute(value=ast.Name(id=owner)) if owner in self._imported:
                return owner == "math"
            case ast.Attribute(attr=name) if name not in WRITING_METHODS:
                return name in _READING_METHODS or name in self._scopes.named
        return False

    def plain_helpers(self) -> set[Scope]:
        """Functions that need no probe: a cycle through one passes through a function that has one."""
        plain: set[Scope] = set()
        candidates = [
            scope
            for name, functions in self._scopes.named.items()
            for scope in functions
            if name not in self._passed and not name.startswith("__") and not scope.is_generator
            if isinstance(scope.node, ast.FunctionDef) and not scope.node.decorator_list
        ]
        while more := {each for each in candidates if each not in plain and self._calls_only(each, plain)}:
            plain |= more
        return plain

    def _calls_only(self, function: Scope, helpers: set[Scope]) -> bool:
        for scope in function.with_unnamed():
            for call in scope.calls:
                name = _last_word(call.func)
                if name in _FINDING_BY_NAME or not helpers.issuperset(self._scopes.named.get(name, ())):
                    return False
                if name not in WRITING_METHODS and not self.is_in_sight(call, scope):
                    return False
        return True


def _last_word(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""

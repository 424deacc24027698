"""What bounds a program's loops and conditions. Its board's size is among those values."""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nqueens_gui.problems.queens.recording.probing.syntax import (
    PRINTING,
    Function,
    is_call_of,
    name_of,
    names_in,
)


class Bounds(NamedTuple):
    names: frozenset[str] = frozenset()
    numbers: frozenset[int] = frozenset()

    @classmethod
    def of(cls, expressions: Iterable[ast.AST]) -> "Bounds":
        nodes = [node for each in expressions for node in ast.walk(each)]
        return cls(frozenset().union(*map(names_in, nodes)), frozenset().union(*map(_numbers, nodes)))


def of_loop(loop: ast.AST) -> Bounds:
    return Bounds.of([loop.test if isinstance(loop, ast.While) else loop.iter])  # type: ignore[attr-defined]


def of_function(function: ast.AST) -> Bounds:
    """Of its ranges and comparisons."""
    nodes = _at_work(function)
    return Bounds.of(node for node in nodes if isinstance(node, ast.Compare) or is_call_of(node, "range"))


def used_by(function: ast.AST) -> Bounds:
    """Every name that it works with."""
    return Bounds.of(node for node in _at_work(function) if isinstance(node, ast.Name | ast.Attribute))


def masks_in(tree: ast.AST) -> frozenset[str]:
    """The names that it treats as sets of bits."""
    operations = (node for node in ast.walk(tree) if isinstance(node, ast.BinOp))
    bitwise = (node for node in operations if isinstance(node.op, ast.BitAnd | ast.BitOr | ast.BitXor))
    return frozenset(name_of(side) for node in bitwise for side in (node.left, node.right))


def _at_work(node: ast.AST) -> Iterator[ast.AST]:
    """What it merely prints bounds nothing."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, Function) and not is_call_of(child, *PRINTING):
            yield child
            yield from _at_work(child)


def _numbers(node: ast.AST) -> set[int]:
    parts = [each.value for each in ast.iter_child_nodes(node) if isinstance(each, ast.Constant)]
    numbers = [each for each in parts if type(each) is int]
    if is_call_of(node, "range") and len(numbers) == 2:
        return {numbers[1], numbers[1] - numbers[0]}
    return set(numbers) if isinstance(node, ast.Compare | ast.Call) else set()

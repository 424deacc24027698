"""What a program may be given beyond plain Python's: judge sites' names, an argument, and input."""

import ast
import builtins
from collections.abc import Iterator
from importlib import import_module

_MODULES = "bisect collections copy functools heapq itertools math operator random re string sys"
_CONTENTS = "typing math heapq bisect copy functools itertools collections"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_READERS_OF_ARGUMENTS = {"argparse", "fileinput", "unittest"}
_STARTERS = {"print", "input", "main", "testmod"}  # the last two are unittest's and doctest's


def starts_nothing(tree: ast.Module) -> bool:
    """Whether the file defines functions or classes, and neither uses one nor loops, prints or asks."""
    nodes = list(_run_on_loading(tree))
    defined = {node.name for node in nodes if isinstance(node, _DEFINITIONS)}
    used = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    called = {ast.unparse(node.func).rpartition(".")[2] for node in nodes if isinstance(node, ast.Call)}
    loops = any(isinstance(node, ast.For | ast.While) for node in nodes)
    return bool(defined) and not (defined & used or called & _STARTERS or loops)


def _run_on_loading(tree: ast.Module) -> Iterator[ast.AST]:
    waiting: list[ast.AST] = [tree]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, (*_DEFINITIONS, ast.Lambda)):
            waiting += ast.iter_child_nodes(node)


def reads_to_end(tree: ast.Module) -> bool:
    """Whether it is ready for its input to end, as programs for judge sites are."""
    return bool(_words(tree) & {"EOFError", "fileinput"}) or any(
        isinstance(node, ast.ExceptHandler)
        and isinstance(node.body[0], ast.Break)
        and getattr(node.type, "id", "Exception") == "Exception"
        for node in ast.walk(tree)
    )


def _words(tree: ast.Module) -> set[object]:
    return {getattr(node, key, None) for node in ast.walk(tree) for key in ("id", "attr", "name", "module")}


def refuses_arguments(tree: ast.Module) -> bool:
    """Whether it leaves its command line to a library that would stumble over one that it did not expect."""
    words = _words(tree)
    has_positional = any(
        isinstance(node, ast.Call)
        and getattr(node.func, "attr", "") == "add_argument"
        and not any(str(getattr(each, "value", "")).startswith("-") for each in node.args)
        for node in ast.walk(tree)
    )
    return bool(words & _READERS_OF_ARGUMENTS) and "argv" not in words and not has_positional


def supply_names(tree: ast.Module) -> None:
    # A `count` that the program forgot to set to 0 must stay undefined, and not become itertools'.
    nodes = list(ast.walk(tree))
    own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    if not any(isinstance(node, ast.Call) and ast.unparse(node.func) == "count" for node in nodes):
        own.add("count")
    for module in map(import_module, _CONTENTS.split()):
        for key in getattr(module, "__all__", None) or dir(module):
            if not key.startswith("_") and key not in own:
                vars(builtins).setdefault(key, getattr(module, key))
    vars(builtins).update({key: import_module(key) for key in _MODULES.split()})

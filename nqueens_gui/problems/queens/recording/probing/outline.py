"""What can be told from a program's source without running it."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

ADDING = ("append", "add", "push", "put", "appendleft")
REMOVING = ("pop", "remove", "discard")
SIZE_NAME = re.compile(
    r"_*(n|num|\w*size|dim\w*|(n|num\w*|no|nb|total)_?(of_)?queens?|queens?_?(count|num\w*))", re.I
)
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


def stores(node: ast.AST) -> bool:
    return any(
        isinstance(each, ast.Yield)
        or (isinstance(each, ast.Subscript) and isinstance(each.ctx, ast.Store))
        or (isinstance(each, ast.Call) and name_of(each.func) in ADDING)
        for each in own_nodes(node)
    )


class Outline:
    """Functions are told apart by name alone, which is enough for one student's file."""

    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        self.functions = [node for node in ast.walk(tree) if isinstance(node, Function)]
        self._callees: dict[str, set[str]] = {}
        for function in self.functions:
            self._callees.setdefault(function.name, set()).update(called_in(function))
        self.recursive = {name for name, called in self._callees.items() if name in self.reached_from(called)}
        self._storing = {function.name for function in self.functions if stores(function)}
        self.helpers = self.reached_from(self.recursive) - self.recursive
        # Taken now, as the probes will change the tree.
        self.bounds, self.literals = self._bounds()
        self.last_indices = set(re.findall(r"range\((?:\w+\.)?(\w+) \+ 1\)", ast.unparse(tree)))
        self.tested = self._tested()
        self.results = {
            name_of(node.targets[0])
            for node in ast.walk(tree)
            if isinstance(node, ast.Assign) and called_in(node) & self.recursive
        }
        self.read = {
            name_of(node)
            for node in ast.walk(tree)
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
        }
        self.words = names_in(tree) | {each.name for each in ast.walk(tree) if isinstance(each, ast.alias)}
        self.halves = any(map(_halves, ast.walk(tree)))
        self.shared = {
            name
            for node in ast.walk(tree)
            if isinstance(node, ast.Global | ast.Nonlocal)
            for name in node.names
        }
        self.suggestions = self._entry_points()

    def reached_from(self, names: set[str]) -> set[str]:
        reached, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                waiting += self._callees.get(name, ())
        return reached

    def may_search(self, loop: ast.AST, function: str) -> bool:
        """Whether a loop could be choosing squares. The rest are left alone, for speed."""
        if isinstance(loop, ast.For) and loop.orelse:  # its `else` runs once, and not in any round
            loop = ast.For(loop.target, loop.iter, loop.body, [])
        reached = self.reached_from(called_in(loop))
        if reached & self.recursive:
            return True
        if function in self.helpers:
            return False
        return stores(loop) or bool(reached & self._storing) or self._nesting(loop) >= 3

    @cached_property
    def is_random(self) -> bool:
        return bool(self.words & {"random", "randint", "randrange", "shuffle", "choice"})

    def _nesting(self, node: ast.AST) -> int:
        inner = max(map(self._nesting, ast.iter_child_nodes(node)), default=0)
        return inner + isinstance(node, ast.For | ast.comprehension)

    def _bounds(self) -> tuple[set[str], set[int]]:
        """The names and the numbers that end a range or are compared with: one of them is the size."""
        names: set[str] = set()
        numbers: set[int] = set()
        for node in ast.walk(self.tree):
            is_range = isinstance(node, ast.Call) and name_of(node.func) == "range"
            if is_range or isinstance(node, ast.Compare):
                names |= names_in(node)
                found = [
                    each.value
                    for each in ast.iter_child_nodes(node)
                    if isinstance(each, ast.Constant) and type(each.value) is int
                ]
                numbers.update(found)
                if is_range and len(found) == 2:
                    numbers.add(found[1] - found[0])
        return names, numbers

    def _tested(self) -> dict[str, frozenset[str]]:
        """For each function, the names in its conditions."""
        return {
            function.name: frozenset().union(
                *(names_in(each.test) for each in own_nodes(function) if isinstance(each, ast.If | ast.While))
            )
            for function in self.functions
        }

    def _entry_points(self) -> list[str]:
        """Calls that would start the search, with {n} for the size; the likeliest first."""
        used = {name for caller, called in self._callees.items() for name in called - {caller}}
        calls = []
        owners: list[ast.Module | ast.ClassDef] = [self.tree]
        for owner in owners + [node for node in self.tree.body if isinstance(node, ast.ClassDef)]:
            functions = [node for node in owner.body if isinstance(node, Function)]
            prefix, skipped = "", 0
            if isinstance(owner, ast.ClassDef):
                sized = any(each.name == "__init__" and len(_required(each)) > 1 for each in functions)
                prefix, skipped = f"{owner.name}({'{n}' if sized else ''}).", 1
            for function in functions:
                if function.name.startswith("__"):
                    continue
                required = _required(function)[0 if function.decorator_list else skipped :]
                inner = {each.name for each in ast.walk(function) if isinstance(each, Function)}
                searches = bool(self.reached_from(inner) & self.recursive)
                arguments = [_likely_argument(name, function, len(required)) for name in required]
                call = f"{prefix}{function.name}({', '.join(arguments)})"
                if any(isinstance(each, ast.Yield | ast.YieldFrom) for each in own_nodes(function)):
                    call = f"list({call})"
                calls.append(((not searches, function.name in used, bool(set(arguments) - {"{n}"})), call))
        return [call for _, call in sorted(calls, key=lambda entry: entry[0])]


def _halves(node: ast.AST) -> bool:
    """Whether this halves or doubles something, as a program that uses mirror must."""
    if isinstance(node, ast.BinOp | ast.AugAssign):
        operands = (node.left, node.right) if isinstance(node, ast.BinOp) else (node.value,)
        numbers = {each.value for each in operands if isinstance(each, ast.Constant)}
        if isinstance(node.op, ast.RShift):
            return 1 in numbers
        if isinstance(node.op, ast.Mult | ast.Add):  # 2 * n counts diagonals, and n + 2 makes a margin
            return 2 in numbers and not any(SIZE_NAME.fullmatch(name_of(each)) for each in operands)
        return 2 in numbers and isinstance(node.op, ast.FloorDiv | ast.Div)
    return name_of(node) == "divmod"


def _required(function: Function) -> list[str]:
    names = [argument.arg for argument in (*function.args.posonlyargs, *function.args.args)]
    return names[: len(names) - len(function.args.defaults)]


def _likely_argument(name: str, function: Function, count: int) -> str:
    """By its name, or by what the function does with it."""
    source = ast.unparse(function)
    if re.search(rf"\b{name}\[[^]]*\]\[", source) or name in ("board", "grid"):
        return "[[0] * {n} for _ in range({n})]"
    if re.search(rf"\b{name}\[[^]]*\] = ", source):
        return "[-1] * {n}"
    if re.search(rf"\b{name}(\.append| \+ \[)|len\({name}\)", source):
        return "[]"
    is_level = re.search(rf"\b{function.name}\(.*\b{name} \+ 1", source)
    return "{n}" if not is_level and (count == 1 or name.lower() == "n" or "size" in name.lower()) else "0"

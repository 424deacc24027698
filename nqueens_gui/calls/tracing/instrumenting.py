"""Adds probes to a program's syntax tree. Each expression is still evaluated once, in its order and frame.

The probes are builtins whose names begin with @, which no program can write. In outline:

    def f(a):                 def f(a):
                                  @call = @enter(@frame(), 0, (a,))
                                  try:
        a[0] = 1                      (@0 := a)[(@1 := 0)] = 1; @stored(@0, @1); del @0, @1
        a.append(2)                   @appended(a, a.append(2))
        shuffle(a)                    @called(@passed_count(), @passed(shuffle)(@passed(a)))
        yield 2                       yield @yielded(@yields, 2)
        return 3                      @result = 3; @line = 4; return @result
                                  except: @line = 0; @result = @error(); raise
                                  finally: @leave(@call, @line, @result)
"""

import ast
import builtins
from collections import Counter, OrderedDict, deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import starmap
from typing import Any, NamedTuple, cast

from nqueens_gui.calls.recording import RecursiveFunction

_FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ANNOTATIONS = ("annotation", "returns", "type_params")
_CONTAINER_TYPES = ("list", "set", "dict", "deque", "object", "Counter", "OrderedDict", "defaultdict")
# The probe that follows a method, by the method's name and its number of arguments.
_PROBES_OF_METHODS = {
    ("append", 1): "appended",
    ("pop", 0): "popped",
    ("extend", 1): "grown",
    ("setdefault", 2): "grown",
    ("add", 1): "added",
    ("remove", 1): "removed",
    ("discard", 1): "removed",
    ("pop", 1): "removed",
}
_WRITING_NAMES = """add append appendleft clear difference_update discard extend extendleft insert
    intersection_update move_to_end pop popitem popleft remove reverse rotate setdefault sort subtract
    symmetric_difference_update update __setitem__ __delitem__ __iadd__ __setattr__ __init__"""
WRITING_METHODS = frozenset(_WRITING_NAMES.split())
_READING_METHODS = {
    name for kind in (str, int, list, set, dict, deque, Counter, OrderedDict) for name in dir(kind)
} - WRITING_METHODS
_HARMLESS_BUILTINS = {*dir(builtins), "exit", "quit"} - {"setattr", "delattr"}
_FINDING_BY_NAME = {"getattr", "eval", "exec", "globals", "locals", "vars"}


class SourceFunction(NamedTuple):
    """What the source tells of one function, before it has run."""

    facts: RecursiveFunction
    global_names: tuple[str, ...]  # the first of its outer names; the rest are an enclosing function's
    is_probed: bool


def instrument(
    source: str, probed: Collection[int], *, with_locals: bool
) -> tuple[ast.Module, list[SourceFunction]]:
    """Returns the program's tree with the probes in it, and its functions, which the probes number.

    The functions numbered in `probed` get their probes even if they look like plain helpers.
    """
    tree = ast.parse(source)
    rewriter = _Rewriter(tree, probed, has_defaults="defaultdict" in source, with_locals=with_locals)
    return ast.fix_missing_locations(rewriter.visit(tree)), rewriter.functions


@dataclass(eq=False)
class _Scope:
    """The names of one module, class, function or comprehension."""

    node: ast.AST
    outer: "_Scope | None"
    variables: set[str] = field(default_factory=set)
    defined: set[str] = field(default_factory=set)  # by `def` or `class`
    imported: set[str] = field(default_factory=set)
    declared: dict[str, bool] = field(default_factory=dict)  # whether `global`, or else `nonlocal`
    names: dict[str, None] = field(default_factory=dict)  # all that it mentions, in order
    attributes: dict[str, None] = field(default_factory=dict)
    calls: list[ast.Call] = field(default_factory=list)
    unnamed: list["_Scope"] = field(default_factory=list)  # its lambdas and comprehensions
    assigned: set[str] = field(
        default_factory=set
    )  # unlike `variables`, without parameters that it only reads
    yields: set[ast.AST] = field(default_factory=set)

    def home(self, name: str) -> "_Scope":
        """Returns the scope whose variable a name is here. Python's builtins count as the module's."""
        scope, is_global = self, False
        while scope.outer:
            if scope is self or not isinstance(scope.node, ast.ClassDef):
                is_global = is_global or scope.declared.get(name, False)
                if not is_global and name not in scope.declared and scope.binds(name):
                    break
            scope = scope.outer
        return scope

    def binds(self, name: str) -> bool:
        return name in self.variables or name in self.defined or name in self.imported

    def local_names(self) -> tuple[str, ...]:
        """Returns the variables that a `def` assigns to, in the order of their first mention."""
        if isinstance(self.node, ast.Lambda):
            return ()
        own = (self.variables - set(_parameters_of(cast(_FunctionNode, self.node)))) | self.assigned
        return tuple(name for name in self.names if name in own and name not in self.declared)

    def with_unnamed(self) -> Iterator["_Scope"]:
        yield self
        for inner in self.unnamed:
            yield from inner.with_unnamed()


def _parameters_of(node: _FunctionNode) -> tuple[str, ...]:
    given = node.args
    listed = (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
    return tuple(each.arg for each in listed if each)


class _Scopes:
    """Every scope of a program."""

    def __init__(self, tree: ast.Module) -> None:
        self.module = _Scope(tree, None)
        self.of: dict[ast.AST, _Scope] = {tree: self.module}
        self.named: dict[str, list[_Scope]] = {}  # the functions of each name
        self._classes: set[str] = set()
        self._dotted: set[str] = set()  # the names that an attribute is taken of
        pending: list[tuple[ast.AST, _Scope]] = [(node, self.module) for node in reversed(tree.body)]
        while pending:
            pending += reversed(self._read(*pending.pop()))
        for scope in self.of.values():
            for name in scope.variables & scope.declared.keys():
                scope.home(name).variables.add(name)

    def _read(self, node: ast.AST, scope: _Scope) -> list[tuple[ast.AST, _Scope]]:
        """Notes a node's names, and returns its children, each with the scope that it runs in."""
        inside: list[ast.AST] = []
        inner = scope
        if isinstance(node, (_FunctionNode, ast.ClassDef, *_COMPREHENSIONS)):
            inner = self.of[node] = _Scope(node, scope)
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                scope.defined.add(node.name)
                self.named.setdefault(node.name, []).append(inner)
                inner.variables.update(_parameters_of(node))
                inside = [*node.body]
            case ast.Lambda():
                scope.unnamed.append(inner)
                inner.variables.update(_parameters_of(node))
                inside = [node.body]
            case ast.ClassDef():
                scope.defined.add(node.name)
                self._classes.add(node.name)
                inside = [*node.body]
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                scope.unnamed.append(inner)
                inside = [*ast.iter_child_nodes(node)]
            case ast.NamedExpr():
                owner = scope
                while isinstance(owner.node, _COMPREHENSIONS) and owner.outer:
                    owner = owner.outer
                owner.variables.add(node.target.id)
                return [(node.target, owner), (node.value, scope)]
            case ast.Name():
                scope.names[node.id] = None
                if not isinstance(node.ctx, ast.Load):
                    scope.variables.add(node.id)
                    scope.assigned.add(node.id)
            case ast.Attribute():
                scope.attributes[node.attr] = None
                if isinstance(node.value, ast.Name):
                    self._dotted.add(node.value.id)
            case ast.Call():
                scope.calls.append(node)
            case ast.Global() | ast.Nonlocal():
                scope.declared |= dict.fromkeys(node.names, isinstance(node, ast.Global))
            case ast.alias():
                scope.imported.add(node.asname or node.name.partition(".")[0])
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
                scope.variables.add(name)
            case ast.MatchStar(name=str(name)) | ast.MatchMapping(rest=str(name)):
                scope.variables.add(name)
            case ast.Yield() | ast.YieldFrom():
                scope.yields.add(node)
        within = set(inside)
        return [(child, inner if child in within else scope) for child in ast.iter_child_nodes(node)]

    def outer_names(self, function: _Scope) -> tuple[list[str], list[str]]:
        """Returns the globals, and the enclosing functions' variables, that it or its helpers name."""
        found: dict[str, _Scope] = {}
        reached = [function]
        for each in reached:
            for scope in each.with_unnamed():
                for name in scope.names:
                    home = scope.home(name)
                    is_class = name in home.defined and name in self._classes and name in self._dotted
                    is_outer = home is not function and home is function.home(name)
                    if is_outer and (name in home.variables or is_class):
                        found[name] = home
                for name in (*scope.names, *scope.attributes):
                    reached += [helper for helper in self.named.get(name, ()) if helper not in reached]
        global_names = [name for name, home in found.items() if home is self.module]
        return global_names, sorted(found.keys() - global_names)  # as Python orders a closure's cells


class _Callees:
    """What the source shows of the functions that its calls run."""

    def __init__(self, tree: ast.Module, scopes: _Scopes) -> None:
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

    def is_in_sight(self, call: ast.Call, scope: _Scope) -> bool:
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

    def plain_helpers(self) -> set[_Scope]:
        """Returns the functions that need no probe, as any cycle through them meets one that has one."""
        plain: set[_Scope] = set()
        candidates = [
            scope
            for name, functions in self._scopes.named.items()
            for scope in functions
            if name not in self._passed and not name.startswith("__") and not scope.yields
            if isinstance(scope.node, ast.FunctionDef) and not scope.node.decorator_list
        ]
        while more := {each for each in candidates if each not in plain and self._calls_only(each, plain)}:
            plain |= more
        return plain

    def _calls_only(self, function: _Scope, helpers: set[_Scope]) -> bool:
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


def _load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _probe(name: str, /, *arguments: ast.expr) -> ast.Call:
    return ast.Call(_load(f"@{name}"), list(arguments), [])


def _assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _deleting(names: list[str]) -> ast.stmt:
    return ast.Delete([ast.Name(name, ast.Del()) for name in names])


def _copying(copy: str, name: str) -> ast.stmt:
    """Copies a local variable that may have no value. `locals()` would keep the frame alive."""
    unbound = ast.ExceptHandler(None, None, [_assign(copy, _load("@unbound"))])
    return ast.Try([_assign(copy, _load(name))], [unbound], [], [])


def _names(names: Collection[str]) -> ast.Tuple:
    return ast.Tuple([_load(name) for name in names], ast.Load())


def _placed(statements: list[ast.stmt], model: ast.AST) -> list[ast.stmt]:
    return [each if hasattr(each, "lineno") else ast.copy_location(each, model) for each in statements]


def _at_line(node: ast.stmt) -> ast.stmt:
    return ast.copy_location(_assign("@line", ast.Constant(node.lineno)), node)


def _note_last_lines(block: list[ast.stmt]) -> None:
    """Each way of running off the end of a block notes its last line, which may be in any branch."""
    if not block or isinstance(last := block[-1], ast.Return | ast.Raise):
        return
    block.insert(-1, _at_line(last))
    match last:
        case ast.If():
            branches = [last.body, last.orelse]
        case ast.For() | ast.AsyncFor() | ast.While():
            branches = [last.orelse]
            last.orelse.insert(0, _at_line(last))  # a `break` of an inner loop has noted its own
        case ast.With() | ast.AsyncWith():
            branches = [last.body]
        case ast.Try() | ast.TryStar():  # not its `finally`, which also runs after a `return`
            branches = [last.orelse or last.body, *(handler.body for handler in last.handlers)]
        case ast.Match():
            branches = [case.body for case in last.cases]
        case _:
            branches = []
    for branch in branches:
        _note_last_lines(branch)


class _Rewriter(ast.NodeTransformer):
    def __init__(
        self, tree: ast.Module, probed: Collection[int], *, has_defaults: bool, with_locals: bool
    ) -> None:
        self._with_locals = with_locals
        self.functions: list[SourceFunction] = []
        self._scopes = _Scopes(tree)
        self._callees = _Callees(tree, self._scopes)
        self._helpers = self._callees.plain_helpers()
        self._scope = self._scopes.module
        self._probed = probed
        self._in_probed = False
        self._has_defaults = has_defaults  # reading a defaultdict can write to it
        self._has_lambdas = any(isinstance(node, ast.Lambda) for node in self._scopes.of)
        self._homes = {call: scope for scope in self._scopes.of.values() for call in scope.calls}

    def generic_visit(self, node: ast.AST) -> Any:
        """Leaves annotations as they are written, as a program can read their text."""
        kept = {name: getattr(node, name) for name in _ANNOTATIONS if hasattr(node, name)}
        vars(node).update(dict.fromkeys(kept))
        super().generic_visit(node)
        vars(node).update(kept)
        return node

    def _visit_scope(self, node: ast.AST, *, is_probed: bool) -> None:
        outer = self._scope, self._in_probed
        self._scope, self._in_probed = self._scopes.of[node], is_probed
        self.generic_visit(node)
        self._scope, self._in_probed = outer

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self._visit_scope(node, is_probed=False)
        return node

    def _entry(self, node: _FunctionNode) -> ast.expr | None:
        """Visits a function, and gives the probe that it begins with."""
        scope, index, parameters = self._scopes.of[node], len(self.functions), _parameters_of(node)
        global_names, enclosed = self._scopes.outer_names(scope)
        name = getattr(node, "name", "<lambda>")
        local_names = scope.local_names() if self._with_locals else ()
        facts = RecursiveFunction(
            name, node.lineno, parameters, (*global_names, *enclosed), bool(scope.yields), local_names
        )
        is_probed = scope not in self._helpers or index in self._probed
        self.functions.append(SourceFunction(facts, tuple(global_names), is_probed))
        self._visit_scope(node, is_probed=is_probed)
        entry = _probe("enter", _probe("frame"), ast.Constant(index), _names(parameters))
        if enclosed:  # by their cells, as some may have no value yet
            closure = ast.Lambda(ast.arguments([], [], None, [], [], None, []), _names(enclosed))
            entry.args.append(ast.Attribute(closure, "__closure__", ast.Load()))
        return entry if is_probed else None

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        if entry := self._entry(node):
            node.body = ast.copy_location(
                _probe("leave", entry, ast.Constant(node.lineno), node.body), node.body
            )
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        if entry := self._entry(node):
            first = int(ast.get_docstring(node) is not None)
            failing = [_assign("@line", ast.Constant(0)), _assign("@result", _probe("error")), ast.Raise()]
            body = node.body[first:] or [ast.copy_location(ast.Pass(), node)]
            _note_last_lines(body)
            body.append(_assign("@result", ast.Constant(None)))
            scope = self._scopes.of[node]
            copies = {f"@local {name}": name for name in scope.local_names() if self._with_locals}
            leaving = _probe("leave", _load("@call"), _load("@line"), _load("@result"), _names(copies))
            # These can refer to the frame, which would then outlive its call.
            last = [
                *starmap(_copying, copies.items()),
                ast.Expr(leaving),
                _deleting(["@call", "@result", *copies]),
            ]
            if scope.yields:
                body.insert(0, _assign("@yields", _probe("generator", _load("@call"))))
            guarded = ast.Try(body, [ast.ExceptHandler(None, None, failing)], [], last)
            node.body[first:] = [_assign("@call", entry), guarded]
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
        self.generic_visit(node)
        if not self._in_probed:
            return [node]
        noting = [_assign("@result", node.value or ast.Constant(None)), _at_line(node)]
        node.value = node.value and _load("@result")
        return _placed([*noting, node], node)

    def visit_Yield(self, node: ast.Yield | ast.YieldFrom) -> ast.AST:
        self.generic_visit(node)
        if node not in self._scope.yields or isinstance(self._scope.node, ast.Lambda):
            return node
        if isinstance(node, ast.Yield):
            node.value = _probe("yielded", _load("@yields"), node.value or ast.Constant(None))
        elif isinstance(node.value, ast.GeneratorExp):
            node.value.elt = _probe("yielded", _load("@yields"), node.value.elt)
        else:
            node.value = _probe("delegating", _load("@yields"), node.value)
        return node

    visit_YieldFrom = visit_Yield

    def visit_Break(self, node: ast.Break) -> list[ast.stmt]:
        return [_at_line(node), node] if self._in_probed else [node]

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        if self._has_lambdas:  # a lambda has no room for a `try`, so the catcher tells of its end
            node.body.insert(0, ast.Expr(_probe("error")))
        return node

    def _note_targets(self, targets: list[ast.expr], *, in_place: bool = False) -> list[ast.stmt]:
        """Makes the targets keep their containers and keys, and gives the probes that follow the writes."""
        kept: list[str] = []
        notes: list[ast.stmt] = []

        def keep(value: ast.expr) -> tuple[ast.expr, ast.expr]:
            kept.append(f"@{len(kept)}")
            return ast.NamedExpr(ast.Name(kept[-1], ast.Store()), value), _load(kept[-1])

        if isinstance(self._scope.node, ast.ClassDef):  # a name there would become an attribute
            return []
        for target in (pending := list(targets)):
            match target:
                case ast.Tuple() | ast.List():
                    pending += target.elts
                case ast.Starred():
                    pending.append(target.value)
                case ast.Subscript():
                    (target.value, owner), (target.slice, key) = keep(target.value), keep(target.slice)
                    probe = "deleted" if isinstance(target.ctx, ast.Del) else "stored"
                    notes.append(ast.Expr(_probe(probe, owner, key, ast.Constant(in_place))))
                case ast.Attribute():
                    target.value, owner = keep(target.value)
                    notes.append(
                        ast.Expr(_probe("set", owner, ast.Constant(target.attr), ast.Constant(in_place)))
                    )
                case ast.Name() if in_place:
                    notes.append(ast.Expr(_probe("touched", _load(target.id))))
        return notes + ([_deleting(kept)] if kept else [])

    def visit_Assign(self, node: ast.Assign | ast.Delete) -> list[ast.stmt]:
        self.generic_visit(node)
        return _placed([node, *self._note_targets(node.targets)], node)

    visit_Delete = visit_Assign

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        return _placed([node, *self._note_targets([node.target] if node.value else [])], node)

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        is_count = isinstance(node.op, ast.Add | ast.Sub) and isinstance(node.value, ast.Constant)
        if is_count and isinstance(getattr(node.value, "value", None), int):
            notes = self._note_targets([node.target])
        elif isinstance(node.op, ast.Add) and isinstance(node.target, ast.Name):
            notes = [ast.Expr(_probe("added_to", _load(node.target.id)))]
        else:
            notes = self._note_targets([node.target], in_place=True)
        return _placed([node, *notes], node)

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body[:0] = self._note_targets([node.target])
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if self._has_defaults and isinstance(node.ctx, ast.Load):
            return ast.copy_location(_probe("read", self._twice(node), node), node)
        return node

    def _twice(self, node: ast.Subscript | ast.Attribute) -> ast.expr:
        """Returns the owner of an item or a method, to stand before the node. It is evaluated once."""
        owner = node.value
        if isinstance(owner, ast.Name):
            return ast.copy_location(_load(owner.id), owner)
        node.value = ast.copy_location(_probe("take"), owner)
        return _probe("hold", owner)

    def _member_of(self, call: ast.Call) -> ast.expr:
        """Returns a method's argument, to stand after the call. Only a local variable is read twice."""
        member, scope = call.args[0], self._homes.get(call)
        is_in_function = scope and not isinstance(scope.node, ast.Module | ast.ClassDef)
        if scope and is_in_function and isinstance(member, ast.Name) and scope.home(member.id) is scope:
            return _load(member.id)
        call.args[0] = _probe("keep", member)
        return _probe("kept")

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function = node.func
        is_in_sight = node not in self._homes or self._callees.is_in_sight(node, self._homes[node])
        is_method = isinstance(function, ast.Attribute) and function.attr in WRITING_METHODS
        if isinstance(function, ast.Attribute) and getattr(function.value, "id", "") in _CONTAINER_TYPES:
            is_method = False  # `list.append(row, 1)` writes to its argument
        self.generic_visit(node)
        wrapped = node
        if isinstance(function, ast.Name) and function.id in ("locals", "vars", "dir") and not node.args:
            wrapped = _probe("without_probes", node) if is_in_sight else node
        elif isinstance(function, ast.Attribute) and is_method:
            is_simple = not node.keywords and not any(isinstance(each, ast.Starred) for each in node.args)
            probe = _PROBES_OF_METHODS.get((function.attr, len(node.args) if is_simple else -1), "touched")
            wrapped = _probe(probe, self._twice(function), node)
            if probe in ("added", "removed"):
                wrapped.args.append(self._member_of(node))
        elif not is_in_sight:
            for holder in node.keywords:
                holder.value = _probe("passed", holder.value)
            node.func = ast.copy_location(_probe("passed", function), function)
            node.args = [_passed(each) for each in node.args]
            wrapped = _probe("called", _probe("passed_count"), node)
        return ast.copy_location(wrapped, node)


def _passed(argument: ast.expr) -> ast.expr:
    return argument if isinstance(argument, ast.Starred | ast.Constant) else _probe("passed", argument)

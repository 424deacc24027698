"""What the source says of each function: its parameters, and the variables that it names from outside."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(eq=False)
class Scope:
    node: ast.AST
    outer: "Scope | None"
    variables: set[str] = field(default_factory=set)
    defined: set[str] = field(default_factory=set)  # by `def` or `class`
    imported: set[str] = field(default_factory=set)
    declared: dict[str, bool] = field(default_factory=dict)  # whether `global`, or else `nonlocal`
    names: dict[str, None] = field(default_factory=dict)  # all that it mentions, in order
    attributes: dict[str, None] = field(default_factory=dict)
    calls: list[ast.Call] = field(default_factory=list)
    unnamed: list["Scope"] = field(default_factory=list)  # its lambdas and comprehensions
    is_generator: bool = False

    def home(self, name: str) -> "Scope":
        """The scope whose variable a name is here. Python's builtins count as the module's."""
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

    def with_unnamed(self) -> Iterator["Scope"]:
        yield self
        for inner in self.unnamed:
            yield from inner.with_unnamed()


def parameters_of(node: FunctionNode) -> tuple[str, ...]:
    given = node.args
    listed = (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
    return tuple(each.arg for each in listed if each)


class Scopes:
    def __init__(self, tree: ast.Module) -> None:
        self.module = Scope(tree, None)
        self.of: dict[ast.AST, Scope] = {tree: self.module}
        self.named: dict[str, list[Scope]] = {}  # the functions of each name
        self._classes: set[str] = set()
        self._dotted: set[str] = set()  # the names that an attribute is taken of
        pending: list[tuple[ast.AST, Scope]] = [(node, self.module) for node in reversed(tree.body)]
        while pending:
            pending += reversed(self._read(*pending.pop()))
        for scope in self.of.values():
            for name in scope.variables & scope.declared.keys():
                scope.home(name).variables.add(name)

    def _read(self, node: ast.AST, scope: Scope) -> list[tuple[ast.AST, Scope]]:
        """Gives the node's children, each with the scope that it runs in."""
        inside: list[ast.AST] = []
        inner = scope
        if isinstance(node, (FunctionNode, ast.ClassDef, *_COMPREHENSIONS)):
            inner = self.of[node] = Scope(node, scope)
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                scope.defined.add(node.name)
                self.named.setdefault(node.name, []).append(inner)
                inner.variables.update(parameters_of(node))
                inside = [*node.body]
            case ast.Lambda():
                scope.unnamed.append(inner)
                inner.variables.update(parameters_of(node))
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
                scope.is_generator = True
        within = set(inside)
        return [(child, inner if child in within else scope) for child in ast.iter_child_nodes(node)]

    def outer_names(self, function: Scope) -> tuple[list[str], list[str]]:
        """The global variables and the enclosing functions' variables that it names, or its helpers do."""
        found: dict[str, Scope] = {}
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

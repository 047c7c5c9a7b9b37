"""What a top-level statement may do to the module's names, read from its syntax."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

DYNAMIC = {"globals", "locals", "vars", "exec", "eval"}  # these can reach any name
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# Library calls that change how the library behaves, and those that write to their first argument.
_SETTING = re.compile(r"set_default_\w+|setrecursionlimit|seterr|(manual_)?seed")
_IN_PLACE = re.compile(r"\w*[^_]_|shuffle|fill_diagonal|copyto|put\w*|at|heap\w+|setattr|insort")
_METHOD_THAT_WRITES = re.compile(r"\w*[^_]_|pop\w*|setdefault|update|append|extend|add|load\w+")


@dataclass
class Effects:
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # objects written to in place
    calls: list[ast.Call] = field(default_factory=list)  # of plain names, perhaps the student's
    views: dict[str, str] = field(default_factory=dict)  # `row = table[0]` gives row: table


def effects_of(nodes: list[ast.stmt], libraries: set[str]) -> Effects:
    """The effects of running `nodes`. Bodies of functions that they only define do not count."""
    effects = Effects()
    in_loop = any(isinstance(node, ast.For | ast.While) for node in nodes)
    for node in _executed(nodes):
        match node:
            case ast.Name(name, ast.Store() | ast.Del()):
                effects.binds.add(name)
            case (
                ast.Attribute(ctx=ast.Store() | ast.Del())
                | ast.Subscript(ctx=ast.Store() | ast.Del())
            ):
                effects.changes |= {root(node)}
            case ast.AugAssign(target=ast.Name(name)):
                effects.changes.add(name)
            case ast.alias(name, alias):
                effects.binds.add(alias or name.partition(".")[0])
            case ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
                effects.binds.add(name)
            case ast.Assign([ast.Name(name)], value) | ast.For(ast.Name(name), value):
                is_part = isinstance(node, ast.For) or not isinstance(value, ast.Call)
                if is_part and root(value) not in libraries:
                    effects.views[name] = root(value)
            case ast.Expr(ast.Call(ast.Attribute() as method)):  # called only for its effect
                setting = _SETTING.fullmatch(method.attr) and not in_loop
                effects.changes |= {root(method)} if setting else {root(method)} - libraries
            case ast.Call():
                _add_call(effects, node, libraries)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                effects.binds.add(node.name)
                for decorator in node.decorator_list:
                    called = decorator.func if isinstance(decorator, ast.Call) else decorator
                    effects.changes |= {root(called)} - libraries
                    effects.calls.append(ast.Call(called, [], []))
    return effects


def root(node: ast.expr) -> str:
    """The `a` of `a.b[0].c()`. Empty for `f(x).c()`, which acts on a result and not on `f`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred | ast.Call):
        match node:
            case ast.Call(ast.Name(name)):
                return name if name in DYNAMIC else ""
            case _:
                node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _add_call(effects: Effects, call: ast.Call, libraries: set[str]) -> None:
    match call.func:
        case ast.Name(name):
            effects.calls.append(call)
        case ast.Attribute(attr=name):
            if _METHOD_THAT_WRITES.fullmatch(name):
                effects.changes |= {root(call.func)} - libraries
        case _:
            return
    if call.args and _IN_PLACE.fullmatch(name):
        effects.changes |= {root(call.args[0])}
    for keyword in call.keywords:
        if keyword.arg == "out":
            effects.changes |= {root(keyword.value)}


def _executed(nodes: list[ast.stmt]) -> Iterator[ast.AST]:
    pending: list[ast.AST] = [*nodes]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, ast.comprehension):  # its variable is its own
            pending += [node.iter, *node.ifs]
        elif not isinstance(node, _SCOPES):
            pending += ast.iter_child_nodes(node)

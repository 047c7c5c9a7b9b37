"""Small, mechanical changes to one function, each of which a sound check should notice."""

import ast
import copy
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

_Node = TypeVar("_Node", bound=ast.AST)

_OPERATORS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div,),
    ast.Div: (ast.Mult,),
    ast.FloorDiv: (ast.Mult,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.MatMult: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
_OPPOSITES = [
    *(("min", "max"), ("minimum", "maximum"), ("amin", "amax"), ("argmin", "argmax")),
    *(("clamp_min", "clamp_max"), ("sum", "mean"), ("nansum", "nanmean"), ("cumsum", "cumprod")),
]
_RENAMED = dict(_OPPOSITES) | {b: a for a, b in _OPPOSITES} | {"prod": "sum"}
_DROPPED_METHODS = {"detach", "copy", "clone", "t"}
_NO_GRADIENT = {"no_grad", "inference_mode"}
_COMMUTATIVE = {"min", "max", "minimum", "maximum", "add", "multiply", "mul", "logaddexp", "hypot"}
_COMMUTATIVE |= {"logical_and", "logical_or", "equal", "array_equal", "isclose", "allclose"}


@dataclass(frozen=True)
class Mutant:
    name: str  # "function: before -> after"; edits elsewhere leave it alone
    source: str  # the changed function definition alone


def mutants(source: str, name: str) -> Iterator[Mutant]:
    """Every distinct mutant of the top-level function `name` in a module's source."""
    definitions = {
        node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)
    }
    if name not in definitions:
        raise ValueError(f"there is no top-level function named {name}")
    function = definitions[name]
    seen, names = {ast.unparse(function)}, Counter[str]()
    for changed, before, after in _variants(function, function):
        text = ast.unparse(changed)
        if text not in seen:
            seen.add(text)
            label = f"{name}: {_headline(before)} -> {_headline(after)}"
            names[label] += 1
            yield Mutant(label if names[label] == 1 else f"{label} #{names[label]}", text + "\n")


def _variants(node: ast.AST, parent: ast.AST) -> Iterator[tuple[ast.AST, ast.AST, ast.AST]]:
    """Copies of the node with one change, each with the code that shows it, before and after."""
    for changed in _changes(node, parent):
        yield changed, node, changed
    for field, index, child in _children(node):
        for new_child, before, after in _variants(child, node):
            value: Any = new_child
            if index is not None:
                value = list(getattr(node, field))
                value[index] = new_child
            changed = _with(node, **{field: value})
            if _says_little(before) and not hasattr(node, "decorator_list"):
                before, after = node, changed
            yield changed, before, after


def _children(node: ast.AST) -> Iterator[tuple[str, int | None, ast.AST]]:
    """The parts that compute the result: not annotations, defaults, assertions or messages."""
    if isinstance(node, ast.Assert | ast.Raise | ast.JoinedStr):
        return
    for field, value in ast.iter_fields(node):
        if field == "annotation" or (isinstance(node, ast.FunctionDef) and field != "body"):
            continue
        for index, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(child, ast.AST):
                yield field, index, child


def _changes(node: ast.AST, parent: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from (_with(node, op=op()) for op in _OPERATORS.get(type(node.op), ()))
            if isinstance(node, ast.BinOp) and _order_matters(node, parent):
                yield _with(node, left=node.right, right=node.left)
        case ast.Compare(ops=ops):
            for i, old in enumerate(ops):
                for new in _OPERATORS[type(old)]:
                    yield _with(node, ops=[*ops[:i], new(), *ops[i + 1 :]])
        case ast.UnaryOp(op=ast.USub() | ast.Invert() | ast.Not()):
            yield node.operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1)
            if value == 1:
                yield ast.Constant(value - 1)
        case ast.Attribute(attr="T" | "mT"):
            yield node.value
        case ast.Call():
            yield from _call_changes(node)
        case ast.With(items=[item]) if _called(item.context_expr) in _NO_GRADIENT:
            yield ast.If(ast.Constant(True), node.body, [])
        case ast.FunctionDef(decorator_list=decorators):
            kept = [d for d in decorators if _called(d) not in _NO_GRADIENT]
            yield _with(node, decorator_list=kept)


def _call_changes(call: ast.Call) -> Iterator[ast.AST]:
    name, arguments = _called(call), call.args
    if isinstance(call.func, ast.Attribute):
        if name in _DROPPED_METHODS and len(arguments) <= 1:
            yield arguments[0] if arguments else call.func.value  # np.copy(x), or x.copy()
        if name in _RENAMED:
            yield _with(call, func=_with(call.func, attr=_RENAMED[name]))
    elif name in ("min", "max"):
        yield _with(call, func=ast.Name(_RENAMED[name]))
    for i, keyword in enumerate(call.keywords):
        if keyword.arg in ("min", "max") and len(call.keywords) == 1:
            yield _with(call, keywords=[_with(call.keywords[i], arg=_RENAMED[keyword.arg])])
    if name not in _COMMUTATIVE:
        # clip(x, low, high) is min(max(x, low), high), in which x and low commute.
        for i in range(name in ("clip", "clamp") and len(arguments) == 3, len(arguments) - 1):
            swapped = [*arguments[:i], arguments[i + 1], arguments[i], *arguments[i + 2 :]]
            yield _with(call, args=swapped)


def _order_matters(node: ast.BinOp, parent: ast.AST) -> bool:
    if isinstance(node.op, ast.Sub):
        match parent:
            case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=2)):
                return False
        return _called(parent) not in ("abs", "square")
    return isinstance(node.op, ast.Div | ast.MatMult)


def _called(node: ast.AST) -> str:
    """The last part of the name that a call or a decorator refers to."""
    match node:
        case ast.Call(func=function):
            return _called(function)
        case ast.Attribute(attr=name) | ast.Name(id=name):
            return name
    return ""


def _says_little(node: ast.AST) -> bool:
    """Whether the node is a bare constant, slice or the like, which needs its surroundings."""
    if isinstance(node, ast.UnaryOp):
        return _says_little(node.operand)
    return isinstance(node, ast.Constant | ast.Slice | ast.Tuple | ast.List | ast.keyword)


def _headline(node: ast.AST) -> str:
    return ast.unparse(node).strip().partition("\n")[0]


def _with(node: _Node, **fields: Any) -> _Node:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed

"""The functions a formula may call, each reduced to the few operations that are evaluated."""

from collections.abc import Callable, Collection
from functools import partial

from grader.judging.formulas.errors import Unreadable
from grader.judging.formulas.tree import Node, apply, number

Function = Callable[..., Node]
NONE = Node("constant", text="None")  # an absent bound of clip


def functions(symbols: Collection[str], matrices: bool) -> dict[str, Function]:
    product = _binary("@" if matrices else "*")
    table: dict[str, Function] = {
        **{name: _unary(name) for name in ("exp", "log", "sqrt", "abs", "tanh", "sin", "cos")},
        **dict.fromkeys(["min", "minimum"], _extreme("min")),
        **dict.fromkeys(["max", "maximum"], _extreme("max")),
        **dict.fromkeys(["clip", "clamp"], _clip),
        **dict.fromkeys(["pow", "power"], _binary("^")),
        **dict.fromkeys(["dot", "matmul"], product),
        "ln": _unary("log"),
        "square": _square,
    }
    if matrices:
        table |= {"transpose": _unary("transpose"), "inv": _inverse, "inverse": _inverse}
    if any(symbol.startswith("sum_") for symbol in symbols):
        table |= {"sum": partial(_sum, symbols), "prod": partial(_product, symbols)}
    return table


def call(name: str, function: Function, arguments: list[Node], position: int) -> Node:
    """Apply a function to its arguments, of which those of kind "keyword" are named."""
    named = {a.text: a.operands[0] for a in arguments if a.kind == "keyword"}
    unnamed = [a for a in arguments if a.kind != "keyword"]
    try:
        return function(*unnamed, **named)
    except TypeError:
        raise Unreadable(f"These are not the arguments that {name} takes.", "", position) from None


def _unary(kind: str) -> Function:
    return lambda x: apply(kind, x)


def _binary(kind: str) -> Function:
    return lambda x, y: apply(kind, x, y)


def _extreme(kind: str) -> Function:
    return lambda x, y, *others: apply(kind, x, y, *others)


def _square(x: Node) -> Node:
    return apply("^", x, number(2))


def _inverse(x: Node) -> Node:
    return apply("^", x, apply("negative", number(1)))


def _clip(x: Node, min: Node = NONE, max: Node = NONE) -> Node:
    if NONE not in (min, max):
        return apply("clip", x, min, max)
    return apply("min", x, max) if min == NONE else apply("max", x, min)


def _sum(symbols: Collection[str], x: Node) -> Node:
    """The sum of G is the symbol sum_G, and sums are linear."""
    if x.kind == "symbol" and f"sum_{x.text}" in symbols:
        return Node("symbol", text=f"sum_{x.text}")
    if x.kind in ("+", "-", "negative"):
        return apply(x.kind, *(_sum(symbols, operand) for operand in x.operands))
    raise _no_closed_form(symbols, x)


def _product(symbols: Collection[str], x: Node) -> Node:
    if x.kind == "exp":
        return apply("exp", _sum(symbols, *x.operands))
    if x.kind in ("*", "/"):
        return apply(x.kind, *(_product(symbols, operand) for operand in x.operands))
    raise _no_closed_form(symbols, x)


def _no_closed_form(symbols: Collection[str], x: Node) -> Unreadable:
    return Unreadable(f"Write this sum or product using {', '.join(symbols)}.", "", x.position)

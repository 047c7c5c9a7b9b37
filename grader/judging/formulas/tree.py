"""A formula as a tree, and its plain rendering."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.judging.formulas.errors import Unreadable

MAX_HEIGHT = 100

_SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(5)
_INFIX = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "@": _PRODUCT, "⊙": _PRODUCT}
_BINDING = _INFIX | {"negative": _SIGN, "^": _POWER, "transpose": _POWER}


@dataclass(frozen=True, slots=True)
class Node:
    """An operator or function with its operands, or a "number", "symbol" or "constant"."""

    kind: str
    operands: tuple["Node", ...] = ()
    text: str = ""
    position: int = field(default=0, compare=False)
    height: int = field(default=0, compare=False)

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


def apply(kind: str, *operands: Node) -> Node:
    height = 1 + max(operand.height for operand in operands)
    position = operands[-1].position
    if height > MAX_HEIGHT:
        raise Unreadable(f"The formula is over {MAX_HEIGHT} operations deep.", position=position)
    return Node(kind, operands, position=position, height=height)


def number(value: float, position: int = 0) -> Node:
    return Node("number", text=repr(value).removesuffix(".0"), position=position)


def render(node: Node) -> str:
    kind, operands = node.kind, node.operands
    if not operands:
        return node.text
    if kind in _INFIX:
        binding = _INFIX[kind]
        left, right = operands
        if binding == _SUM:
            return f"{render(left)} {kind} {_operand(right, _PRODUCT)}"
        # (a/b)*c keeps its brackets, to show how far the division reaches.
        return (
            _operand(left, _ATOM if left.kind == "/" else binding) + kind + _operand(right, _POWER)
        )
    if kind == "negative":
        return "-" + _operand(operands[0], _POWER)
    if kind == "transpose":
        return _operand(operands[0], _ATOM) + "^T"
    if kind == "^":
        base, exponent = operands
        raised = exponent.text if exponent.kind == "number" else f"({render(exponent)})"
        return f"{_operand(base, _ATOM)}^{raised}"
    return f"{kind}({', '.join(map(render, operands))})"


def _operand(node: Node, binding: int) -> str:
    return render(node) if _BINDING.get(node.kind, _ATOM) >= binding else f"({render(node)})"

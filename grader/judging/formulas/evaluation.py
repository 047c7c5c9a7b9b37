"""The value of a formula at a point: entry by entry, or as matrix algebra."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from grader.judging.formulas.errors import Undefined
from grader.judging.formulas.tree import Node

_ENTRYWISE: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in ("exp", "log", "sqrt", "abs", "tanh", "sin", "cos")},
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "⊙": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negative": np.negative,
    "clip": np.clip,
    "min": lambda *values: reduce(np.minimum, values),
    "max": lambda *values: reduce(np.maximum, values),
}


def evaluate_entrywise(node: Node, point: Mapping[str, Any]) -> np.ndarray:
    if node.operands:
        operands = (evaluate_entrywise(operand, point) for operand in node.operands)
        return np.asarray(_ENTRYWISE[node.kind](*operands))
    if node.kind == "symbol":
        return np.asarray(point[node.text], dtype=float)
    return np.asarray(np.pi if node.text == "pi" else float(node.text))


@dataclass(frozen=True)
class _Identity:
    """A multiple of I, whose size is that of whatever it meets."""

    scale: np.ndarray


# A scalar is 0-d; columns, rows and matrices are 2-d. NumPy's `vector @ matrix` is 1-d, and
# serves as a row or a column.
_Value = np.ndarray | _Identity


def evaluate_matrices(node: Node, point: Mapping[str, Any]) -> np.ndarray:
    value = _value(node, point)
    if isinstance(value, _Identity):  # it met nothing larger than 1×1
        return value.scale
    return value[:, 0] if value.ndim == 2 and value.shape[1] == 1 else value


def _value(node: Node, point: Mapping[str, Any]) -> _Value:
    if node.kind == "constant" and node.text == "I":
        return _Identity(np.ones(()))
    if node.operands:
        value = _operate(node.kind, [_value(operand, point) for operand in node.operands])
    else:
        value = _column(evaluate_entrywise(node, point))
    return value.reshape(()) if isinstance(value, np.ndarray) and value.size == 1 else value


def _operate(kind: str, operands: list[_Value]) -> _Value:
    arrays = [operand for operand in operands if isinstance(operand, np.ndarray)]
    if len(arrays) < len(operands):
        return _with_identity(kind, operands, [array for array in arrays if array.ndim])
    first, last = arrays[0], arrays[-1]
    if kind == "transpose":
        return first.T
    if kind in ("*", "@"):
        return _multiply(first, last, like_numpy=kind == "@")
    if kind == "^" and (first.ndim or last.ndim):
        return _power(first, last)
    if kind == "/" and last.ndim:
        raise Undefined(f"Nothing can be divided by {_describe(last)}.")
    return _entrywise(kind, arrays)


def _with_identity(kind: str, operands: list[_Value], shaped: list[np.ndarray]) -> _Value:
    scales = [x.scale if isinstance(x, _Identity) else x for x in operands]
    if kind in ("*", "@") and shaped:
        return np.asarray(scales[0] * scales[1])
    if shaped:
        if not _is_square(shaped[0]):
            raise Undefined(f"I is square, so it does not fit {_describe(shaped[0])}.")
        eye = np.eye(len(shaped[0]))
        return _operate(kind, [x.scale * eye if isinstance(x, _Identity) else x for x in operands])
    if kind not in ("+", "-", "*", "@", "/", "^", "negative", "transpose"):
        raise Undefined(f"I has no size inside {kind}.")
    return _Identity(np.asarray(_operate(kind, list(scales))))


def _entrywise(kind: str, arrays: list[np.ndarray]) -> np.ndarray:
    shaped = [array for array in arrays if array.ndim or kind in ("+", "-")]
    widest = max(arrays, key=np.ndim)
    for array in shaped:
        either_way = array.ndim == 1 and array.size == widest.size and 1 in widest.shape
        if array.shape != widest.shape and not either_way:
            other = widest if array is not widest else shaped[0]
            raise Undefined(
                f"The two sides of {kind} need the same shape, "
                f"but one is {_describe(other)} and the other {_describe(array)}."
            )
    fitted = (array.reshape(widest.shape) if array.ndim else array for array in arrays)
    return np.asarray(_ENTRYWISE[kind](*fitted))


def _multiply(left: np.ndarray, right: np.ndarray, like_numpy: bool) -> np.ndarray:
    if not left.ndim or not right.ndim:
        return np.asarray(left * right)
    right = _column(right)
    is_vector = left.size == max(left.shape)
    if (like_numpy or left.ndim == 1) and is_vector and left.size == len(right):
        return np.asarray(left.ravel() @ right)
    if _column(left).shape[1] != len(right):
        raise Undefined(
            f"There is no product of {_describe(left)} and {_describe(right)}, at the sizes under "
            "Input. Is a factor on the wrong side, or a transpose missing?"
        )
    return np.asarray(_column(left) @ right)


def _power(base: np.ndarray, exponent: np.ndarray) -> np.ndarray:
    if exponent.ndim:
        raise Undefined(f"An exponent must be a number, not {_describe(exponent)}.")
    if not _is_square(base):
        raise Undefined(f"Only a square matrix has powers or an inverse, not {_describe(base)}.")
    if not float(exponent).is_integer() or abs(exponent) > 2**53:
        return np.full(base.shape, np.nan)
    try:
        return np.linalg.matrix_power(base, int(exponent))
    except np.linalg.LinAlgError:
        return np.full(base.shape, np.nan)


def _column(array: np.ndarray) -> np.ndarray:
    return array[:, None] if array.ndim == 1 else array


def _is_square(array: np.ndarray) -> bool:
    return array.ndim == 2 and array.shape[0] == array.shape[1]


def _describe(array: np.ndarray) -> str:
    if not array.ndim:
        return "a number"
    rows, columns = _column(array).shape
    if 1 in (rows, columns):
        return f"a {'column' if columns == 1 else 'row'} of {array.size}"
    return f"a {rows}×{columns} matrix"

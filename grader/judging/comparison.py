"""Compares as a tutor would: the kind first, then the shape, finiteness and the values."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.judging.distributions import find_difference

_NOTHING = object()
_LONGEST_TEXT = 1500
_SHARE_OF_LARGEST = 0.01  # rounding in a sum is relative to its largest term


class Mismatch(AssertionError):
    def __init__(
        self,
        message: str,
        actual: object = _NOTHING,
        expected: object = _NOTHING,
        inputs: dict[str, object] | None = None,
    ) -> None:
        super().__init__(message[0].upper() + message[1:])
        self.actual, self.expected, self.inputs = actual, expected, inputs
        self.compares_values = expected is not _NOTHING

    def shown(self) -> list[str]:
        """The actual and the expected value, as text."""
        return ["" if value is _NOTHING else show(value) for value in (self.actual, self.expected)]


def show(value: object, depth: int = 0) -> str:
    """A value as short, readable text."""
    if isinstance(value, np.ndarray):
        options = {"precision": 6, "threshold": 150, "max_line_width": 90, "suppress_small": True}
        tiny = value.size and 0 < np.abs(value.astype(float)).max() < 1e-3
        text = np.array2string(value, separator=", ", **options | {"suppress_small": not tiny})  # type: ignore[arg-type]
    elif isinstance(value, list | dict) and depth > 3:
        text = "..."
    elif isinstance(value, list):
        parts = [show(item, depth + 1) for item in value[:12]] + ["..."] * (len(value) > 12)
        text = "[" + (",\n " if sum(map(len, parts)) > 70 else ", ").join(parts) + "]"
    elif isinstance(value, dict):
        text = "\n".join(f"{key}: {show(value[key], depth + 1)}" for key in list(value)[:12])
    elif isinstance(value, float):
        text = f"{value:.7g}"
    else:
        text = repr(value)
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def numbers_in(value: object) -> np.ndarray | None:
    """`value` as a float array, if it is a number or a regular nest of them."""
    try:
        array = np.asarray(value) if _only_numbers(value) else None
        return None if array is None else array.astype(float, copy=False)
    except (ValueError, OverflowError):
        return None


def _only_numbers(value: object, depth: int = 0) -> bool:
    if isinstance(value, list | tuple):
        return depth < 8 and all(_only_numbers(item, depth + 1) for item in value)
    return isinstance(value, float | np.ndarray | int | np.number | np.bool_)


def as_array(
    value: object, shape: Sequence[int | None] | None = None, what: str = "the result"
) -> np.ndarray:
    """`value` as a finite float array of `shape`, in which None stands for any size."""
    return _as_array(value, shape, what, _NOTHING)


def _as_array(
    value: object, shape: Sequence[int | None] | None, what: str, expected: object
) -> np.ndarray:
    if (array := numbers_in(value)) is None:
        raise Mismatch(
            f"{what} should be {_shape(shape)}, but {_kind(value, what)}", value, expected
        )
    if shape is not None and (
        len(shape) != array.ndim
        or any(size not in (None, found) for size, found in zip(shape, array.shape, strict=True))
    ):
        message = f"{what} should be {_shape(shape)}, but is {_shape(array.shape)}."
        raise Mismatch(message, array, expected)
    if not np.isfinite(array).all():
        raise Mismatch(f"{what} holds NaN or infinity.", array, expected)
    return array


def assert_close(
    actual: Any, expected: Any, rtol: float = 1e-4, atol: float = 1e-5, what: str = "the result"
) -> None:
    if isinstance(expected, dict):
        if not isinstance(actual, dict) or not actual.keys() >= expected.keys():
            raise Mismatch(f"{what} should be a dict of {', '.join(expected)}.", actual, expected)
        for key in expected:
            name = str(key).replace("_", " ") if " " not in str(key) else key
            part = name if name.startswith(("the ", "`")) else f"the {name}"
            assert_close(actual[key], expected[key], rtol, atol, part)
    elif expected is None or isinstance(expected, str | bool):
        if not isinstance(actual, type(expected)) or actual != expected:
            raise Mismatch(f"{what} should be {expected!r}.", actual, expected)
    elif has_parts(expected):
        _assert_parts_close(actual, expected, rtol, atol, what)
    else:
        _assert_arrays_close(actual, np.asarray(expected, dtype=float), rtol, atol, what)


def has_parts(value: object) -> bool:
    """Whether this is a sequence of separate results, rather than one array written as lists."""
    return isinstance(value, list | tuple) and (
        any(isinstance(part, np.ndarray) for part in value) or numbers_in(value) is None
    )


def _assert_parts_close(actual: Any, expected: Any, rtol: float, atol: float, what: str) -> None:
    is_sequence = isinstance(actual, list | tuple) or np.ndim(actual) > 0
    if not is_sequence or len(actual) != len(expected):
        found = f"has {len(actual)}." if is_sequence else _kind(actual, what)
        raise Mismatch(f"{what} should have {len(expected)} parts, but {found}", actual, expected)
    for index, part in enumerate(expected):
        assert_close(actual[index], part, rtol, atol, f"part {index + 1} of {what}")


def _assert_arrays_close(
    value: object, expected: np.ndarray, rtol: float, atol: float, what: str
) -> None:
    actual = _as_array(value, expected.shape, what, expected)
    if (close := is_close(actual, expected, rtol, atol)).all():
        return
    index = tuple(int(i) for i in np.argwhere(~close)[0])
    place = f" at {list(index)}" if index else ""
    others = f" {(~close).sum()} of {close.size} entries differ." if close.size > 1 else ""
    message = f"{what}{place} is {actual[index]:.6g}, but should be {expected[index]:.6g}.{others}"
    raise Mismatch(message, actual, expected)


def is_close(actual: np.ndarray, expected: np.ndarray, rtol: float, atol: float) -> np.ndarray:
    """Phrased so that NaN, on either side, and an infinite `expected` are never close."""
    size = np.abs(expected)
    allowed = atol + rtol * (size + _SHARE_OF_LARGEST * size.max(initial=0))
    return np.asarray((np.abs(actual - expected) <= allowed) & (allowed < sys.float_info.max))


def assert_same_distribution(actual: object, expected: object, what: str = "the draws") -> None:
    sample = as_array(expected)
    if difference := find_difference(as_array(actual, sample.shape, what), sample):
        raise Mismatch(f"{what} do not have the right distribution. {difference}")


def _shape(shape: Sequence[int | None] | None) -> str:
    if shape is None:
        return "numbers"
    sizes = str(tuple(shape)).replace("None", "any")
    return f"an array of shape {sizes}" if shape else "a single number"


def _kind(value: object, what: str) -> str:
    if value is None:
        return "there is none." if "gradient" in what else "is None. Is a `return` missing?"
    if isinstance(value, list):
        return "is a list whose items differ in size or are not numbers."
    return f"is a `{type(value).__name__}`."

"""Ways of being wrong that need no knowledge of the question."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from grader.judging.comparison import has_parts, is_close, numbers_in
from grader.judging.key import Mistake

Pair = tuple[Any, Any]  # what the student and the solution returned from one call
_RTOL, _ATOL = 1e-4, 1e-6

_SWAPPED = Mistake("swapped_outputs", "The two results are right. Which of them should come first?")
_TRANSPOSED = Mistake(
    "transposed", "The result is the transpose of the right one. What do its rows stand for?"
)
_NO_GRADIENT = Mistake(
    "gradient_missing",
    "The values are right, but no gradient comes back through them. "
    "Does anything detach the result, or turn it into a plain number on the way?",
)
_NEGATED = "The result is right but for its sign. Where could a minus have been lost or added?"
_SCALED = "The result is off by the same factor every time. Is a constant missing, or used twice?"


def alike(actual: Any, expected: Any, atol: float = 0, rtol: float = _RTOL) -> bool:
    """Whether two outputs are the same up to rounding, NaN and odd shapes included."""
    return all(_same(*pair, atol, rtol) for _, pair in _parts(actual, expected))


def recognise(pairs: Sequence[Pair]) -> Mistake | None:
    """The general mistake that explains every one of `pairs`, if there is one."""
    by_part: dict[str, list[Pair]] = {}
    for actual, expected in pairs:
        for name, pair in _parts(actual, expected):
            by_part.setdefault(name, []).append(pair)
    wrong = {name: part for name, part in by_part.items() if not _explains(lambda e: e, part)}
    every = [pair for part in wrong.values() for pair in part]
    if not wrong:
        return None
    if all("gradient" in name for name in wrong) and all(_is_nothing(a) for a, _ in every):
        return _NO_GRADIENT
    if all(alike(actual, _swap(expected), _ATOL) for actual, expected in pairs):
        return _SWAPPED
    if _explains(np.transpose, every):
        return _TRANSPOSED
    whole = len(wrong) == len(by_part)
    if _explains(np.negative, every):
        return Mistake("negated", _NEGATED, -1 if whole else None)
    if (factor := _factor(every)) and _explains(lambda expected: factor * expected, every):
        return Mistake("constant_factor", _SCALED, factor if whole else None)
    return None


def _parts(actual: Any, expected: Any, name: str = "") -> Iterator[tuple[str, Pair]]:
    if isinstance(expected, dict) and isinstance(actual, dict) and actual.keys() == expected.keys():
        for key in expected:
            yield from _parts(actual[key], expected[key], f"{name}/{key}")
    elif has_parts(expected) and isinstance(actual, list) and len(actual) == len(expected):
        for index, part in enumerate(expected):
            yield from _parts(actual[index], part, f"{name}/{index}")
    else:
        yield name, (actual, expected)


def _same(actual: Any, expected: Any, atol: float, rtol: float = _RTOL) -> bool:
    found, wanted = numbers_in(actual), numbers_in(expected)
    if found is None or wanted is None:
        return isinstance(actual, str | None) and found is wanted and actual == expected
    if found.shape != wanted.shape:
        return False
    finite = np.isfinite(wanted)
    return bool(is_close(found[finite], wanted[finite], rtol, atol).all()) and (
        finite.all() or np.array_equal(found[~finite], wanted[~finite], equal_nan=True)
    )


def _explains(change: Callable[[Any], Any], pairs: Sequence[Pair]) -> bool:
    return all(
        _same(actual, expected if (array := numbers_in(expected)) is None else change(array), _ATOL)
        for actual, expected in pairs
    )


def _swap(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _swap(part) for key, part in value.items()}
    return value[::-1] if isinstance(value, list) and len(value) == 2 else value


def _is_nothing(gradient: Any) -> bool:
    return gradient is None or ((array := numbers_in(gradient)) is not None and not array.any())


def _factor(pairs: Sequence[Pair]) -> float | None:
    """The ratio at the largest expected entry. One entry alone would fit any wrong answer."""
    arrays = [(numbers_in(actual), numbers_in(expected)) for actual, expected in pairs]
    flat = [
        (found.ravel(), wanted.ravel())
        for found, wanted in arrays
        if found is not None and wanted is not None and found.shape == wanted.shape
    ]
    if len(flat) < len(pairs):
        return None
    found, wanted = (np.concatenate(side) for side in zip(*flat, strict=True))
    if len(np.unique(wanted[wanted != 0])) < 3:
        return None
    largest = np.abs(wanted).argmax()
    factor = float(found[largest] / wanted[largest])
    return factor if 1e-3 < abs(factor) < 1e3 else None

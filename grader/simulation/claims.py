"""A claim is a sentence, a measured number and the bound that the number must keep."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

Data = dict[str, Any]  # name -> numbers; float arrays by the time that claims and figures see it


class Claim(Struct, frozen=True):
    text: str
    measured: float
    relation: Literal["at most", "at least"]
    bound: float
    holds: bool


Claims = Iterator[Claim]


def at_most(text: str, values: ArrayLike, bound: float) -> Claim:
    """Every value is at most `bound`. NaN and infinity fail."""
    worst = float(np.max(values))
    return Claim(text, worst, "at most", bound, _finite(values) and worst <= bound)


def at_least(text: str, values: ArrayLike, bound: float) -> Claim:
    """Every value is at least `bound`. NaN and infinity fail."""
    worst = float(np.min(values))
    return Claim(text, worst, "at least", bound, _finite(values) and worst >= bound)


def near(text: str, actual: ArrayLike, expected: ArrayLike, tolerance: float) -> Claim:
    """No entry is further than `tolerance` from its expected value."""
    return at_most(text, np.abs(np.subtract(actual, expected)), tolerance)


def _finite(values: ArrayLike) -> bool:
    return bool(np.isfinite(values).all())

"""Checks of the reversible coupling block."""

import numpy as np
from numpy.random import Generator

from grader.judging import Subject, as_array, assert_close, formula, question

from .cases import Case, batches, points
from .probes.coupling import on_inputs, on_outputs

try:
    from .hidden.spellings import AT_RECOVERED_X2
except ModuleNotFoundError:  # a handout has no hidden files
    AT_RECOVERED_X2 = {}

EITHER_SIGN = (-2, 2)
AT_X2 = {"F(x2)": "F", "G(x2)": "G"}


@question("forward", probe=on_inputs)
def test_forward(student: Subject, reference: Subject, rng: Generator) -> None:
    """both halves of the output are right for every row of a batch"""
    for case in batches(rng):
        assert_close(student(*case), reference(*case), atol=1e-4, what="(y1, y2)")


@question("inverse", probe=on_outputs)
def test_inverse(student: Subject, reference: Subject, rng: Generator) -> None:
    """both halves of the input are recovered for every row of a batch"""
    for case in batches(rng):
        assert_close(student(*case), reference(*case), atol=1e-4, what="(x1, x2)")


test_x2_formula = formula("x2_formula", y2=EITHER_SIGN, s=EITHER_SIGN)
test_x1_formula = formula(
    "x1_formula",
    y1=EITHER_SIGN,
    y2=EITHER_SIGN,
    s=EITHER_SIGN,
    F=EITHER_SIGN,
    G=EITHER_SIGN,
    aliases=AT_X2 | AT_RECOVERED_X2,
)


def _compare_blocks(
    student: Subject, reference: Subject, case: Case, *blocks: tuple[int, int]
) -> None:
    """Compare the blocks ∂yi/∂xj for each (i, j), loosely enough for finite differences."""
    expected = np.asarray(reference(*case))
    actual = as_array(student(*case), expected.shape, what="the Jacobian")
    h = len(case[0])
    half = {1: slice(None, h), 2: slice(h, None)}
    for i, j in blocks:
        block = half[i], half[j]
        what = f"the block ∂y{i}/∂x{j}"
        assert_close(actual[block], expected[block], rtol=2e-3, atol=2e-3, what=what)


@question("jacobian", probe=on_inputs)
def test_jacobian_three_blocks(student: Subject, reference: Subject, rng: Generator) -> None:
    """the blocks ∂y1/∂x1, ∂y2/∂x1 and ∂y2/∂x2 are right, and in the right places"""
    for case in points(rng):
        _compare_blocks(student, reference, case, (1, 1), (2, 1), (2, 2))


@question("jacobian", probe=on_inputs)
def test_jacobian_corner(student: Subject, reference: Subject, rng: Generator) -> None:
    """the block ∂y1/∂x2 is right, and in the right place"""
    for case in points(rng):
        _compare_blocks(student, reference, case, (1, 2))


test_corner_formula = formula(
    "corner_formula",
    x1=EITHER_SIGN,
    x2=EITHER_SIGN,
    s=EITHER_SIGN,
    F=EITHER_SIGN,
    G=EITHER_SIGN,
    dF=EITHER_SIGN,
    dG=EITHER_SIGN,
    aliases=AT_X2,
)


@question("log_det", probe=on_inputs)
def test_log_det(student: Subject, reference: Subject, rng: Generator) -> None:
    """each row of a batch gets its own log-determinant"""
    for case in batches(rng):
        assert_close(student(*case), reference(*case), atol=1e-4)


test_determinant_formula = formula(
    "determinant_formula",
    h=[1, 2, 3, 5],
    sum_x1=EITHER_SIGN,
    sum_x2=EITHER_SIGN,
    sum_F=EITHER_SIGN,
    sum_G=EITHER_SIGN,
    sum_s=EITHER_SIGN,
    aliases=AT_X2,
)

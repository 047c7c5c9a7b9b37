"""Checks of policy evaluation with linear features."""

from typing import Any

import numpy as np
from numpy.random import Generator

from grader.judging import Subject, as_array, assert_close, choice, formula, question

from .cases import chain, chains, settings
from .probes.policy_evaluation import with_gradient

ATOL = 1e-4  # sums of float32 products lose a digit to cancellation


@question("bellman_operator")
def test_bellman_operator(student: Subject, reference: Subject, rng: Generator) -> None:
    """every state gets its new value from the old vector"""
    for c in chains(rng):
        case = c.v, c.P, c.r, c.gamma
        assert_close(student(*case), reference(*case))


@question("true_values")
def test_true_values(student: Subject, reference: Subject, rng: Generator) -> None:
    """the values solve the Bellman equation, for γ from 0 to 0.99"""
    for c in chains(rng):
        case = c.P, c.r, c.gamma
        expected = reference(*case)
        # An iteration that has stopped leaves a similar error in every entry, however small.
        assert_close(student(*case), expected, atol=1e-3 * (1 + np.abs(expected).max()))


@question("tabular_step")
def test_tabular_step(student: Subject, reference: Subject, rng: Generator) -> None:
    """all values move together, by the given fraction"""
    for c in chains(rng):
        case = c.v, c.P, c.r, c.gamma, c.alpha
        assert_close(student(*case), reference(*case))


def _compare_objective(student: Subject, reference: Subject, rng: Generator, part: str) -> None:
    for c in chains(rng):
        case = c.w, c.X, c.P, c.r, c.gamma
        assert_close({part: student(*case)[part]}, {part: reference(*case)[part]}, atol=ATOL)


@question("objective", probe=with_gradient)
def test_objective_value(student: Subject, reference: Subject, rng: Generator) -> None:
    """the objective has the right value"""
    _compare_objective(student, reference, rng, "value")


@question("objective", probe=with_gradient)
def test_objective_gradient(student: Subject, reference: Subject, rng: Generator) -> None:
    """the objective has the right gradient with respect to w"""
    _compare_objective(student, reference, rng, "gradient")


@question("semi_gradient_step")
def test_semi_gradient_step(student: Subject, reference: Subject, rng: Generator) -> None:
    """the weights take one step of gradient descent on J"""
    for c in chains(rng):
        case = c.w, c.X, c.P, c.r, c.gamma, c.alpha
        assert_close(student(*case), reference(*case), atol=ATOL)


def _matrices(rng: Generator) -> dict[str, Any]:
    c = chain(rng, states=4, features=3)
    return {"w": c.w, "X": c.X, "P": c.P, "r": c.r, "alpha": c.alpha, "gamma": c.gamma}


test_update_formula = formula("update_formula", points=_matrices)


@question("projected_step")
def test_projected_step(student: Subject, reference: Subject, rng: Generator) -> None:
    """the new weights fit the target as closely as the features allow"""
    for c in chains(rng):
        case = c.w, c.X, c.P, c.r, c.gamma
        assert_close(student(*case), reference(*case), atol=ATOL)


@question("growth_factor")
def test_growth_factor(student: Subject, reference: Subject, rng: Generator) -> None:
    """one step multiplies the weight by the returned number"""
    for case in settings(rng):
        assert_close(student(*case), reference(*case))


test_growth_formula = formula(
    "growth_formula", alpha=(0.05, 0.95), gamma=(0.05, 0.95), epsilon=(0.05, 0.95)
)


@question("diverging_setting", weight=0)
def test_setting_is_allowed(student: Subject) -> None:
    """the setting is three numbers strictly between 0 and 1"""
    setting = as_array(student(), (3,), what="(alpha, gamma, epsilon)")
    for name, value in zip(("alpha", "gamma", "epsilon"), setting, strict=True):
        assert 0 < value < 1, f"{name} is {value:g}, which is not strictly between 0 and 1."


test_contraction_choice = choice("contraction_choice", options="ABCDEF")

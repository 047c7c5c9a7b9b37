"""Checks of the REINFORCE estimator."""

import functools

import numpy as np
from numpy.random import Generator

from grader.judging import (
    Subject,
    as_array,
    assert_close,
    assert_same_distribution,
    choice,
    formula,
    number,
    question,
)

from .cases import Case, fraction, numbers, policies, policy
from .probes.reinforce import repeatedly

MU, X = (0.05, 0.95), (-3, 3)
SIGMOID = {"sigma(theta*x)": "mu", "sigma(theta^T x)": "mu"}
CONSTANT = "Every row of every call is the same, although both actions are equally likely."


@question("probability")
def test_probability(student: Subject, reference: Subject, rng: Generator) -> None:
    """the probability is right, from almost 0 to almost 1"""
    for case in policies(rng):
        assert_close(student(*case), reference(*case))


@question("estimator")
def test_estimator(student: Subject, reference: Subject, rng: Generator) -> None:
    """the estimate is right for both actions"""
    for case in policies(rng):
        for a in 1, 0:
            assert_close(student(*case, a), reference(*case, a))


test_estimator_formula = formula(
    "estimator_formula", a=[0, 1], mu=MU, x=X, aliases=SIGMOID | {"f(a)": "a"}
)


@question("exact_gradient")
def test_exact_gradient(student: Subject, reference: Subject, rng: Generator) -> None:
    """the gradient of the expected reward is right"""
    for case in policies(rng):
        assert_close(student(*case), reference(*case))


def _draws(subject: Subject, case: Case, row: tuple[int, ...] | None) -> np.ndarray:
    """The results of several calls, (calls, n, D). `row` is the shape of a draw, if not (D,)."""
    _, x, n, calls, _ = case
    results, shape = subject(*case), (n, len(x)) if row is None else (n, *row)
    as_array(results[0], shape)
    return as_array(results, (calls, *shape), "the results of repeated calls").reshape(calls, n, -1)


def _pattern(draws: np.ndarray) -> str:
    """Describe a pattern in 40 calls of 32 fair flips, or return "" if there is none.

    Independent flips show one with a probability below 10⁻⁸.
    """
    flips = np.where(draws[..., 0] > draws[..., 0].mean(), 1, -1)
    calls, n = flips.shape
    changes = np.count_nonzero(np.diff(flips), axis=1)
    if (flips == flips[0, 0]).all():
        return CONSTANT
    if changes.max() == 0:
        return "Within each call, all the rows are the same."
    if changes.max() == 1:
        return "Within each call, the rows are grouped by action."
    if (flips == flips[0]).all():
        return "Every call returns the same draws."
    if np.ptp((flips > 0).sum(axis=1)) <= 2:
        return "Every call holds each action about equally often: more evenly than chance allows."
    if (flips == flips[0]).all(axis=0).any():
        return "Some row of the result is the same in every call."
    if (np.abs(flips.T @ flips) == calls).sum() > n:
        return "Some row of the result can be predicted from another row."
    return ""


@question("sample_gradients", probe=repeatedly)
def test_sample_gradients(student: Subject, reference: Subject, rng: Generator) -> None:
    """the rows are independent draws of the estimate, and are new in every call"""
    seed = int(rng.integers(10**6))
    for n, size in (1, 1), (1, 2), (3, 1), (2, 2), (3, 2):
        case = *policy(rng, size, 0.5), n, 1, seed
        shape = np.shape(reference(*case)[0])
        as_array(student(*case)[0], shape)
    # The shape is another only where a known mistake stands in for the reference.
    if shape not in [(n, size), (n, 1), (n,)]:
        return
    draws = functools.partial(_draws, row=None if shape == (n, size) else shape[1:])

    fair = np.array([1, -0.5]), np.array([1.0, 2.0]), 32, 40, seed
    expected = _pattern(draws(reference, fair))
    actual = _pattern(draws(student, fair))
    assert actual == expected, actual
    if expected not in ("", CONSTANT):
        return  # likewise

    for size, logit, n in (1, -1.4, 3000), (2, 0.7, 3000), (3, 4, 600), (2, -7, 600):
        case = *policy(rng, size, logit), n, 1, seed
        assert_same_distribution(draws(student, case)[0], draws(reference, case)[0])


test_variance_formula = formula("variance_formula", mu=MU, x=X, aliases=SIGMOID)


@question("estimator_variance")
def test_estimator_variance(student: Subject, reference: Subject, rng: Generator) -> None:
    """the variance is right for baselines of any size and sign"""
    baselines = [0.0, 1.0, 0.5, 0.0, -1.0, 2.0, 3.0, fraction(rng), *numbers(rng, 6).tolist()]
    for case, baseline in zip(policies(rng), baselines, strict=True):
        assert_close(student(*case, baseline), reference(*case, baseline), atol=3e-5)


test_noisiest_mu_answer = number("noisiest_mu_answer", atol=1e-3)
test_best_baseline_formula = formula("best_baseline_formula", mu=MU, x=X, aliases=SIGMOID)
test_slow_learning_choice = choice("slow_learning_choice", options="ABCDEF")

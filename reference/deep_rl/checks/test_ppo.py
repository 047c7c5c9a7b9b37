from typing import Any

import numpy as np
from numpy.random import Generator

from grader.judging import Subject, assert_close, choice, formula, question

from .cases import Cases, distributions, fraction, positives, reals
from .probes.ppo import (
    loss_with_gradients,
    objective_with_gradient,
    on_tensor,
    ratio_with_gradients,
)


def log_probabilities(rng: Generator) -> Cases:
    yield np.array([-1.0]), np.array([-2.0])
    for size in (1, 2, 3, 8):
        yield -positives(rng, size), -positives(rng, size)
    same = -positives(rng, 2)
    yield same, same.copy()
    yield np.array([0.0, -0.5]), np.array([-0.7, 0.0])
    yield positives(rng, 3), reals(rng, 3)  # densities can exceed 1
    yield -30 - positives(rng, 2), -30 - positives(rng, 2)
    yield -positives(rng, 2), -25 - positives(rng, 2)
    yield -25 - positives(rng, 2), -positives(rng, 2)


@question("probability_ratio", probe=ratio_with_gradients)
def test_probability_ratio_value(student: Subject, reference: Subject, rng: Generator) -> None:
    """the ratio has the right value, however large or small"""
    for case in log_probabilities(rng):
        assert_close(student(*case)["value"], reference(*case)["value"], atol=0, what="the ratio")


@question("probability_ratio", probe=ratio_with_gradients)
def test_probability_ratio_gradients(student: Subject, reference: Subject, rng: Generator) -> None:
    """the ratio's gradient reaches log_probs only"""
    for case in log_probabilities(rng):
        assert_close(student(*case), reference(*case))


def policy_changes(rng: Generator) -> Cases:
    for steps, states, actions, gamma in [
        (1, 1, 1, 0.5),
        (1, 1, 2, 0.5),
        (2, 1, 2, 0.5),
        (1, 2, 2, 0.9),
        (2, 2, 1, 1.0),
        (2, 2, 2, fraction(rng)),
        (3, 2, 3, 0.0),
        (3, 3, 3, fraction(rng)),
        (2, 4, 3, 1.0),
        (12, 5, 4, 0.99),
    ]:
        old, new = distributions(rng, 2, states, actions)
        yield distributions(rng, steps, states), old, new, reals(rng, states, actions), gamma
    old, new = np.array([[0.01, 0.99], [1.0, 1e-18]]), np.array([[1.0, 0.0], [0.0, 1.0]])
    yield np.array([[1.0, 0.0], [0.0, 1.0], [0.3, 0.7]]), old, new, reals(rng, 2, 2), 0.9
    same = distributions(rng, 3, 2)
    yield distributions(rng, 4, 3, zeros=True), same, same.copy(), -positives(rng, 3, 2), 0.8


@question("surrogate_gain")
def test_surrogate_gain(student: Subject, reference: Subject, rng: Generator) -> None:
    """the gain sums over steps, states and actions with the right weights"""
    for case in policy_changes(rng):
        assert_close(student(*case), reference(*case))


def advantage_batches(rng: Generator) -> Cases:
    signs: Any
    for signs, epsilon in [
        ([1], 0.2),
        ([-1], 0.2),
        ([0], 0.1),
        ([1, -1], 0.1),
        ([-1, -1], 0.5),
        ([-1, 0, 1], fraction(rng)),
        ([1, 1, 1], 0.95),
        ([0.01, -0.01], 0.3),
        ([100, -100, 1, -1], 0.01),
        ([1, -1, 0, -1, 1, 1, -1], fraction(rng)),
    ]:
        yield (signs * positives(rng, len(signs))).round(3), epsilon


@question("clip_bound", probe=on_tensor)
def test_clip_bound(student: Subject, reference: Subject, rng: Generator) -> None:
    """the bound is right for advantages of either sign"""
    for case in advantage_batches(rng):
        assert_close(student(*case), reference(*case))


def samples(rng: Generator) -> Cases:
    """Ratios, advantages and epsilon. A ratio is placed by its distance from 1, in epsilons."""
    every_region = [(place, sign) for place in (-1.3, -0.7, 0, 0.7, 1.3, 4) for sign in (1, -1)]
    batch: Any
    for batch, epsilon in [
        ([(0.5, 1)], 0.2),
        ([(2, 1)], 0.2),
        ([(-2, -1)], 0.2),
        ([(-2, 1), (2, -1)], 0.2),
        ([(0, 1), (0, -1)], 0.1),
        ([(-3, 0), (0.5, 0), (3, 0), (3, 1)], 0.3),
        ([(-1.1, -1), (-0.9, -1), (0.9, -1), (1.1, -1)], 0.8),
        ([(-10, 20), (0.9, 20), (1.1, 20)], 0.05),
        ([(100, -1), (-1.96, 1), (100, 1), (-1.96, -1)], 0.5),
        (every_region, float(rng.choice([0.1, 0.3, 0.4]))),
    ]:
        places, signs = np.transpose(batch)
        yield (1 + epsilon * places).round(3), signs * positives(rng, len(batch)), epsilon


@question("clipped_objective", probe=objective_with_gradient, weight=2)
def test_clipped_objective_value(student: Subject, reference: Subject, rng: Generator) -> None:
    """the objective is right below, inside and above the interval, for either sign"""
    edges = np.array([0, 0, 0.75, 0.75, 1.25, 1.25]), positives(rng, 6) * ([1, -1] * 3), 0.25
    for case in [*samples(rng), edges]:
        assert_close(student(*case)["value"], reference(*case)["value"], what="the objective")


@question("clipped_objective", probe=objective_with_gradient)
def test_clipped_objective_gradient(student: Subject, reference: Subject, rng: Generator) -> None:
    """the objective has the right gradient with respect to the ratio"""
    for case in samples(rng):
        assert_close(student(*case), reference(*case))


def batches(rng: Generator) -> Cases:
    gammas = [0.5, 0.5, 1.0, 0.9, 0.0, fraction(rng), 0.8, 0.99, 0.9, 0.95]
    for (ratio, advantages, epsilon), gamma in zip(samples(rng), gammas, strict=True):
        old = -positives(rng, len(ratio)) - np.log(ratio.max()).clip(0).round(1)
        timesteps = rng.integers(1, 150 if gamma == 0.99 else 5, len(ratio))
        timesteps[1::3] = 0
        yield (old + np.log(ratio)).round(3), old, advantages, timesteps, gamma, epsilon


@question("ppo_loss", probe=loss_with_gradients, weight=2)
def test_ppo_loss_value(student: Subject, reference: Subject, rng: Generator) -> None:
    """the loss has the right value"""
    for case in batches(rng):
        assert_close(student(*case)["value"], reference(*case)["value"], what="the loss")


@question("ppo_loss", probe=loss_with_gradients)
def test_ppo_loss_gradients(student: Subject, reference: Subject, rng: Generator) -> None:
    """the loss sends the right gradient to log_probs, and none elsewhere"""
    for case in batches(rng):
        if case[2].all():  # at an advantage of 0, one mistake can leak different gradients
            assert_close(student(*case), reference(*case))


SPELLINGS = {"r(theta)": "r", "ratio": "r", "A(s, a)": "A", "e": "epsilon"}
test_positive_formula = formula(
    "positive_formula", r=(0, 2.2), A=(0.1, 3), epsilon=(0.05, 0.6), aliases=SPELLINGS
)
test_negative_formula = formula(
    "negative_formula", r=(0, 2.2), A=(-3, -0.1), epsilon=(0.05, 0.6), aliases=SPELLINGS
)
test_clipping_choice = choice("clipping_choice", options="ABCDEF")

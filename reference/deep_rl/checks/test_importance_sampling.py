from typing import Any

import numpy as np
from numpy.random import Generator

from grader.judging import (
    Subject,
    as_array,
    assert_close,
    assert_same_distribution,
    choice,
    question,
)

from .cases import Cases, distributions, fraction, new_seed, positives, reals
from .draws import assert_fresh_draws
from .probes.importance_sampling import with_generator

EPISODES = 2000
IMPOSSIBLE_ACTION = "An action of probability 0 was taken."
IMPOSSIBLE_MOVE = "A transition of probability 0 was made."


def logged_probabilities(rng: Generator) -> Cases:
    def probs(*shape: int) -> np.ndarray:
        return positives(rng, *shape, high=0.9)

    yield np.array([[0.8]]), np.array([[0.2]])
    yield np.array([[0.9, 0.2]]), np.array([[0.3, 0.4]])
    for shape in [(2, 1), (1, 3), (2, 2), (2, 3), (3, 2), (4, 4), (5, 8)]:
        yield probs(*shape), probs(*shape)
    yield probs(4, 3) * (1 - np.eye(4, 3)), probs(4, 3)
    yield np.ones((2, 3)), np.maximum(probs(2, 3), np.eye(2, 3))
    yield probs(2, 2), probs(2, 2) / 1e12
    yield probs(2, 2) / 1e12, probs(2, 2)
    yield 1 - probs(2, 10) / 10, probs(2, 10) / 10
    yield probs(2, 10) / 10, 1 - probs(2, 10) / 10


def compare_weights(student: Subject, reference: Subject, rng: Generator) -> None:
    for target, behaviour in logged_probabilities(rng):
        atol = 0 if target.all() else 1e-9  # a tiny weight is not the same as none
        assert_close(student(target, behaviour), reference(target, behaviour), atol=atol)


@question("trajectory_weights")
def test_trajectory_weights(student: Subject, reference: Subject, rng: Generator) -> None:
    """each episode gets the right weight, however large or small"""
    compare_weights(student, reference, rng)


@question("per_decision_weights")
def test_per_decision_weights(student: Subject, reference: Subject, rng: Generator) -> None:
    """each reward gets the right weight, however large or small"""
    compare_weights(student, reference, rng)


def weighted_rewards(rng: Generator) -> Cases:
    for n, steps, gamma in [
        (1, 1, 0.5),
        (1, 2, 0.5),
        (2, 1, 0.9),
        (2, 2, 1.0),
        (2, 3, 0.0),
        (3, 3, fraction(rng)),
        (5, 2, fraction(rng)),
        (4, 12, 0.99),
    ]:
        yield reals(rng, n, steps), positives(rng, n), gamma
        yield reals(rng, n, steps), positives(rng, n, steps), gamma
    yield positives(rng, 3, 2), positives(rng, 3) * [0, 1, 10_000], fraction(rng)
    yield -positives(rng, 3, 4), positives(rng, 3, 4) * np.tri(5, 4, -1)[::2] * 1000, fraction(rng)


@question("estimate_value")
def test_estimate_value(student: Subject, reference: Subject, rng: Generator) -> None:
    """the estimate is right for both kinds of weight"""
    for case in weighted_rewards(rng):
        assert_close(student(*case), reference(*case))


def mdp(rng: Generator, states: int, actions: int, zeros: bool = False) -> tuple[np.ndarray, ...]:
    P = distributions(rng, states, actions, states, zeros=zeros)
    return P, reals(rng, states, actions), distributions(rng, states, actions, zeros=zeros)


def evaluations(rng: Generator) -> Cases:
    """Few enough episodes are possible that a solution may list them all."""
    for states, actions, gamma, horizon in [
        (1, 1, 0.5, 1),
        (1, 1, 0.5, 3),
        (1, 2, 0.5, 2),
        (2, 1, 0.5, 2),
        (2, 2, 0.9, 1),
        (2, 3, 0.0, 3),
        (3, 2, fraction(rng), 3),
        (3, 3, fraction(rng), 3),
        (5, 4, fraction(rng), 2),
        (2, 1, 0.99, 11),
        (1, 1, 0.99, int(rng.integers(110, 130))),
    ]:
        yield *mdp(rng, states, actions), gamma, horizon
    P = np.array([[[0.0, 1.0], [1.0, 0.0]], [[0.5, 0.5], [0.0, 1.0]]])
    yield P, reals(rng, 2, 2), np.array([[0.5, 0.5], [0.25, 0.75]]), 1.0, 5
    P, R, policy = mdp(rng, 3, 2, zeros=True)
    P[0] = [1, 0, 0]
    yield P, -np.abs(R), policy, 0.9, 4


@question("exact_value")
def test_exact_value(student: Subject, reference: Subject, rng: Generator) -> None:
    """the value counts exactly `horizon` rewards, from every state"""
    for case in evaluations(rng):
        assert_close(student(*case), reference(*case))


def certain_episodes(rng: Generator) -> Cases:
    """MDPs and policies that leave nothing to chance."""
    for states, actions, start, horizon, n in [
        (1, 1, 0, 1, 1),
        (2, 1, 1, 1, 1),
        (2, 2, 0, 2, 1),
        (1, 3, 0, 2, 2),
        (3, 2, 1, 2, 2),
        (3, 3, 2, 4, 3),
        (5, 3, 3, 7, 2),
        (4, 6, 1, 3, 5),
    ]:
        s, a = np.indices((states, actions))
        P = np.eye(states)[(s + 1 + a * rng.integers(1, 3)) % states]
        policy = np.eye(actions)[rng.permutation(max(states, actions))[:states] % actions]
        yield P, reals(rng, states, actions), policy, start, horizon, n, new_seed(rng)


def uncertain_mdps(rng: Generator) -> Cases:
    """In each row of P and of the policy, one outcome is clearly the likeliest."""

    def shuffled(chances: list[float], *shape: int) -> np.ndarray:
        return rng.permuted(np.tile(chances, (*shape, 1)), axis=-1)

    def rewards(*shape: int) -> np.ndarray:
        return rng.choice(np.arange(-40, 41) / 10, shape, replace=False)

    P = np.array([[[0.7, 0.3], [0.2, 0.8]], [[0.4, 0.6], [0.9, 0.1]]])
    yield P, rewards(2, 2), np.array([[0.3, 0.7], [0.6, 0.4]]), int(rng.integers(2)), 3
    yield shuffled([0.6, 0.35, 0.05, 0], 4, 3), rewards(4, 3), shuffled([0.7, 0.3, 0], 4), 2, 2
    long_tail = [0.51, *[0.07] * 7]  # shows up samplers that are only nearly right
    yield np.tile(shuffled(long_tail), (8, 8, 1)), rewards(8, 8), shuffled(long_tail, 8), 5, 1


def observe(subject: Subject, case: tuple[Any, ...], seed: int) -> tuple[np.ndarray, set[str]]:
    """The columns s_0, a_0, s_1, ... of many episodes, and what is plainly wrong with them."""
    P, R, policy, start, horizon = case
    episodes = subject(*case, EPISODES, seed)
    states = as_array(episodes["array of states"], what="the array of states")
    actions = as_array(episodes["array of actions"], (EPISODES, horizon), "the array of actions")
    rewards = as_array(episodes["array of rewards"], (EPISODES, horizon), "the array of rewards")
    if states.shape != (EPISODES, horizon + 1):  # not asserted: known mistakes do this too
        return states, {f"For {EPISODES} episodes of {horizon} steps, states is {states.shape}."}
    assert np.isin(states, range(len(R))).all(), "Some entry of states is not a state."
    assert np.isin(actions, range(len(R.T))).all(), "Some entry of actions is not an action."
    s, a, s_next = states[:, :-1].astype(int), actions.astype(int), states[:, 1:].astype(int)
    columns = np.empty((EPISODES, 2 * horizon + 1))
    columns[:, ::2], columns[:, 1::2] = states, actions
    faults = {
        "Some episodes do not begin in the state `start`.": (s[:, 0] != start).any(),
        IMPOSSIBLE_ACTION: not policy[s, a].all(),
        IMPOSSIBLE_MOVE: not P[s, a, s_next].all(),
        "A reward does not belong to its state and action.": np.abs(rewards - R[s, a]).max() > 1e-4,
        "All the episodes are the same.": (columns == columns[0]).all(),
    }
    return columns, {fault for fault, found in faults.items() if found}


@question("sample_episodes", probe=with_generator)
def test_sample_episodes(student: Subject, reference: Subject, rng: Generator) -> None:
    """episodes follow the policy and the MDP, independently of each other"""
    samples = [(case, *observe(reference, case, new_seed(rng))) for case in uncertain_mdps(rng)]
    # To name a mistake, it is run in the reference's place. One that ignores the probabilities
    # stays random where nothing should be, so it can be recognised by its distribution only.
    erratic = any(excused & {IMPOSSIBLE_ACTION, IMPOSSIBLE_MOVE} for *_, excused in samples)
    for case in certain_episodes(rng):
        if not erratic:
            assert_close(student(*case), reference(*case))
    for case, expected, excused in samples:
        actual, faults = observe(student, case, new_seed(rng))
        assert faults == excused, " ".join(sorted(faults ^ excused))
        if not faults:
            assert_same_distribution(actual, expected, "the episodes (columns s_0, a_0, s_1, ...)")
    assert_fresh_draws(student, reference, (*case, 40), rng)


test_weights_choice = choice("weights_choice", options="ABCDEF")

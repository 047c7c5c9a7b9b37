from itertools import islice

import numpy as np
from numpy.random import Generator

from grader.judging import Subject, as_array, assert_close, choice, number, question

from .cases import Cases, flags, fraction, positives, reals
from .probes.q_learning import one_step_per_state, watching_q, watching_w, with_sound_lstsq


def table_transitions(rng: Generator) -> Cases:
    for states, actions, s, a, s_next, best, done, alpha, gamma in [
        (1, 1, 0, 0, 0, 0, True, 0.5, 0.5),
        (2, 1, 0, 0, 1, 0, False, 0.5, 0.5),
        (2, 2, 0, 0, 1, 1, False, 0.1, 0.9),
        (2, 2, 0, 1, 1, 0, True, fraction(rng), 0.9),
        (2, 2, 1, 0, 0, 0, False, 1.0, 1.0),
        (1, 2, 0, 1, 0, 1, False, fraction(rng), fraction(rng)),
        (2, 3, 1, 0, 1, 2, False, fraction(rng), fraction(rng)),
        (3, 2, 2, 1, 0, 0, False, fraction(rng), 0.0),
        (3, 3, 1, 2, 2, 1, False, 0.0, fraction(rng)),
        (3, 3, 2, 1, 2, 0, True, 1.0, 1.0),
        (4, 5, 1, 3, 3, 4, False, 0.05, 0.99),
        (6, 3, 4, 2, 1, 1, False, fraction(rng), fraction(rng)),
    ]:
        q = reals(rng, states, actions)
        q[s_next, best] = 3 + positives(rng, 1)[0]
        yield q.round(1), s, a, float(reals(rng, 1)[0]), s_next, done, alpha, gamma
    yield -1 - positives(rng, 3, 3), 0, 1, -8.0, 2, False, fraction(rng), 0.9
    yield np.array([[0.0, 0.0, 0.0], [2.0, 2.0, -5.0]]), 0, 2, 0.0, 1, False, fraction(rng), 0.5
    yield positives(rng, 2, 3) * [[1], [0]], 0, 1, 40.0, 1, False, fraction(rng), 0.5


@question("tabular_update", weight=2)
def test_tabular_update(student: Subject, reference: Subject, rng: Generator) -> None:
    """one entry of the table moves towards its target"""
    for case in table_transitions(rng):
        assert_close(student(*case), reference(*case))


@question("tabular_update", probe=watching_q)
def test_tabular_update_copies(student: Subject, reference: Subject, rng: Generator) -> None:
    """the update goes into a new table, and q stays as it was"""
    for case in islice(table_transitions(rng), 7):
        assert_close(student(*case), reference(*case))


def tables(rng: Generator) -> Cases:
    for table in [
        [[-1]],
        [[1, 2]],
        [[0, 0]],
        [[3], [-2]],
        [[2, 1], [3, 4]],
        [[2, -1, 2], [0, 1, 1]],
        [[-3, -2, -4], [-5, -5, -5], [-2, -7, -2]],
        [[0, -1], [-1, 0], [0, 0]],
        [[1, 1.0002, 1], [-0.5, -0.5002, -0.6], [0, 0.0002, 0.0002]],
    ]:
        yield (np.array(table, dtype=float),)
    yield (reals(rng, 3, 4),)
    yield (-1e10 * rng.integers(1, 4, (2, 3)),)
    yield (rng.integers(-1, 2, (5, 5)) * positives(rng, 5, 1),)
    yield (rng.integers(-2, 1, (8, 6)) + reals(rng, 8, 1),)


@question("greedy_policy")
def test_greedy_policy(student: Subject, reference: Subject, rng: Generator) -> None:
    """the best actions of each state share its probability"""
    for case in tables(rng):
        assert_close(student(*case), reference(*case))


test_q_after_s2_answer = number("q_after_s2_answer", atol=1e-2)
test_q_after_s1_answer = number("q_after_s1_answer", atol=1e-2)
test_optimal_stage_choice = choice("optimal_stage_choice", options="ABCDE")


def feature_transitions(rng: Generator) -> Cases:
    for actions, features, a, done, alpha, gamma in [
        (1, 1, 0, True, 0.5, 0.5),
        (1, 1, 0, False, 0.5, 0.5),
        (2, 1, 1, False, 0.1, 0.9),
        (1, 2, 0, False, 1.0, 1.0),
        (2, 2, 0, False, fraction(rng), fraction(rng)),
        (2, 3, 1, True, fraction(rng), 1.0),
        (3, 2, 2, False, fraction(rng), 0.0),
        (3, 3, 1, False, 0.0, fraction(rng)),
        (4, 6, 2, False, 0.05, 0.99),
    ]:
        w, x, x_next = reals(rng, actions, features), reals(rng, features), reals(rng, features)
        yield w, x, a, float(reals(rng, 1)[0]), x_next, done, alpha, gamma
    w, x = positives(rng, 3, 3) + np.array([[0], [3], [6]]), positives(rng, 3, high=1)
    yield w, x, 0, 0.0, x.copy(), False, fraction(rng), 0.9  # back to the same state
    yield w, x, 2, 1.0, x.copy(), False, fraction(rng), 0.5
    yield w, x, 1, -20.0, -1 - x, False, fraction(rng), 0.9  # every next value is negative
    yield reals(rng, 2, 3), np.array([1.0, 0.0, -2.0]), 1, 1.0, np.zeros(3), False, 0.25, 0.9
    yield positives(rng, 2, 2), np.array([1.0, 0.0]), 0, 1.0, np.array([0.0, 1.0]), False, 0.5, 0.9
    yield reals(rng, 2, 2), np.zeros(2), 0, 1.0, reals(rng, 2), False, 0.5, 0.9


@question("linear_update", weight=2)
def test_linear_update(student: Subject, reference: Subject, rng: Generator) -> None:
    """the weights take one semi-gradient step"""
    for case in feature_transitions(rng):
        assert_close(student(*case), reference(*case))


@question("linear_update", probe=watching_w)
def test_linear_update_copies(student: Subject, reference: Subject, rng: Generator) -> None:
    """the update goes into a new array, and w stays as it was"""
    for case in islice(feature_transitions(rng), 6):
        assert_close(student(*case), reference(*case))


def buffers(rng: Generator) -> Cases:
    """Each pattern has a letter per transition: x where it ends an episode."""

    def buffer(actions: int, features: int, pattern: str) -> list[tuple[object, ...]]:
        xs, next_xs = reals(rng, 2, len(pattern), features, high=1.2)
        chosen = rng.integers(actions, size=len(pattern)).tolist()
        rewards, done = reals(rng, len(pattern)).tolist(), flags(pattern).tolist()
        return list(zip(xs, chosen, rewards, next_xs, done, strict=True))

    for actions, features, pattern, alpha, gamma, sweeps in [
        (1, 1, "x", 0.5, 0.5, 1),
        (1, 1, ".", 0.5, 0.5, 2),
        (1, 1, "..", 0.5, 0.9, 1),
        (1, 2, "x.", 0.3, 1.0, 1),
        (2, 1, ".x", 1.0, 0.9, 2),
        (2, 2, "xx", 0.4, 0.9, 3),
        (2, 3, ".x.", 0.2, 0.0, 2),
        (3, 2, "....", 0.2, fraction(rng), 3),
        (3, 4, "..x..x.", 0.1, 0.99, 2),
        (2, 3, "..x", 0.05, fraction(rng), 15),
    ]:
        yield (
            reals(rng, actions, features),
            buffer(actions, features, pattern),
            alpha,
            gamma,
            sweeps,
        )
    first, second = buffer(2, 2, ".x")
    yield np.zeros((2, 2)), [first, second, first], 0.3, 0.9, 2
    x = np.array([1.0, 0.5])
    yield -1 - positives(rng, 2, 2), [(x, 0, 0.0, x, False), (x, 1, -1.0, x, False)], 0.3, 0.8, 2


@question("replay")
def test_replay(student: Subject, reference: Subject, rng: Generator) -> None:
    """every sweep applies every transition, in order"""
    for case in buffers(rng):
        assert_close(student(*case), reference(*case), atol=1e-4)


test_w_after_s2_answer = number("w_after_s2_answer", atol=1e-2)
test_q_s1_answer = number("q_s1_answer", atol=1e-2)
test_interference_choice = choice("interference_choice", options="ABCDEF")


def tables_to_fit(rng: Generator) -> Cases:
    def independent(states: int, features: int) -> np.ndarray:
        while True:
            rows = reals(rng, states, features, high=2)
            spread = np.linalg.svd(rows, compute_uv=False)
            if spread[-1] > max(0.4, spread[0] / 8):
                return rows

    yield np.array([[0.5]]), reals(rng, 1, 1)
    yield np.array([[0.0, 2.0]]), reals(rng, 1, 2)
    yield np.array([[1.0, 1.0], [0.0, 1.0]]), reals(rng, 2, 2)
    yield np.array([[1.0, 1.0, 0.0], [0.0, 1.0, 1.0]]), reals(rng, 2, 2)
    yield np.array([[1.0, 2.0, 0.0], [1.0, 2.0, -1.0]]), reals(rng, 2, 3)
    for shape in [(2, 2, 1), (1, 3, 3), (3, 3, 3), (3, 3, 2), (3, 5, 4), (4, 6, 2), (6, 9, 3)]:
        states, features, actions = shape
        yield independent(states, features), reals(rng, states, actions)


@question("exact_weights", probe=with_sound_lstsq)
def test_exact_weights(student: Subject, reference: Subject, rng: Generator) -> None:
    """the weights reproduce the table"""
    for features, q in tables_to_fit(rng):
        expected = reference(features, q)
        w = as_array(student(features, q), expected.shape, "the weights")
        if w.shape[1] == features.shape[1]:
            w, expected = features @ w.T, features @ expected.T
        assert_close(w, expected, atol=2e-4, what="the table that the weights predict")


test_uniqueness_choice = choice("uniqueness_choice", options="ABCDE")


@question("tabular_features", probe=one_step_per_state)
def test_tabular_features(student: Subject, reference: Subject, rng: Generator) -> None:
    """an update changes the network's Q-values as it would change a table"""
    for n_states in [1, 2, 3, 4, 5, 8, *rng.integers(6, 30, 4).tolist()]:
        case = n_states, reals(rng, n_states)
        assert_close(student(*case), reference(*case))

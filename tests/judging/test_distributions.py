import itertools

import numpy as np
import pytest
from scipy import stats

from grader.judging import distributions
from grader.judging.distributions import find_difference, log_tail

N = 4000


def normal(rng):
    return rng.normal(size=(N, 3))


def coin(rng, p=0.3):
    return (rng.random((N, 1)) < p) * np.array([0.7, -1.3, 0.0])


def clipped(rng):
    return np.clip(normal(rng), [-0.3, -1.1, 0.1], [0.7, 2.3, 9])


def bits(rng):
    return rng.integers(2, size=(N, 3))


def walk(rng):
    return rng.integers(3, size=(N, 3, 4)).cumsum(axis=2) % 4


def parity(rng):
    draws = bits(rng)
    draws[:, 2] = draws[:, 0] ^ draws[:, 1]
    return draws


def autoregressive(rng, rho=0.25):
    draws = normal(rng)
    for i in range(1, N):
        draws[i] = rho * draws[i - 1] + np.sqrt(1 - rho**2) * draws[i]
    return draws


def antithetic(rng, axis):
    half = normal(rng)[: N // 2]
    return np.stack([half, -half], axis).reshape(N, 3)


RIGHT = {
    "normal": normal,
    "coin": coin,
    "rare coin": lambda rng: coin(rng, 0.001),
    "clipped": clipped,
    "walk": walk,
    "constant": lambda rng: np.full(N, 0.1),
    "heavy tails": lambda rng: rng.standard_cauchy(N),
    "narrow": lambda rng: 100 + 0.01 * normal(rng),
    "many atoms": lambda rng: rng.poisson(300, N) / 7,
}
WRONG = {
    "too wide": (lambda rng: 1.2 * normal(rng), normal, "Column"),
    "too narrow": (lambda rng: 0.8 * normal(rng), normal, "Column"),
    "shifted": (lambda rng: normal(rng) + np.array([0, 0.3, 0]), normal, "Column 1"),
    "uniform": (lambda rng: rng.uniform(-(3**0.5), 3**0.5, (N, 3)), normal, "Column"),
    "biased coin": (lambda rng: coin(rng, 0.4), coin, "Column"),
    "deterministic": (lambda rng: np.zeros((N, 3)), normal, "is 0 in 100.0% of your draws"),
    "impossible value": (
        lambda rng: np.where(rng.random((N, 1)) < 0.015, 0.35, coin(rng)),
        coin,
        "is 0.35 in",
    ),
    "unclipped tail": (normal, lambda rng: normal(rng).clip(max=2.2), "Column"),
    "small scale far out": (
        lambda rng: 1 + 0.0125 * normal(rng),
        lambda rng: 1 + 0.01 * normal(rng),
        "Column",
    ),
    "shared noise": (lambda rng: normal(rng)[:, [0, 1, 0]], normal, "column 2"),
    "correlated": (
        lambda rng: normal(rng) @ [[1, 0.35, 0], [0, 0.937, 0], [0, 0, 1]],
        normal,
        "together",
    ),
    "a coin per column": (lambda rng: rng.permuted(coin(rng), axis=0), coin, "together"),
    "parity": (parity, bits, "together"),
    "repeated": (lambda rng: normal(rng)[: N // 2].repeat(2, axis=0), normal, "next row"),
    "markov": (autoregressive, normal, "next row"),
    "antithetic neighbours": (lambda rng: antithetic(rng, 1), normal, "next row"),
    "antithetic halves": (lambda rng: antithetic(rng, 0), normal, "row 2000 further"),
    "sorted": (lambda rng: np.sort(coin(rng, 0.02), axis=0), lambda r: coin(r, 0.02), "next row"),
    "tiled": (lambda rng: np.resize(coin(rng)[:777], (N, 3)), coin, "not independent"),
    "cyclic": (lambda rng: np.arange(N) % 5, lambda rng: rng.integers(5, size=N), "independent"),
}


@pytest.mark.parametrize("name", RIGHT)
def test_right_draws_pass_also_in_float32(name):
    rng = np.random.default_rng(0)
    for dtype in [np.float64, np.float32] * 10:
        assert find_difference(RIGHT[name](rng).astype(dtype), RIGHT[name](rng)) is None


@pytest.mark.parametrize("name", WRONG)
def test_wrong_draws_are_caught_and_described(name):
    wrong, right, phrase = WRONG[name]
    rng = np.random.default_rng(0)
    for _ in range(5):
        assert phrase in find_difference(wrong(rng), right(rng))


def test_atoms_may_be_off_by_the_slack_but_not_by_much_more():
    rng = np.random.default_rng(0)
    for _ in range(20):
        assert find_difference(clipped(rng) * (1 + 9e-5), clipped(rng)) is None
    assert find_difference(clipped(rng) * 1.001, clipped(rng))


def test_false_alarms_keep_to_a_level_high_enough_to_measure(monkeypatch):
    monkeypatch.setattr(distributions, "_SHARE", 0.1 / 5)
    rng = np.random.default_rng(0)
    alarms = [find_difference(clipped(rng)[:500], clipped(rng)[:500]) for _ in range(400)]
    assert 0 < sum(map(bool, alarms)) <= 40


@pytest.mark.parametrize(("total", "marked", "drawn"), [(8000, 40, 4000), (4000, 2801, 1200)])
def test_the_tail_bound_is_above_the_exact_tail_and_tight_far_out(total, marked, drawn):
    law = stats.hypergeom(total, marked, drawn)
    hits = np.arange(law.support()[0], law.support()[1] + 1)
    each = law.logpmf(hits)
    exact = np.minimum(np.logaddexp.accumulate(each), np.logaddexp.accumulate(each[::-1])[::-1])
    excess = log_tail(hits, total, marked, drawn) - exact
    assert excess.min() > -1e-6
    assert excess[exact < -20].max() < 0.05


@pytest.mark.parametrize("lag", [1, 3, 4])
def test_runs_are_hypergeometric_at_every_lag(lag):
    orders = [np.isin(range(10), ones) for ones in itertools.combinations(range(10), 4)]
    counts = np.bincount([distributions._runs(order, lag) for order in orders])
    np.testing.assert_allclose(counts / len(orders), stats.hypergeom(10, 7, 4).pmf(range(5)))


@pytest.mark.parametrize("shape", [(0, 3), (1, 3), (2,), (3, 4), (50, 0), (101, 40)])
def test_small_and_odd_shapes(shape):
    assert find_difference(*np.random.default_rng(0).normal(size=(2, *shape))) is None


def test_extreme_values_are_a_difference_without_a_warning():
    huge = np.resize([np.finfo(float).max, np.finfo(float).min], N)
    rng = np.random.default_rng(0)
    with np.errstate(over="raise", invalid="raise"):
        assert "The value" in find_difference(rng.permutation(huge), rng.normal(size=N))

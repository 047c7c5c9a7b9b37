import numpy as np
from numpy.random import Generator

from grader.judging import Subject, assert_close, choice, formula, question

from .cases import Cases, flags, fraction, positives, reals
from .probes.a2c import loss_with_gradients


def schedules(rng: Generator) -> Cases:
    for lengths, steps in [
        ([1], 1),
        ([3], 3),
        ([2, 3], 5),
        ([3, 2], 4),
        ([4, 2], 2),
        ([1, 1, 1], 3),
        ([3, 1, 2, 4], 6),
        ([2, 2, 5], 1),
    ]:
        yield np.array(lengths), steps
    for episodes in (3, 4, 5, 12):
        drawn = rng.integers(1, 8, episodes)
        yield drawn, int(drawn.sum() - rng.integers(episodes))
    yield np.array([rng.integers(260, 300), 3, 5]), 260


@question("episode_phase")
def test_episode_phase(student: Subject, reference: Subject, rng: Generator) -> None:
    """the phase restarts with each episode"""
    for case in schedules(rng):
        assert_close(student(*case), reference(*case))


def proposals(rng: Generator) -> Cases:
    for actors, steps in [(1, 1), (2, 1), (1, 3), (2, 2), (2, 3), (3, 2), (4, 4), (4, 7), (9, 5)]:
        yield (reals(rng, actors, steps),)
    yield (-positives(rng, 3, 4),)
    yield (reals(rng, 3, 3) * (1 - np.eye(3)),)
    yield (positives(rng, 5, 12, high=200),)


@question("average_updates")
def test_average_updates(student: Subject, reference: Subject, rng: Generator) -> None:
    """each step's update is the mean over the actors"""
    for case in proposals(rng):
        assert_close(student(*case), reference(*case))


def series(rng: Generator) -> Cases:
    def varied(size: int) -> np.ndarray:
        return rng.choice(np.arange(-30, 50) / 10, size, replace=False)

    for size, lag in [(2, 1), (3, 1), (3, 0), (3, 2), (4, 1), (4, 2), (5, 3), (6, 5), (9, 2)]:
        yield varied(size), lag
    yield np.array([1.0, -1.0, 1.0, -1.0, 0.0]), 1
    yield varied(6) - 20, 1
    yield np.array([3, 1, -2, 0, 4]) / 1e10, 1
    yield np.cumsum(varied(40)).round(1), int(rng.integers(2, 9))


@question("autocorrelation")
def test_autocorrelation(student: Subject, reference: Subject, rng: Generator) -> None:
    """the autocorrelation follows the definition at every lag"""
    for case in series(rng):
        assert_close(student(*case), reference(*case))


test_average_variance_formula = formula(
    "average_variance_formula",
    sigma=(0.3, 3),
    rho=(0, 1),
    K=[1, 2, 3, 4, 5, 8, 16],
    aliases={"k": "K"},
)
test_parallel_actors_choice = choice("parallel_actors_choice", options="ABCDEF")


def rollouts(rng: Generator) -> Cases:
    """Each word is one actor's steps, with an x where an episode ends."""
    for actors, gamma in [
        (".", 0.5),
        ("x", 0.5),
        ("..", 0.5),
        ("x.", 0.5),
        (".x", 0.5),
        (". x .", 0.9),
        ("..x.", 1.0),
        (".. x.", fraction(rng)),
        ("... .x.", 0.0),
        ("x.. .x. ...", fraction(rng)),
        ("xxx ..x", fraction(rng)),
        (".x..x. ...... x.xx.x", 0.99),
    ]:
        terminated = np.stack([flags(actor) for actor in actors.split()], axis=1)
        yield reals(rng, *terminated.shape), terminated, reals(rng, terminated.shape[1]), gamma
    sparse = reals(rng, 5, 2) * flags("x..x.")[:, None]
    yield sparse, np.stack([flags("..x.."), flags(".....")], axis=1), -positives(rng, 2), 0.9
    yield reals(rng, 24, 4), rng.random((24, 4)) < [0, 0.1, 0.2, 0.5], reals(rng, 4, high=30), 0.95


@question("n_step_returns")
def test_n_step_returns(student: Subject, reference: Subject, rng: Generator) -> None:
    """returns are right for every actor, within episodes and across their ends"""
    for case in rollouts(rng):
        assert_close(student(*case), reference(*case))


def batches(rng: Generator) -> Cases:
    for size, value_coef, entropy_coef in [
        (1, 0.0, 0.0),
        (1, 1.0, 0.0),
        (1, 0.0, 0.5),
        (2, 0.0, 0.0),
        (2, 0.5, 0.1),
        (3, 1.0, 1.0),
        (4, 2.0, fraction(rng)),
        (9, fraction(rng), 0.01),
    ]:
        values = reals(rng, size)
        returns = (values + reals(rng, size)).round(1)
        yield -positives(rng, size), values, returns, positives(rng, size), value_coef, entropy_coef
    values = reals(rng, 4)
    yield reals(rng, 4), values, values * [1, 0, 1, -1], reals(rng, 4), fraction(rng), 0.25
    yield -positives(rng, 3), positives(rng, 3), -positives(rng, 3, high=40), -np.ones(3), 1.5, 0.3


@question("a2c_loss", probe=loss_with_gradients)
def test_a2c_loss_value(student: Subject, reference: Subject, rng: Generator) -> None:
    """the loss has the right value"""
    for case in batches(rng):
        assert_close(student(*case)["value"], reference(*case)["value"], what="the loss")


@question("a2c_loss", probe=loss_with_gradients)
def test_a2c_loss_gradients(student: Subject, reference: Subject, rng: Generator) -> None:
    """the loss sends the right gradient to each input"""
    for case in batches(rng):
        assert_close(student(*case), reference(*case))

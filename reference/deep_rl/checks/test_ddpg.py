from itertools import islice, pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.judging import (
    Subject,
    as_array,
    assert_close,
    assert_same_distribution,
    choice,
    number,
    question,
)

from .cases import Cases, flags, fraction, new_seed, positives, reals
from .draws import assert_fresh_draws, differ
from .probes.ddpg import (
    Layers,
    ddpg_batch,
    dqn_batch,
    loss_with_actor_gradient,
    trying_critic,
    trying_q_network,
    watching_networks,
    with_generator,
)

COMPLAINTS = {
    "inputs": "The network has the wrong number of input neurons: {0}.",
    "batch": "For 7 rows of input, the output has shape {0}, but should have {1}.",
    "single": "For 1 row of input, the output has shape {0}, but should have {1}.",
    "mixes": "The output for one row depends on the other rows of the batch.",
    "high": "Whatever its parameters, the network cannot output a large positive number.",
    "low": "Whatever its parameters, the network cannot output a large negative number.",
    "used": "Whatever its parameters, the network ignores part of its input.",
}


def compare_networks(student: Subject, reference: Subject, rng: Generator) -> None:
    small, large = int(rng.integers(3, 13)), int(rng.integers(13, 63))
    for case in [(3, 4, 96), (1, 1, 0), (large, small, 0), (small, small, 0)]:
        actual, expected = student(*case), reference(*case)
        for fact, value in expected.items():
            assert actual[fact] == value, COMPLAINTS[fact].format(actual[fact], value)


@question("dqn_network", probe=trying_q_network)
def test_dqn_network(student: Subject, reference: Subject, rng: Generator) -> None:
    """the network has the right inputs and outputs, and can express any Q-value"""
    compare_networks(student, reference, rng)


@question("ddpg_critic", probe=trying_critic)
def test_ddpg_critic(student: Subject, reference: Subject, rng: Generator) -> None:
    """the critic has the right inputs and outputs, and can express any Q-value"""
    compare_networks(student, reference, rng)


test_dqn_sizes_answer = number("dqn_sizes_answer", atol=1e-6)
test_ddpg_sizes_answer = number("ddpg_sizes_answer", atol=1e-6)


def network(rng: Generator, *widths: int, offset: float = 0) -> Layers:
    """Layers of these widths, with `offset` added to every output."""
    layers = [[reals(rng, m, n, high=1.2), reals(rng, m, high=1)] for n, m in pairwise(widths)]
    layers[-1][1] += offset
    return layers


def transitions(rng: Generator) -> Cases:
    """A batch and gamma, then the networks' widths and offset. An x marks the end of an episode."""
    for pattern, state_dim, hidden, actions, offset, gamma in [
        (".", 1, [], 1, 0, 0.5),
        ("x", 1, [], 2, 0, 0.5),
        ("..", 1, [], 2, 0, 0.9),
        ("x.", 2, [], 2, 0, 1.0),
        (".x.", 2, [], 1, 0, fraction(rng)),
        (".", 2, [], 3, 0, fraction(rng)),
        ("..x", 3, [], 3, -15, 0.9),
        ("xx", 2, [], 3, 0, 0.9),
        ("..", 1, [], 2, 0, 0.0),
        (".x..", 3, [3], 2, 15, fraction(rng)),
        ("..x...x..", 4, [], 5, 0, 0.99),
    ]:
        rewards, next_states = reals(rng, len(pattern)), reals(rng, len(pattern), state_dim)
        rewards[3::2] = 0
        yield (rewards, next_states, flags(pattern)), gamma, state_dim, hidden, actions, offset


def actor_and_critic(
    rng: Generator, state_dim: int, hidden: list[int], action_dim: int, offset: float
) -> tuple[Layers, Layers]:
    actor = network(rng, state_dim, *hidden, action_dim)
    return actor, network(rng, state_dim + action_dim, *hidden, 1, offset=offset)


def dqn_cases(rng: Generator) -> Cases:
    for batch, gamma, state_dim, hidden, actions, offset in transitions(rng):
        yield *batch, network(rng, state_dim, *hidden, actions, offset=offset), gamma


def ddpg_cases(rng: Generator) -> Cases:
    for batch, gamma, *sizes in transitions(rng):
        yield *batch, *actor_and_critic(rng, *sizes), gamma


def is_random(seen: dict[str, Any]) -> bool:
    value = as_array(seen["value"], what="the target")
    return "second value" in seen and differ(seen["second value"], value)


def compare_values(actual: dict[str, Any], expected: dict[str, Any]) -> None:
    random = is_random(actual)
    assert random == is_random(expected), "The same arguments gave two different targets."
    if not random:
        assert_close(actual["value"], expected["value"], what="the target")


def compare_constants(actual: dict[str, Any], expected: dict[str, Any]) -> None:
    compare_values(actual, expected)
    assert actual["requires_grad"] == expected["requires_grad"], "The target carries a gradient."


@question("dqn_target", probe=dqn_batch)
def test_dqn_target_value(student: Subject, reference: Subject, rng: Generator) -> None:
    """each transition gets the right target"""
    for case in dqn_cases(rng):
        compare_values(student(*case), reference(*case))


@question("dqn_target", probe=dqn_batch, weight=0.5)
def test_dqn_target_constant(student: Subject, reference: Subject, rng: Generator) -> None:
    """the target is right and carries no gradient"""
    for case in islice(dqn_cases(rng), 4):
        compare_constants(student(*case), reference(*case))


@question("ddpg_target", probe=ddpg_batch, weight=2)
def test_ddpg_target_value(student: Subject, reference: Subject, rng: Generator) -> None:
    """each transition gets the right target"""
    for case in ddpg_cases(rng):
        compare_values(student(*case), reference(*case))


@question("ddpg_target", probe=ddpg_batch)
def test_ddpg_target_constant(student: Subject, reference: Subject, rng: Generator) -> None:
    """the target is right and carries no gradient"""
    for case in islice(ddpg_cases(rng), 4):
        compare_constants(student(*case), reference(*case))


def state_batches(rng: Generator) -> Cases:
    for size, state_dim, hidden, action_dim, offset in [
        (1, 1, [], 1, 0),
        (2, 1, [], 1, 0),
        (2, 2, [], 2, 15),
        (1, 1, [], 3, -15),
        (3, 2, [3], 1, 0),
        (6, 3, [4], 2, 0),
    ]:
        yield (
            reals(rng, size, state_dim),
            *actor_and_critic(rng, state_dim, hidden, action_dim, offset),
        )


@question("actor_loss", probe=loss_with_actor_gradient)
def test_actor_loss_value(student: Subject, reference: Subject, rng: Generator) -> None:
    """the loss has the right value"""
    for case in state_batches(rng):
        assert_close(student(*case)["value"], reference(*case)["value"], what="the loss")


@question("actor_loss", probe=loss_with_actor_gradient)
def test_actor_loss_gradient(student: Subject, reference: Subject, rng: Generator) -> None:
    """the loss sends the right gradient to the actor"""
    for case in state_batches(rng):
        assert_close(student(*case), reference(*case))


@question("soft_update", probe=watching_networks)
def test_soft_update(student: Subject, reference: Subject, rng: Generator) -> None:
    """every parameter of the target network moves, and none of the online network"""
    for widths, tau in [
        ((1, 1), 0.1),
        ((1, 1), 1.0),
        ((2, 1), 0.0),
        ((2, 2), 0.5),
        ((2, 3), 0.005),
        ((2, 2, 2), fraction(rng)),
        ((3, 4, 2, 1), fraction(rng)),
    ]:
        case = network(rng, *widths), network(rng, *widths, offset=3), tau
        actual, expected = student(*case), reference(*case)
        assert_close(actual["parameters"], expected["parameters"])
        assert actual["shared"] == expected["shared"], "The two networks now share memory."


test_stored_action_choice = choice("stored_action_choice", options="ABCDE")


def noiseless(rng: Generator) -> Cases:
    """With next to no noise. The proposals fall below, inside and above their bounds."""
    for size, dimensions in [(1, 1), (3, 1), (1, 3), (2, 2), (3, 3), (4, 2), (6, 5)]:
        low = reals(rng, dimensions)
        high = (low + 1 + positives(rng, dimensions)).round(1)
        places = np.resize([0.5, 1.5, -0.5, 0.2, 0.9], (size, dimensions))
        yield (low + places * (high - low)).round(1), 1e-14, low, high, 1, new_seed(rng)


def noisy(rng: Generator) -> Cases:
    """The shape of the noise, then its clipping, then its independence."""
    yield 5 + positives(rng, 1, 1), 2.0, np.array([-50.0]), np.array([40.0]), 16_000
    low, high = np.array([0.0, -3.0, 1.0]), np.array([0.5, -1.0, 9.0])
    yield np.array([[0.2, -1.0, 0.8]]), float(rng.choice([0.2, 0.3, 0.4])), low, high, 1500
    yield reals(rng, 2, 2) * [1, 0], 0.05, np.full(2, -4.0), np.full(2, 5.0), 1500


@question("explore", probe=with_generator)
def test_explore(student: Subject, reference: Subject, rng: Generator) -> None:
    """every entry gets Gaussian noise of its own, and stays within its bounds"""
    for exact in noiseless(rng):
        assert_close(student(*exact), reference(*exact))
    for *case, copies in noisy(rng):
        expected = reference(*case, copies, new_seed(rng))
        actual = as_array(student(*case, copies, new_seed(rng)), expected.shape)
        actual, expected = actual.reshape(copies, -1), expected.reshape(copies, -1)
        alike = (actual == actual[0]).all()
        assert alike == (expected == expected[0]).all(), "All copies of an action came out alike."
        if not alike:
            assert_same_distribution(actual, expected, "the results (one row per copy)")
    assert_fresh_draws(student, reference, (*case, 10), rng)


test_noisy_target_choice = choice("noisy_target_choice", options="ABCDE")

"""The pieces that experiments and training loops are built from."""

import copy
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from grader.simulation import Functions, at_least, at_most, near
from grader.simulation.functions import Returned
from grader.simulation.learning import Adam, Perceptron
from reference.deep_rl import a2c as a2c_solutions
from reference.deep_rl import ddpg as ddpg_solutions
from reference.deep_rl import ppo as ppo_solutions
from reference.deep_rl.simulations.training import a2c, ddpg, dqn, ppo
from reference.deep_rl.simulations.training._off_policy import Buffer
from reference.deep_rl.simulations.training._on_policy import to_batch
from reference.deep_rl.simulations.training._playing import Actors, Step

SOLUTIONS = vars(a2c_solutions) | vars(ppo_solutions) | vars(ddpg_solutions)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def solutions(*names):
    return Functions(SimpleNamespace(**{name: SOLUTIONS[name] for name in names}))


@pytest.mark.parametrize("junk", [np.nan, np.inf, -np.inf])
def test_no_claim_holds_on_junk(junk):
    claims = at_most("", [0, junk], 1), at_least("", [2, junk], 1), near("", [0, junk], 0, 1)
    assert not any(claim.holds for claim in claims)


@pytest.mark.parametrize("value", [[1, 2], (1.0, 2.0), np.float32([1, 2]), torch.tensor([1, 2])])
def test_any_form_of_numbers_is_read(value):
    assert Returned("g", value).array(2).tolist() == [1, 2]


@pytest.mark.parametrize("value", [None, "12", [[1], [1, 2]], object(), [1, 2, 3], [0, 2]])
def test_an_unusable_result_names_its_function(value):
    with pytest.raises(AssertionError, match="`g` returned"):
        Returned("g", value).indices(2, 2)


def test_a_function_may_change_its_arguments():
    def spoil(*arguments):
        for argument in arguments:
            argument[0] = 9

    arguments = np.zeros(1), torch.zeros(1), [0]
    Functions(SimpleNamespace(spoil=spoil)).spoil(*arguments)
    assert [argument[0] for argument in arguments] == [0, 0, 0]


def test_adam_is_torchs(rng):
    ours, x = Perceptron([3, 5, 2], "tanh", rng), rng.normal(size=(7, 3))
    theirs = copy.deepcopy(ours)
    adam, torchs = Adam(ours.parameters(), max_norm=0.5), torch.optim.Adam(theirs.parameters(), 0.1)
    for _ in range(10):
        adam.descend(ours(torch.tensor(x)).square().sum(), 0.1)
        torchs.zero_grad()
        theirs(torch.tensor(x)).square().sum().backward()
        torch.nn.utils.clip_grad_norm_(theirs.parameters(), 0.5)
        torchs.step()
    np.testing.assert_allclose(ours.predict(x), theirs(torch.tensor(x)).detach(), atol=1e-4)


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_the_gradient_by_hand_is_autograds(activation, rng):
    network = Perceptron([3, 5, 4, 2], activation, rng)
    x, y = rng.normal(size=(7, 3)), rng.normal(size=(7, 2))
    torch.nn.functional.mse_loss(network(torch.tensor(x)), torch.tensor(y)).backward()
    expected = torch.cat([parameter.grad.flatten() for parameter in network.parameters()])
    np.testing.assert_allclose(network.squared_error_gradient(x, y), expected, atol=1e-6)


@pytest.mark.parametrize(("lam", "first"), [(1, [4, 1.5]), (0.5, [5, 3.75])])
def test_value_follows_a_time_limit_but_not_a_real_end(lam, first):
    """Two actors earn 1 a step where every state is worth 10. Each one's episode ends at step 1."""
    states, flag = np.zeros((3, 2, 4)), np.array([[0, 0], [0, 1], [0, 0]], dtype=bool)
    steps = Step(states, np.zeros((3, 2), int), np.ones((3, 2)), states, flag, flag[:, ::-1])
    agent = SimpleNamespace(value=lambda states: np.full(states.shape[:-1], 10.0))
    returns = to_batch(solutions("n_step_returns"), steps, agent, 0.5, lam).returns.reshape(3, 2)
    assert returns[1:].tolist() == [[6, 1], [6, 6]]
    assert returns[0].tolist() == first


def test_the_buffer_keeps_the_state_before_the_reset_and_no_time_limit(rng):
    actors, buffer = Actors("Pendulum-v1", 1, rng), Buffer(1)
    last = [actors.step(np.zeros((1, 1))) for _ in range(200)][-1]
    buffer.add(last)
    states, _, _, next_states, terminated = buffer.sample(1, rng)
    assert last.truncated[0] and not terminated[0]
    assert (next_states - states).abs().max() < 1
    assert not np.allclose(next_states.numpy(), actors.states)


@pytest.mark.parametrize(("module", "steps"), [(a2c, 15_000), (ppo, 4000), (dqn, 5000)])
def test_a_short_run_learns_from_just_the_functions_it_names(module, steps, rng):
    actors, _ = module.train(solutions(*module.NEEDS), rng, module.Settings(steps=steps))
    assert np.mean([total for _, _, total in actors.episodes[-10:]]) > 40  # at random: 22


def test_a_short_run_of_ddpg_changes_its_policy():
    def action(steps):
        settings = ddpg.Settings(steps=steps, warm_up=100)
        _, policy = ddpg.train(solutions(*ddpg.NEEDS), np.random.default_rng(0), settings)
        return policy(np.ones((1, 3))).item()

    assert 0.01 < abs(action(150) - action(100)) < 2 * ddpg.TORQUE

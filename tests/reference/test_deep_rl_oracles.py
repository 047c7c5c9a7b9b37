"""The deep_rl solutions, against sources that share no code with them."""

import copy
import itertools

import numpy as np
import pytest
import torch
from gymnasium import spaces
from numpy.testing import assert_allclose
from scipy import stats
from stable_baselines3 import A2C, DDPG, DQN, PPO
from stable_baselines3.common.buffers import RolloutBuffer
from stable_baselines3.common.utils import polyak_update

from reference.deep_rl import a2c, ddpg, ppo
from reference.deep_rl import importance_sampling as sampling
from reference.deep_rl import q_learning as ql


@pytest.fixture
def rng():
    torch.manual_seed(0)
    return np.random.default_rng(0)


@pytest.fixture
def mdp(rng):
    """P, R, a target policy and a behaviour policy, for three states and two actions."""
    target, behaviour = rng.dirichlet([1, 1], (2, 3))
    return rng.dirichlet([1, 1, 1], (3, 2)), rng.normal(size=(3, 2)), target, behaviour


def every_episode(P, policy, start, horizon):
    """The states, actions and probability of each possible episode."""
    steps = np.array(list(itertools.product(np.ndindex(P.shape[1:]), repeat=horizon)))
    actions, reached = steps[..., 0], steps[..., 1]
    states = np.hstack([np.full((len(steps), 1), start), reached])
    left = states[:, :-1]
    return states, actions, np.prod(policy[left, actions] * P[left, actions, reached], axis=1)


def one_batch(algorithm, environment, **settings):
    """An on-policy model after one update too small to change it, and the batch that it used."""
    sizes = {"n_steps": 32, "normalize_advantage": False, "learning_rate": 0.0}
    model = algorithm("MlpPolicy", environment, seed=0, device="cpu", **sizes, **settings).learn(32)
    return model, next(model.rollout_buffer.get())


def logged(model, name):
    return model.logger.name_to_value[f"train/{name}"]


def test_phases_of_equal_episodes_are_a_remainder():
    assert_allclose(a2c.episode_phase(np.full(4, 5), 18), np.arange(18) % 5)


def test_averaging_shrinks_the_variance_but_not_the_autocorrelation(rng):
    updates = np.zeros((16, 20_000))
    for t in range(1, updates.shape[1]):
        updates[:, t] = 0.8 * updates[:, t - 1] + rng.normal(size=16)
    average = a2c.average_updates(updates)
    assert average.var() == pytest.approx(updates.var() / 16, rel=0.1)
    for series, lag in itertools.product([updates[0], average], [0, 1, 3]):
        assert a2c.autocorrelation(series, lag) == pytest.approx(0.8**lag, abs=0.03)


def test_returns_match_stable_baselines(rng):
    rewards, terminated = rng.normal(size=(20, 3)), rng.random((20, 3)) < 0.25
    terminated[-1] = [True, False, False]
    bootstrap = rng.normal(size=3)
    buffer = RolloutBuffer(20, spaces.Discrete(1), spaces.Discrete(1), "cpu", 1, 0.9, n_envs=3)
    buffer.rewards[:], buffer.values[:] = rewards, rng.normal(size=(20, 3))
    buffer.episode_starts[1:] = terminated[:-1]
    buffer.compute_returns_and_advantage(torch.tensor(bootstrap), terminated[-1])
    returns = a2c.n_step_returns(rewards, terminated, bootstrap, 0.9)
    assert_allclose(returns, buffer.returns, atol=1e-5)


def test_a2c_loss_and_its_gradient_match_stable_baselines():
    model, batch = one_batch(A2C, "CartPole-v1", vf_coef=0.7, ent_coef=0.2, max_grad_norm=np.inf)
    parameters = list(model.policy.parameters())
    values, log_probs, entropies = model.policy.evaluate_actions(
        batch.observations, batch.actions.flatten()
    )
    loss = a2c.a2c_loss(log_probs, values.flatten(), batch.returns, entropies, 0.7, 0.2)
    terms = [logged(model, f"{term}_loss") for term in ("policy", "value", "entropy")]
    assert loss.item() == pytest.approx(np.dot(terms, [1, 0.7, 0.2]), rel=1e-5)
    for gradient, parameter in zip(torch.autograd.grad(loss, parameters), parameters, strict=True):
        assert_allclose(gradient, parameter.grad, atol=1e-4)


@pytest.mark.parametrize("weighting", [sampling.trajectory_weights, sampling.per_decision_weights])
def test_enumerating_episodes_shows_each_weighting_unbiased(mdp, weighting):
    P, R, target, behaviour = mdp
    target[1] = [0, 1]
    for start in range(3):
        states, actions, chances = every_episode(P, behaviour, start, 3)
        taken = states[:, :-1], actions
        weights = weighting(target[taken], behaviour[taken])
        scaled_rewards = len(chances) * chances[:, None] * R[taken]  # turns a mean into E_b
        estimate = sampling.estimate_value(scaled_rewards, weights, 0.9)
        true_value = every_episode(P, target, start, 3)[2] @ R[taken] @ [1, 0.9, 0.81]
        assert estimate == pytest.approx(true_value)
        assert sampling.exact_value(P, R, target, 0.9, 3)[start] == pytest.approx(true_value)


def test_per_decision_weights_can_have_the_higher_variance():
    target, behaviour = np.array([[1, 0.9], [1, 0.1]]), np.array([[1, 0.5], [1, 0.5]])
    cancelling = np.array([[1.0, -1.0]])
    spread = [
        np.var([sampling.estimate_value(cancelling, row[None], 1) for row in f(target, behaviour)])
        for f in (sampling.trajectory_weights, sampling.per_decision_weights)
    ]
    assert spread == pytest.approx([0, 0.64])


def test_sampled_episodes_have_the_enumerated_frequencies(mdp, rng):
    P, R, policy, _ = mdp
    states, actions, rewards = sampling.sample_episodes(P, R, policy, 1, 2, 50_000, rng)
    *episodes, chances = every_episode(P, policy, 1, 2)
    sampled = np.hstack([states, actions])
    counts = [(sampled == episode).all(axis=1).sum() for episode in np.hstack(episodes)]
    assert stats.chisquare(counts, 50_000 * chances).pvalue > 1e-3
    assert rewards.sum(axis=1).mean() == pytest.approx(
        sampling.exact_value(P, R, policy, 1, 2)[1], abs=0.03
    )


FROM_S1 = [(0, 0, 0.0, 1, False), (0, 1, 1.0, 0, True)]
FROM_S2 = [(1, 0, 1.0, 0, True), (1, 1, 2.0, 0, True)]
FEATURES = np.array([[1.0, 1.0, 0.0], [0.0, 1.0, 1.0]])


def converge(w, steps, features=FEATURES):
    transitions = [(features[s], a, r, features[s2], done) for s, a, r, s2, done in steps]
    return ql.replay(w, transitions, 0.3, 1.0, 200)


def test_the_tabular_answers_are_what_learning_reaches():
    q = np.zeros((2, 2))
    for steps, answer in [(FROM_S2, ql.q_after_s2_answer), (FROM_S1, ql.q_after_s1_answer)]:
        for step in steps * 100:
            q = ql.tabular_update(q, *step, 0.3, 1.0)
        assert_allclose(q, answer)
    assert_allclose(ql.greedy_policy(np.array(ql.q_after_s2_answer)), [[0.5, 0.5], [0, 1]])
    assert_allclose(ql.greedy_policy(q), [[1, 0], [0, 1]])


def test_the_linear_answers_are_what_learning_reaches():
    w = converge(np.zeros((2, 3)), FROM_S2)
    assert_allclose(w, ql.w_after_s2_answer)
    assert_allclose(w @ FEATURES[0], ql.q_s1_answer)
    assert_allclose(converge(w, FROM_S1) @ FEATURES[1], [1.75, 2])  # stage 2 spoils Q(s2, a1)


def test_joint_replay_reaches_exact_weights_that_depend_on_the_start():
    optimal = np.array(ql.q_after_s1_answer)
    from_zero = converge(np.zeros((2, 3)), FROM_S1 + FROM_S2)
    from_one = converge(np.ones((2, 3)), FROM_S1 + FROM_S2)
    assert_allclose(from_zero, [[1, 1, 0], [0, 1, 1]], atol=1e-9)
    assert_allclose(ql.exact_weights(FEATURES, optimal), from_zero, atol=1e-9)
    assert_allclose(FEATURES @ from_one.T, optimal)
    assert not np.allclose(from_one, from_zero)


def test_tabular_learning_is_a_special_case_of_linear_learning(rng):
    q, features = rng.normal(size=(4, 3)), ql.tabular_features(4)
    w = ql.exact_weights(features, q)
    for s, a, s2, ends in rng.integers([4, 3, 4, 3], size=(50, 4)):
        r = rng.normal()
        q = ql.tabular_update(q, s, a, r, s2, ends == 0, 0.4, 0.9)
        w = ql.linear_update(w, features[s], a, r, features[s2], ends == 0, 0.4, 0.9)
        assert_allclose(features @ w.T, q)


def test_the_linear_update_is_autograd_descent_on_the_dqn_target(rng):
    network = torch.nn.Linear(4, 3, bias=False).double()
    w, (x, x_next) = network.weight.detach().numpy().copy(), rng.normal(size=(2, 4))
    batch = torch.tensor([0.5]), torch.tensor(x_next[None]), torch.tensor([False])
    error = ddpg.dqn_target(*batch, network, 0.9) - network(torch.tensor(x))[1]
    (error**2 / 2).backward()
    expected = w - 0.1 * network.weight.grad.numpy()
    assert_allclose(ql.linear_update(w, x, 1, 0.5, x_next, False, 0.1, 0.9), expected)


def test_the_surrogate_gain_is_the_performance_difference(mdp):
    """With the new policy's own state distribution, the gain is exactly V_new - V_old."""
    P, R, new, old = mdp
    old_values, new_values = (sampling.exact_value(P, R, pi, 0.8, 150) for pi in (old, new))
    advantages = R + 0.8 * P @ old_values - old_values[:, None]
    chain = np.einsum("sa,san->sn", new, P)
    visits = np.array([np.linalg.matrix_power(chain, t)[0] for t in range(150)])
    gain = ppo.surrogate_gain(visits, old, new, advantages, 0.8)
    assert gain == pytest.approx(new_values[0] - old_values[0])


def test_ppo_loss_and_its_gradient_match_stable_baselines(rng):
    settings = {"batch_size": 32, "n_epochs": 1, "vf_coef": 0, "max_grad_norm": np.inf}
    model, _ = one_batch(PPO, "CartPole-v1", clip_range=0.3, **settings)
    buffer = model.rollout_buffer
    buffer.log_probs += rng.normal(0, 0.5, (32, 1))  # so that ratios fall on all sides
    buffer.advantages -= buffer.advantages.mean()
    model.train()
    batch = next(buffer.get())
    _, log_probs, _ = model.policy.evaluate_actions(batch.observations, batch.actions.flatten())
    loss = ppo.ppo_loss(log_probs, batch.old_log_prob, batch.advantages, torch.arange(32), 1, 0.3)
    assert 0.2 < logged(model, "clip_fraction") < 0.8
    assert loss.item() == pytest.approx(logged(model, "policy_gradient_loss"), abs=1e-5)
    weight = model.policy.action_net.weight
    assert_allclose(torch.autograd.grad(loss, weight)[0], weight.grad, atol=1e-5)


def test_ppo_starts_as_the_discounted_policy_gradient(rng):
    log_probs = torch.tensor(rng.normal(size=6), requires_grad=True)
    advantages, timesteps = rng.normal(size=6), np.array([3, 0, 1, 1, 7, 2])
    tensors = torch.tensor(advantages), torch.tensor(timesteps)
    ppo.ppo_loss(log_probs, log_probs, *tensors, 0.9, 0.2).backward()
    assert_allclose(log_probs.grad, -(0.9**timesteps) * advantages / 6)


def frozen_on_one_batch(algorithm, environment):
    """An off-policy model whose online and target networks differ, after a step of size 0."""
    model = algorithm("MlpPolicy", environment, 0.0, 40, 100, tau=0, gamma=0.9, seed=0).learn(40)
    for parameter in model.policy.parameters():
        parameter.data += 0.05 * torch.randn_like(parameter)
    model.replay_buffer.dones[::3] = 1
    batch = model.replay_buffer.sample(16)
    model.replay_buffer.sample = lambda *_, **__: batch
    model.train(1, 16)
    return model, batch, (batch.rewards[:, 0], batch.next_observations, batch.dones[:, 0].bool())


def test_the_dqn_target_matches_stable_baselines():
    model, batch, steps = frozen_on_one_batch(DQN, "CartPole-v1")
    predictions = model.q_net(batch.observations).gather(1, batch.actions)[:, 0]
    targets = ddpg.dqn_target(*steps, model.q_net_target, 0.9)
    loss = torch.nn.functional.smooth_l1_loss(predictions, targets)
    assert loss.item() == pytest.approx(logged(model, "loss"))


def test_the_ddpg_losses_match_stable_baselines():
    model, batch, steps = frozen_on_one_batch(DDPG, "Pendulum-v1")
    critic, target_critic = model.critic.q_networks[0], model.critic_target.q_networks[0]
    predictions = model.critic(batch.observations, batch.actions)[0][:, 0]
    targets = ddpg.ddpg_target(*steps, model.actor_target, target_critic, 0.9)
    critic_loss = torch.nn.functional.mse_loss(predictions, targets)
    assert critic_loss.item() == pytest.approx(logged(model, "critic_loss"))
    actor_loss = ddpg.actor_loss(batch.observations, model.actor, critic)
    assert actor_loss.item() == pytest.approx(logged(model, "actor_loss"))


def test_the_soft_update_matches_stable_baselines(rng):
    ours, online = ddpg.ddpg_critic(3, 2), ddpg.ddpg_critic(3, 2)
    theirs = copy.deepcopy(ours)
    ddpg.soft_update(ours, online, 0.3)
    polyak_update(online.parameters(), theirs.parameters(), 0.3)
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())


def test_the_networks_have_the_sizes_of_the_answers():
    for build, (inputs, outputs) in [
        (ddpg.dqn_network, ddpg.dqn_sizes_answer),
        (ddpg.ddpg_critic, ddpg.ddpg_sizes_answer),
    ]:
        assert build(100, 10)(torch.zeros(5, inputs)).shape == (5, outputs)


def test_exploration_is_a_censored_gaussian(rng):
    low, high = np.array([0.0, -9.0]), np.array([1.5, 9.0])
    played = ddpg.explore(np.ones((20_000, 2)), 0.5, low, high, rng)
    assert stats.kstest(played[:, 1], stats.norm(1, 0.5).cdf).pvalue > 1e-3
    at_bounds = [np.mean(played[:, 0] == bound) for bound in (0, 1.5)]
    assert at_bounds == pytest.approx(stats.norm.cdf([-2, -1]), abs=0.01)

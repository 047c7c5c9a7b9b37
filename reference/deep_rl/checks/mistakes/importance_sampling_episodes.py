from typing import Any

import numpy as np
from numpy import ndarray
from numpy.random import Generator

from grader.judging import mistake

from ...importance_sampling import (
    sample_episodes,
)


@mistake("sample_episodes")
def fixed_seed(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every call plays the same episodes. Where should the randomness come from?"""
    return sample_episodes(P, R, policy, start, horizon, n, np.random.default_rng(0))


@mistake("sample_episodes")
def copies_one_episode(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """All n episodes are the same. Does each get draws of its own?"""
    episode = sample_episodes(P, R, policy, start, horizon, 1, rng)
    return [np.repeat(part, n, axis=0) for part in episode]


@mistake("sample_episodes")
def greedy_actions(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The likeliest action is always taken. How often should the others be?"""
    return sample_episodes(P, R, np.eye(R.shape[1])[policy.argmax(axis=1)], start, horizon, n, rng)


@mistake("sample_episodes")
def likeliest_next_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The likeliest next state always follows. How often should the others?"""
    return sample_episodes(np.eye(len(P))[P.argmax(axis=2)], R, policy, start, horizon, n, rng)


@mistake("sample_episodes")
def starts_in_state_zero(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every episode begins in state 0. Where does `start` come in?"""
    return sample_episodes(P, R, policy, 0, horizon, n, rng)


@mistake("sample_episodes")
def continues_previous_episode(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """An episode begins where the last one ended. When should the state be reset?"""
    states, actions, rewards = sample_episodes(P, R, policy, start, horizon * n, 1, rng)
    steps = horizon * np.arange(n)[:, None] + np.arange(horizon + 1)
    return states[0, steps], actions.reshape(n, horizon), rewards.reshape(n, horizon)


@mistake("sample_episodes")
def reward_of_next_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The reward is looked up in the state reached. In which state was the action taken?"""
    states, actions, _ = sample_episodes(P, R, policy, start, horizon, n, rng)
    return states, actions, R[states[:, 1:], actions]


@mistake("sample_episodes")
def reward_of_start_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every reward is looked up in the start state. In which state was the action taken?"""
    states, actions, _ = sample_episodes(P, R, policy, start, horizon, n, rng)
    return states, actions, R[start, actions]


@mistake("sample_episodes")
def expected_reward(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The reward follows the policy as a whole, not the action recorded. Which action was really
    taken?
    """
    states, actions, _ = sample_episodes(P, R, policy, start, horizon, n, rng)
    return states, actions, np.sum(policy * R, axis=1)[states[:, :-1]]


@mistake("sample_episodes")
def omits_final_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The last state is missing. How many states do T steps visit?"""
    states, actions, rewards = sample_episodes(P, R, policy, start, horizon, n, rng)
    return states[:, :-1], actions, rewards


@mistake("sample_episodes")
def omits_start_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The start state is missing. How many states do T steps visit?"""
    states, actions, rewards = sample_episodes(P, R, policy, start, horizon, n, rng)
    return states[:, 1:], actions, rewards


@mistake("sample_episodes")
def integer_rewards(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The rewards are cut to whole numbers. What is the dtype of the array you fill?"""
    return sample_episodes(P, R.astype(int), policy, start, horizon, n, rng)


@mistake("sample_episodes")
def policy_of_start_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every action is drawn as if in the start state. Which row of the policy applies at step t?"""
    return sample_episodes(P, R, np.tile(policy[start], (len(P), 1)), start, horizon, n, rng)


@mistake("sample_episodes")
def transitions_of_start_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every move is made as if from the start state. Which state is the agent in at step t?"""
    return sample_episodes(np.tile(P[start], (len(P), 1, 1)), R, policy, start, horizon, n, rng)


@mistake("sample_episodes")
def never_leaves_start(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every step is played from the start state. Does the next state become the current one?"""
    steps = sample_episodes(P, R, policy, start, 1, n * horizon, rng)
    reached, actions, rewards = (part[:, -1].reshape(n, horizon) for part in steps)
    return np.hstack([np.full((n, 1), start), reached]), actions, rewards


@mistake("sample_episodes")
def next_state_ignores_action(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The next state does not depend on the action recorded. Which row of P applies once the action
    is drawn?
    """
    chain = np.einsum("sa,san->sn", policy, P)[:, None]
    return sample_episodes(np.broadcast_to(chain, P.shape), R, policy, start, horizon, n, rng)


@mistake("sample_episodes")
def one_draw_for_action_and_state(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """One random number picks both the action and the next state. Given the action, is the next
    state still random in the right way?
    """
    states, actions = np.full((n, horizon + 1), start), np.empty((n, horizon), dtype=int)
    for t in range(horizon):
        u = rng.random((n, 1))
        actions[:, t] = np.argmax(u < policy[states[:, t]].cumsum(axis=1), axis=1)
        states[:, t + 1] = np.argmax(u < P[states[:, t], actions[:, t]].cumsum(axis=1), axis=1)
    return states, actions, R[states[:, :-1], actions]


@mistake("sample_episodes")
def same_draws_every_step(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """An episode uses the same random numbers at every step. Should an early choice predict a later
    one?
    """
    states, actions = np.full((n, horizon + 1), start), np.empty((n, horizon), dtype=int)
    u, v = rng.random((2, n, 1))
    for t in range(horizon):
        actions[:, t] = np.argmax(u < policy[states[:, t]].cumsum(axis=1), axis=1)
        states[:, t + 1] = np.argmax(v < P[states[:, t], actions[:, t]].cumsum(axis=1), axis=1)
    return states, actions, R[states[:, :-1], actions]


@mistake("sample_episodes")
def uniform_actions(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """All actions are equally likely. Where does `policy` come in?"""
    return sample_episodes(P, R, np.full(R.shape, 1 / R.shape[1]), start, horizon, n, rng)


@mistake("sample_episodes")
def uniform_next_states(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """All next states are equally likely. Where does P come in?"""
    return sample_episodes(np.full(P.shape, 1 / len(P)), R, policy, start, horizon, n, rng)


@mistake("sample_episodes")
def reseeds_every_episode(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """All episodes are the same, in every call. What does setting a seed inside the loop do?"""
    episode = sample_episodes(P, R, policy, start, horizon, 1, np.random.default_rng(0))
    return [np.repeat(part, n, axis=0) for part in episode]


@mistake("sample_episodes")
def softmax_of_policy(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """The policy's entries are treated as scores for a softmax. Are they not
    probabilities already?
    """
    scores = np.exp(policy)
    return sample_episodes(P, R, scores / scores.sum(axis=1, keepdims=True), start, horizon, n, rng)


@mistake("sample_episodes")
def transitions_of_first_action(
    P: ndarray, R: ndarray, policy: ndarray, start: int, horizon: int, n: int, rng: Generator
) -> Any:
    """Every move is made as if action 0 had been taken. Which row of P applies once the action is
    drawn?
    """
    return sample_episodes(np.broadcast_to(P[:, :1], P.shape), R, policy, start, horizon, n, rng)

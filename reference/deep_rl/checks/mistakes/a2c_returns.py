from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...a2c import n_step_returns


@mistake("n_step_returns")
def ignores_termination(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """Reward leaks from one episode into the one before. What should a terminal step switch off?"""
    return n_step_returns(rewards, np.zeros_like(terminated), bootstrap, gamma)


@mistake("n_step_returns")
def ignores_bootstrap(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The return stops where the rollout does. What stands in for the rewards of an unfinished
    episode?
    """
    return n_step_returns(rewards, terminated, np.zeros_like(bootstrap), gamma)


@mistake("n_step_returns")
def inverts_flags(rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float) -> Any:
    """The future counts only where the episode has ended. What does a true flag mean?"""
    return n_step_returns(rewards, ~terminated, bootstrap, gamma)


@mistake("n_step_returns")
def reads_next_flag(rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float) -> Any:
    """The cut comes one step too soon, so a terminal step is joined to the next episode. Which flag
    says whether anything follows step t, and when do you apply it?
    """
    shifted = np.vstack([terminated[1:], np.zeros_like(terminated[:1])])
    return n_step_returns(rewards, shifted, bootstrap, gamma)


@mistake("n_step_returns")
def reads_next_flag_until_last(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """Except at the last step, step t is cut off by the flag of step t + 1. Does a flag mark the
    end of an episode or its start?
    """
    return n_step_returns(rewards, np.vstack([terminated[1:], terminated[-1:]]), bootstrap, gamma)


@mistake("n_step_returns")
def reads_previous_flag(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """Step t is cut off by the flag of step t − 1. Which flag says whether anything
    follows step t?
    """
    shifted = np.vstack([np.zeros_like(terminated[:1]), terminated[:-1]])
    return n_step_returns(rewards, shifted, bootstrap, gamma)


@mistake("n_step_returns")
def reads_previous_flag_wrapping(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """Step t is cut off by the flag of step t − 1, and step 0 by the last flag. Which flag says
    whether anything follows step t?
    """
    return n_step_returns(rewards, np.roll(terminated, 1, axis=0), bootstrap, gamma)


@mistake("n_step_returns")
def masks_final_reward(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The reward of a terminal step is dropped with the future. Was that reward received?"""
    return n_step_returns(rewards * ~terminated, terminated, bootstrap, gamma)


@mistake("n_step_returns")
def masks_bootstrap_only(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """Only the last step's flag is used. What if an episode ends in the middle of the rollout?"""
    last_only = np.vstack([np.zeros_like(terminated[:-1]), terminated[-1:]])
    return n_step_returns(rewards, last_only, bootstrap, gamma)


@mistake("n_step_returns")
def never_masks_bootstrap(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The critic's estimate is added even if the last step ended the episode. Whose value is it
    then?
    """
    all_but_last = np.vstack([terminated[:-1], np.zeros_like(terminated[:1])])
    return n_step_returns(rewards, all_but_last, bootstrap, gamma)


@mistake("n_step_returns")
def undiscounted_bootstrap(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The critic's estimate is discounted once too few. How many steps after step T − 1 does G_T
    begin?
    """
    last = rewards[-1] + ~terminated[-1] * bootstrap
    return np.vstack([n_step_returns(rewards[:-1], terminated[:-1], last, gamma), last])


@mistake("n_step_returns")
def bootstrap_discounted_twice(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The critic's estimate is discounted once too often. What is G_T before the
    recursion starts?
    """
    return n_step_returns(rewards, terminated, gamma * bootstrap, gamma)


@mistake("n_step_returns")
def bootstrap_discounted_once(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The critic's estimate gets one factor of γ, however far away it is. How far is it from step
    0?
    """
    reaches_end = n_step_returns(np.zeros_like(rewards), terminated, bootstrap, 1.0)
    return n_step_returns(rewards, terminated, 0 * bootstrap, gamma) + gamma * reaches_end


@mistake("n_step_returns")
def bootstrap_crosses_episodes(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The critic's estimate reaches steps of episodes that have already ended. Which episode does
    it belong to?
    """
    unmasked = n_step_returns(0 * rewards, np.zeros_like(terminated), bootstrap, gamma)
    return n_step_returns(rewards, terminated, 0 * bootstrap, gamma) + unmasked


@mistake("n_step_returns")
def bootstrap_as_last_return(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The critic's estimate takes the place of the last return. Is it G_T or G_{T−1}?"""
    return np.vstack([n_step_returns(rewards[:-1], terminated[:-1], bootstrap, gamma), bootstrap])


@mistake("n_step_returns")
def undiscounted_returns(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """All rewards count in full. Where does γ come in?"""
    return n_step_returns(rewards, terminated, bootstrap, 1.0)


@mistake("n_step_returns")
def discounts_own_reward(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """A step's own reward is discounted too. Which term does γ multiply?"""
    return n_step_returns(gamma * rewards, terminated, bootstrap, gamma)


@mistake("n_step_returns")
def discounts_from_rollout_start(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """Rewards are discounted from step 0 of the rollout. From which step is G_t seen?"""
    discounts = gamma ** np.arange(len(rewards))[:, None]
    return discounts * n_step_returns(rewards, terminated, bootstrap, gamma)


@mistake("n_step_returns")
def runs_forwards(rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float) -> Any:
    """Each return gathers past rewards. Which return must be known before G_t can be computed?"""
    return n_step_returns(rewards[::-1], terminated[::-1], bootstrap, gamma)[::-1]


@mistake("n_step_returns")
def left_reversed(rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float) -> Any:
    """The returns come out last step first. Which row should hold G_0?"""
    return n_step_returns(rewards, terminated, bootstrap, gamma)[::-1]


@mistake("n_step_returns")
def one_step_targets(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """Every step bootstraps straight from G_T. What follows step t?"""
    return rewards + gamma * ~terminated * bootstrap


@mistake("n_step_returns")
def next_reward_for_return(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """Only the next reward is added. Is that all of G_{t+1}?"""
    return rewards + gamma * ~terminated * np.vstack([rewards[1:], bootstrap])


@mistake("n_step_returns")
def skips_first_step(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The first row is never filled in. Where does your backward loop stop?"""
    returns = n_step_returns(rewards, terminated, bootstrap, gamma)
    returns[0] = 0
    return returns


@mistake("n_step_returns")
def skips_last_step(rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float) -> Any:
    """The last row is never filled in. Where does your backward loop start?"""
    return np.vstack(
        [n_step_returns(rewards[:-1], terminated[:-1], bootstrap, gamma), 0 * bootstrap]
    )


@mistake("n_step_returns")
def adds_to_running_return(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The running return is added to, so the future counts twice. Should G_t replace G_{t+1} or
    join it?
    """
    returns = np.empty_like(rewards)
    for t in reversed(range(len(rewards))):
        bootstrap = returns[t] = bootstrap + rewards[t] + gamma * ~terminated[t] * bootstrap
    return returns


@mistake("n_step_returns")
def masks_twice(rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float) -> Any:
    """Step t is cut off by the next step's flag as well as its own. Does a terminal step's reward
    count for the steps before it?
    """
    following = np.vstack([terminated[1:], np.zeros_like(terminated[:1])])
    return n_step_returns(rewards, terminated | following, bootstrap, gamma)


@mistake("n_step_returns")
def first_row_keeps_reward(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The first row holds just its reward. Where does your backward loop stop?"""
    return np.vstack([rewards[:1], n_step_returns(rewards, terminated, bootstrap, gamma)[1:]])


@mistake("n_step_returns")
def reverses_inside_loop(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The returns are right but jumbled. Is your list reversed once, or at every step?"""
    rows = []
    for row in n_step_returns(rewards, terminated, bootstrap, gamma)[::-1]:
        rows.append(row)
        rows.reverse()
    return np.array(rows)


@mistake("n_step_returns")
def zero_after_first_end(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """Everything after an actor's first terminal step is ignored. What does the actor do next?"""
    over = np.cumsum(terminated, axis=0) > terminated
    return n_step_returns(rewards, terminated, bootstrap, gamma) * ~over


@mistake("n_step_returns")
def shares_bootstrap(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """All actors get the mean of the critic's estimates. Are they in the same state?"""
    return n_step_returns(rewards, terminated, np.full_like(bootstrap, bootstrap.mean()), gamma)


@mistake("n_step_returns")
def one_actor_ends_all(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """When one actor's episode ends, all are cut off. Do the actors share their episodes?"""
    shared = np.broadcast_to(terminated.any(axis=1, keepdims=True), terminated.shape)
    return n_step_returns(rewards, shared, bootstrap, gamma)


@mistake("n_step_returns")
def bootstraps_at_every_end(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """A terminal step is followed by the critic's estimate. What is the value of a finished
    episode?
    """
    return n_step_returns(rewards + gamma * terminated * bootstrap, terminated, bootstrap, gamma)


@mistake("n_step_returns")
def rounds_to_integers(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The returns are cut to whole numbers. What is the dtype of the array you fill?"""
    return n_step_returns(rewards, terminated, bootstrap, gamma).astype(int)


@mistake("n_step_returns")
def repeats_first_return(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """Every row holds G_0, as happens when one array is changed in place and stored again and
    again. Does each step keep a copy of its own?
    """
    return np.tile(n_step_returns(rewards, terminated, bootstrap, gamma)[0], (len(rewards), 1))


@mistake("n_step_returns")
def discounts_across_actors(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The recursion runs from actor to actor. Which axis is time?"""
    return n_step_returns(rewards.T, terminated.T, np.resize(bootstrap, len(rewards)), gamma).T

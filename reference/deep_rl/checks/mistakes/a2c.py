from typing import Any

import numpy as np
from numpy import ndarray
from torch import Tensor, nn

from grader.judging import mistake

from ...a2c import a2c_loss, autocorrelation, episode_phase, n_step_returns


@mistake("episode_phase")
def counts_from_one(lengths: ndarray, steps: int) -> Any:
    """Every phase is one too large. What is the phase at an episode's first step?"""
    return episode_phase(lengths, steps) + 1


@mistake("episode_phase")
def never_restarts(lengths: ndarray, steps: int) -> Any:
    """This is the time since the run began. What happens when an episode ends?"""
    return np.arange(steps)


@mistake("episode_phase")
def repeats_first_length(lengths: ndarray, steps: int) -> Any:
    """All episodes are given the length of the first. Must they be equally long?"""
    return np.arange(steps) % lengths[0]


@mistake("episode_phase")
def ignores_steps(lengths: ndarray, steps: int) -> Any:
    """The result covers every episode in full. How many steps were asked for?"""
    return episode_phase(lengths, lengths.sum())


@mistake("episode_phase")
def restarts_late(lengths: ndarray, steps: int) -> Any:
    """Each episode lasts one step too long. What is the last phase of an episode of 3 steps?"""
    return episode_phase(lengths + 1, steps)


@mistake("episode_phase")
def restarts_early(lengths: ndarray, steps: int) -> Any:
    """Each episode ends one step too soon. How many phases does an episode of 3 steps have?"""
    return np.resize(episode_phase(np.maximum(lengths - 1, 1), steps), steps)


@mistake("episode_phase")
def boundary_in_old_episode(lengths: ndarray, steps: int) -> Any:
    """The step that opens an episode is counted as part of the one before. Which episode does step
    lengths[0] belong to?
    """
    ends = np.cumsum(lengths)
    t = np.arange(steps)
    return t - (ends - lengths)[np.searchsorted(ends, t)]


@mistake("episode_phase")
def counts_down(lengths: ndarray, steps: int) -> Any:
    """This is the time left in the episode. From which end is the phase measured?"""
    return np.concatenate([np.arange(length)[::-1] for length in lengths])[:steps]


@mistake("episode_phase")
def counts_steps_remaining(lengths: ndarray, steps: int) -> Any:
    """This is the number of steps still to play. From which end is the phase measured?"""
    return np.concatenate([np.arange(length, 0, -1) for length in lengths])[:steps]


@mistake("episode_phase")
def episode_number(lengths: ndarray, steps: int) -> Any:
    """This says which episode is being played. How long has that episode been running?"""
    return np.repeat(np.arange(len(lengths)), lengths)[:steps]


@mistake("episode_phase")
def fraction_of_episode(lengths: ndarray, steps: int) -> Any:
    """The phase is given as a fraction of the episode. In what unit is it measured?"""
    return np.concatenate([np.arange(length) / length for length in lengths])[:steps]


@mistake("episode_phase")
def time_modulo_length(lengths: ndarray, steps: int) -> Any:
    """The total time is taken modulo the current length. Does every episode start at a multiple of
    its own length?
    """
    return np.arange(steps) % np.repeat(lengths, lengths)[:steps]


@mistake("episode_phase")
def keeps_last_steps(lengths: ndarray, steps: int) -> Any:
    """The record is cut at the wrong end. Which steps were asked for?"""
    return episode_phase(lengths, lengths.sum())[-steps:]


@mistake("episode_phase")
def subtracts_previous_length(lengths: ndarray, steps: int) -> Any:
    """Only the previous episode's length is subtracted from the time. When does the third episode
    start?
    """
    return np.arange(steps) - np.repeat([0, *lengths[:-1]], lengths)[:steps]


@mistake("average_updates")
def averages_over_time(updates: ndarray) -> Any:
    """This gives one number per actor. Which axis runs over the actors?"""
    return updates.mean(axis=1)


@mistake("average_updates")
def sums_actors(updates: ndarray) -> Any:
    """The proposals are added up. Should more actors make a larger step?"""
    return updates.sum(axis=0)


@mistake("average_updates")
def averages_everything(updates: ndarray) -> Any:
    """Actors and steps are averaged together. How many updates are applied in T steps?"""
    return updates.mean()


@mistake("average_updates")
def divides_by_steps(updates: ndarray) -> Any:
    """The sum is divided by the number of steps. How many terms does it have?"""
    return updates.sum(axis=0) / updates.shape[1]


@mistake("average_updates")
def assumes_four_actors(updates: ndarray) -> Any:
    """The sum is always divided by 4. What if K is another number?"""
    return updates.sum(axis=0) / 4


@mistake("average_updates")
def takes_median(updates: ndarray) -> Any:
    """This is the median of the proposals. Which average does A2C apply?"""
    return np.median(updates, axis=0)


@mistake("average_updates")
def accumulates_updates(updates: ndarray) -> Any:
    """This is the path of the weight itself. What is its change at each step?"""
    return np.cumsum(updates.mean(axis=0))


@mistake("average_updates")
def divides_by_root(updates: ndarray) -> Any:
    """The sum is divided by √K, which is how a standard deviation scales. What is a mean divided
    by?
    """
    return updates.sum(axis=0) / np.sqrt(len(updates))


@mistake("average_updates")
def averages_magnitudes(updates: ndarray) -> Any:
    """The signs of the proposals are lost. What should two opposite proposals add up to?"""
    return np.abs(updates).mean(axis=0)


@mistake("average_updates")
def first_actor_only(updates: ndarray) -> Any:
    """Only the first actor is heard. What becomes of the other proposals?"""
    return updates[0]


@mistake("autocorrelation")
def keeps_the_mean(x: ndarray, lag: int) -> Any:
    """The series is not centred. Should adding a constant to x change the result?"""
    return x[: len(x) - lag] @ x[lag:] / (x @ x)


@mistake("autocorrelation")
def wraps_around(x: ndarray, lag: int) -> Any:
    """The end of the series is paired with its beginning. How many pairs lie `lag` steps apart?"""
    d = x - x.mean()
    return d @ np.roll(d, lag) / (d @ d)


@mistake("autocorrelation")
def averages_both_sums(x: ndarray, lag: int) -> Any:
    """Each sum is divided by its own number of terms. Does the definition do that?"""
    d = x - x.mean()
    return np.mean(d[: len(d) - lag] * d[lag:]) / np.var(x)


@mistake("autocorrelation")
def pearson_of_slices(x: ndarray, lag: int) -> Any:
    """The two shifted copies are each centred and scaled on their own. Whose mean and spread does
    the definition use?
    """
    return np.corrcoef(x[: len(x) - lag], x[lag:])[0, 1] if lag < len(x) - 1 else np.nan


@mistake("autocorrelation")
def centres_each_slice(x: ndarray, lag: int) -> Any:
    """Each shifted copy is centred on its own mean. Which mean does d use?"""
    early, late = x[: len(x) - lag], x[lag:]
    return (early - early.mean()) @ (late - late.mean()) / (len(x) * np.var(x))


@mistake("autocorrelation")
def not_normalised(x: ndarray, lag: int) -> Any:
    """This is the numerator alone. What should the result be at lag 0?"""
    d = x - x.mean()
    return d[: len(d) - lag] @ d[lag:]


@mistake("autocorrelation")
def autocovariance(x: ndarray, lag: int) -> Any:
    """This is the autocovariance, which depends on the units of x. What should the result be at lag
    0?
    """
    return autocorrelation(x, lag) * np.var(x)


@mistake("autocorrelation")
def denominator_stops_early(x: ndarray, lag: int) -> Any:
    """The denominator leaves out the last terms. Over which steps does it run?"""
    d = x - x.mean()
    early = d[: len(d) - lag]
    return early @ d[lag:] / (early @ early)


@mistake("autocorrelation")
def denominator_starts_late(x: ndarray, lag: int) -> Any:
    """The denominator leaves out the first terms. Over which steps does it run?"""
    d = x - x.mean()
    return d[: len(d) - lag] @ d[lag:] / (d[lag:] @ d[lag:])


@mistake("autocorrelation")
def divides_by_variance(x: ndarray, lag: int) -> Any:
    """A sum is divided by a mean. What should the result be at lag 0?"""
    return autocorrelation(x, lag) * len(x)


@mistake("autocorrelation")
def sample_variance(x: ndarray, lag: int) -> Any:
    """The numerator is divided by T but the denominator by T − 1. What should the result be at lag
    0?
    """
    return autocorrelation(x, lag) * (len(x) - 1) / len(x)


@mistake("autocorrelation")
def lag_one_too_far(x: ndarray, lag: int) -> Any:
    """The pairs are one step too far apart. Which entries are paired at lag 0?"""
    return autocorrelation(x, lag + 1)


@mistake("autocorrelation")
def always_lag_one(x: ndarray, lag: int) -> Any:
    """Neighbouring entries are always paired. Where does `lag` come in?"""
    return autocorrelation(x, 1)


@mistake("autocorrelation")
def drops_last_pair(x: ndarray, lag: int) -> Any:
    """The numerator stops one pair short. What is the last t for which d[t + lag] exists?"""
    d = x - x.mean()
    return d[: len(d) - lag - 1] @ d[lag:-1] / (d @ d)


@mistake("autocorrelation")
def zero_at_lag_zero(x: ndarray, lag: int) -> Any:
    """Lag 0 gives 0, as an empty slice such as x[:-0] would. How well does a series resemble
    itself?
    """
    return autocorrelation(x, lag) if lag else 0.0


@mistake("autocorrelation")
def unsigned_correlation(x: ndarray, lag: int) -> Any:
    """The sign is lost. What should a series that alternates up and down give at lag 1?"""
    return abs(autocorrelation(x, lag))


@mistake("autocorrelation")
def centres_numerator_only(x: ndarray, lag: int) -> Any:
    """The denominator uses x where the numerator uses d. What should the result be at lag 0?"""
    d = x - x.mean()
    return d[: len(d) - lag] @ d[lag:] / (x @ x)


@mistake("average_variance_formula")
def assumes_independence() -> str:
    """This holds for uncorrelated actors only. What do the covariances add?"""
    return "sigma^2/K"


@mistake("average_variance_formula")
def variance_of_sum() -> str:
    """This is the variance of the sum. What does dividing by K do to a variance?"""
    return "K*sigma^2*(1 + (K - 1)*rho)"


@mistake("average_variance_formula")
def factor_not_squared() -> str:
    """The factor 1/K left the variance unsquared. What is the variance of c times X?"""
    return "sigma^2*(1 + (K - 1)*rho)"


@mistake("average_variance_formula")
def counts_pairs_once() -> str:
    """Each pair of actors is counted once. How often does it appear when a sum is squared?"""
    return "sigma^2*(1 + (K - 1)*rho/2)/K"


@mistake("average_variance_formula")
def pairs_actor_with_itself() -> str:
    """There are too many covariance terms. What should the formula give for K = 1?"""
    return "sigma^2*(1 + K*rho)/K"


@mistake("average_variance_formula")
def correlation_for_covariance() -> str:
    """ρ is used as a covariance. How do a correlation and a covariance differ?"""
    return "(sigma^2 + (K - 1)*rho)/K"


@mistake("average_variance_formula")
def standard_deviation() -> str:
    """This is a standard deviation. What units does a variance have?"""
    return "sigma*sqrt((1 + (K - 1)*rho)/K)"


@mistake("parallel_actors_choice")
def averaging_decorrelates() -> str:
    """Averaging is not shuffling. By what factors do the autocovariance and the variance each
    shrink?
    """
    return "A"


@mistake("parallel_actors_choice")
def shared_seed_is_enough() -> str:
    """Such actors all play the same episodes. What is the mean of K equal numbers?"""
    return "C"


@mistake("parallel_actors_choice")
def averaging_shrinks_mean() -> str:
    """This confuses an update's mean with its spread. What is the expectation of a mean of K alike
    terms?
    """
    return "D"


@mistake("parallel_actors_choice")
def replay_is_on_policy() -> str:
    """Old transitions were played by old policies. Under which policy is the policy gradient an
    expectation?
    """
    return "F"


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
    """Step t is cut off by the flag of step t + 1. Which flag says whether anything
    follows step t?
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
def resets_after_accumulating(
    rewards: ndarray, terminated: ndarray, bootstrap: ndarray, gamma: float
) -> Any:
    """The running return is cleared after a terminal step is handled, not before. Going backwards,
    which rewards belong to the next episode?
    """
    returns = np.empty_like(rewards)
    for t in reversed(range(len(rewards))):
        returns[t] = rewards[t] + gamma * bootstrap
        bootstrap = returns[t] * ~terminated[t]
    return returns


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


@mistake("a2c_loss")
def advantage_not_constant(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The policy term sends a gradient to the critic. Should the critic be rewarded for making an
    action look good?
    """
    policy = -(log_probs * (returns - values)).mean()
    critic = ((returns - values) ** 2).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def critic_gets_no_gradient(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The values get no gradient at all. In which term is G − V a constant, and in which must the
    critic learn?
    """
    return a2c_loss(log_probs, values.detach(), returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def policy_gets_no_gradient(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """No gradient reaches log_probs. Which factor of the policy term is the constant?"""
    return a2c_loss(log_probs.detach(), values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def entropy_gets_no_gradient(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """No gradient reaches the entropies. What does a constant bonus do to the policy?"""
    return a2c_loss(log_probs, values, returns, entropies.detach(), value_coef, entropy_coef)


@mistake("a2c_loss")
def loss_is_detached(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The loss is cut off from all its inputs. Did it pass through .item(), numpy or a
    new tensor?
    """
    return a2c_loss(log_probs, values, returns, entropies, value_coef, entropy_coef).detach()


@mistake("a2c_loss")
def policy_sign(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The policy term has the wrong sign. Should minimising L make a good action more likely or
    less?
    """
    return a2c_loss(-log_probs, values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def entropy_sign(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """Entropy is penalised. Should minimising L make the policy more random or less?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef, -entropy_coef)


@mistake("a2c_loss")
def critic_sign(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's error lowers the loss. What would minimising L do to it?"""
    return a2c_loss(log_probs, values, returns, entropies, -value_coef, entropy_coef)


@mistake("a2c_loss")
def objective_for_loss(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """This is the quantity to maximise. Which way does an optimiser go?"""
    return -a2c_loss(log_probs, values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def no_entropy_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The entropy term is missing. What keeps the policy from becoming deterministic too soon?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef, 0.0)


@mistake("a2c_loss")
def no_critic_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term is missing. What trains the values?"""
    return a2c_loss(log_probs, values, returns, entropies, 0.0, entropy_coef)


@mistake("a2c_loss")
def halves_critic_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term is halved. Does L have a factor ½ besides c_V?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef / 2, entropy_coef)


@mistake("a2c_loss")
def ignores_value_coef(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term always has weight 1. Where does value_coef come in?"""
    return a2c_loss(log_probs, values, returns, entropies, 1.0, entropy_coef)


@mistake("a2c_loss")
def fixed_value_coef(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term always has weight ½. Where does value_coef come in?"""
    return a2c_loss(log_probs, values, returns, entropies, 0.5, entropy_coef)


@mistake("a2c_loss")
def ignores_entropy_coef(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The entropy always has weight 1. Where does entropy_coef come in?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef, 1.0)


@mistake("a2c_loss")
def fixed_entropy_coef(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The entropy always has weight 0.01. Where does entropy_coef come in?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef, 0.01)


@mistake("a2c_loss")
def swaps_coefficients(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """Each coefficient weights the other's term. Which one belongs to the critic?"""
    return a2c_loss(log_probs, values, returns, entropies, entropy_coef, value_coef)


@mistake("a2c_loss")
def sums_batch(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The terms are summed over the batch. Should the loss grow with B?"""
    return len(values) * a2c_loss(log_probs, values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def sums_policy_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The policy term is a sum while the others are means. Should their balance depend on B?"""
    return a2c_loss(len(values) * log_probs, values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def sums_critic_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term is a sum while the others are means. Should their balance depend on B?"""
    return a2c_loss(log_probs, values, returns, entropies, len(values) * value_coef, entropy_coef)


@mistake("a2c_loss")
def sums_entropy_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The entropy term is a sum while the others are means. Should their balance depend on B?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef, len(values) * entropy_coef)


@mistake("a2c_loss")
def probabilities_for_logs(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The advantage multiplies π, not log π. The actions were sampled from π: which of the two
    gives the policy gradient?
    """
    return a2c_loss(log_probs.exp(), values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def no_baseline(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The policy term is weighted by the return. What is the critic's value there for?"""
    policy = -(log_probs * returns).mean()
    critic = ((returns - values) ** 2).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def standardises_advantages(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The advantages are standardised. What does the exercise define them to be?"""
    advantages = (returns - values).detach()
    if len(advantages) > 1:
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    policy = -(log_probs * advantages).mean()
    critic = ((returns - values) ** 2).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def product_of_means(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """Every log-probability meets every advantage, as when shapes (B, 1) and (B,) broadcast. Which
    advantage belongs to sample i?
    """
    policy = -log_probs.mean() * (returns - values).detach().mean()
    critic = ((returns - values) ** 2).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def critic_compares_all_pairs(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """Every value is compared with every return, as when shapes (B, 1) and (B,) broadcast. Which
    return belongs to sample i?
    """
    policy = -(log_probs * (returns - values).detach()).mean()
    critic = ((returns - values[:, None]) ** 2).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def absolute_error(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's error is taken in absolute value. Which power of it does L have?"""
    policy = -(log_probs * (returns - values).detach()).mean()
    critic = (returns - values).abs().mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def huber_error(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term is a Huber loss. How does L treat large errors?"""
    policy = -(log_probs * (returns - values).detach()).mean()
    critic = nn.functional.smooth_l1_loss(values, returns)
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def unsquared_error(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's error keeps its sign. Which values would minimise that?"""
    policy = -(log_probs * (returns - values).detach()).mean()
    critic = (returns - values).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def squares_the_mean(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The errors are averaged before they are squared. Should opposite errors cancel?"""
    policy = -(log_probs * (returns - values).detach()).mean()
    critic = (returns - values).mean() ** 2
    return policy + value_coef * critic - entropy_coef * entropies.mean()

from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...a2c import episode_phase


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

import random
from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...q_learning import (
    linear_update,
    replay,
)


@mistake("replay")
def single_sweep(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """However many sweeps are asked for, the result is that of one. Does each sweep run, and start
    where the last one ended?
    """
    return replay(w, transitions, alpha, gamma, 1)


@mistake("replay")
def one_sweep_too_few(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """One sweep is missing. How often does your loop run for sweeps = 1?"""
    return replay(w, transitions, alpha, gamma, sweeps - 1)


@mistake("replay")
def one_sweep_too_many(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """There is one sweep too many. How often does your loop run for sweeps = 1?"""
    return replay(w, transitions, alpha, gamma, sweeps + 1)


@mistake("replay")
def discards_updates(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """The weights come back unchanged. What do you do with the array that linear_update returns?"""
    return w


@mistake("replay")
def keeps_last_update_only(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Every update starts from the initial weights. Which weights should the second one see?"""
    return replay(w, transitions[-1:], alpha, gamma, 1)


@mistake("replay")
def returns_after_first_update(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Only the first transition is used, once. Is your return statement inside the loop?"""
    return replay(w, transitions[:1], alpha, gamma, 1)


@mistake("replay")
def replays_backwards(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """The list is replayed from its end. In which order does a sweep go?"""
    return replay(w, transitions[::-1], alpha, gamma, sweeps)


@mistake("replay")
def swaps_loops(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Each transition is repeated before the next is touched. Which loop is the outer one?"""
    return replay(w, [step for step in transitions for _ in range(sweeps)], alpha, gamma, 1)


@mistake("replay")
def sweeps_as_updates(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """`sweeps` is taken as a number of single updates. How many does one sweep make?"""
    return replay(w, (transitions * sweeps)[:sweeps], alpha, gamma, 1)


@mistake("replay")
def skips_last_transition(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """The last transition is never used. Where does your loop stop?"""
    return replay(w, transitions[:-1], alpha, gamma, sweeps)


@mistake("replay")
def stops_at_episode_end(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """A sweep stops at the first transition that ends an episode. Does the list end there?"""
    ends = [i for i, step in enumerate(transitions) if step[4]] + [len(transitions)]
    return replay(w, transitions[: ends[0] + 1], alpha, gamma, sweeps)


@mistake("replay")
def skips_terminal_transitions(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Transitions that end an episode are skipped. What do they teach?"""
    return replay(w, [step for step in transitions if not step[4]], alpha, gamma, sweeps)


@mistake("replay")
def forgets_done(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """The next state counts even after an episode has ended. Is `done` passed on?"""
    return replay(w, [(*step[:4], False) for step in transitions], alpha, gamma, sweeps)


@mistake("replay")
def passes_rates_swapped(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """α and γ have traded places. In which order does linear_update take them?"""
    return replay(w, transitions, gamma, alpha, sweeps)


@mistake("replay")
def starts_from_zero(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Learning starts from zero weights. Where does `w` come in?"""
    return replay(np.zeros_like(w), transitions, alpha, gamma, sweeps)


@mistake("replay")
def sums_a_batch(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """All updates of a sweep are computed from the same weights. Which weights should the second
    one see?
    """
    for _ in range(sweeps):
        w = w + sum(linear_update(w, *step, alpha, gamma) - w for step in transitions)
    return w


@mistake("replay")
def averages_a_batch(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """A sweep makes one averaged update. How many should it make?"""
    for _ in range(sweeps):
        w = np.mean([linear_update(w, *step, alpha, gamma) for step in transitions], axis=0)
    return w


@mistake("replay")
def targets_frozen_per_sweep(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Targets use the weights from the start of the sweep, like a target network. Which weights
    does linear_update use?
    """
    for _ in range(sweeps):
        frozen = w
        for x, a, r, x_next, done in transitions:
            target = r if done else r + gamma * np.max(frozen @ x_next)
            w = linear_update(w, x, a, target, x_next, True, alpha, gamma)
    return w


@mistake("replay")
def targets_from_initial_weights(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """Targets always use the initial weights. How could a value then travel back through several
    states?
    """
    fixed = [
        (x, a, r if done else r + gamma * np.max(w @ x_next), x_next, True)
        for x, a, r, x_next, done in transitions
    ]
    return replay(w, fixed, alpha, gamma, sweeps)


@mistake("replay")
def decays_learning_rate(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """The learning rate shrinks from sweep to sweep. Was that asked for?"""
    for sweep in range(sweeps):
        w = replay(w, transitions, alpha / (sweep + 1), gamma, 1)
    return w


@mistake("replay")
def shuffles_list(
    w: ndarray,
    transitions: list[tuple[ndarray, int, float, ndarray, bool]],
    alpha: float,
    gamma: float,
    sweeps: int,
) -> Any:
    """The transitions are shuffled. In which order does a sweep go here?"""
    transitions = list(transitions)
    for _ in range(sweeps):
        random.shuffle(transitions)
        w = replay(w, transitions, alpha, gamma, 1)
    return w

"""Known mistakes in solving the Bellman equation."""

from collections.abc import Callable

import numpy as np

from grader.judging import mistake

from ...policy_evaluation import (
    Array,
    bellman_operator,
    true_values,
)


def _after_sweeps(count: int, P: Array, r: Array, gamma: float) -> Array:
    v = np.zeros_like(r)
    for _ in range(count):
        v = r + gamma * P @ v
    return v


def _until(settled: Callable[[Array], object], P: Array, r: Array, gamma: float) -> Array:
    """Sweep from zero until `settled` accepts the change that a sweep made."""
    old, new = np.zeros_like(r), r
    while not settled(new - old):
        old, new = new, r + gamma * P @ new
    return new


@mistake("true_values")
def solves_transposed_chain(P: Array, r: Array, gamma: float) -> object:
    """Your values belong to the transposed matrix. Does row i of P say where state i comes from, or
    where it goes?
    """
    return true_values(P.T, r, gamma)


@mistake("true_values")
def moves_term_without_sign(P: Array, r: Array, gamma: float) -> object:
    """A term kept its sign when it crossed the equation. Does your result satisfy v = Tv?"""
    return true_values(P, r, -gamma)


@mistake("true_values")
def negates_the_system(P: Array, r: Array, gamma: float) -> object:
    """Your values have the wrong sign. If all rewards are positive, which sign must the values
    have?
    """
    return -true_values(P, r, gamma)


@mistake("true_values")
def multiplies_instead_of_solving(P: Array, r: Array, gamma: float) -> object:
    """You multiply r by the matrix of the linear system. Which side of the equation is that matrix
    on?
    """
    return r - gamma * P @ r


@mistake("true_values")
def inverts_entrywise(P: Array, r: Array, gamma: float) -> object:
    """You take the reciprocal of each entry of a matrix. Is that its inverse?"""
    return 1 / (np.eye(len(r)) - gamma * P) @ r


@mistake("true_values")
def uses_ones_for_identity(P: Array, r: Array, gamma: float) -> object:
    """Your system has a 1 in every entry where it needs a matrix that leaves v unchanged. What does
    `1 - matrix` do in numpy?
    """
    return np.linalg.solve(1 - gamma * P, r)


@mistake("true_values")
def divides_by_matrix(P: Array, r: Array, gamma: float) -> object:
    """Your result is a matrix. Does / solve a linear system in numpy?"""
    return r / (np.eye(len(r)) - gamma * P)


@mistake("true_values")
def stays_in_place(P: Array, r: Array, gamma: float) -> object:
    """These are the values if no state were ever left. Where does P enter?"""
    return r / (1 - gamma)


@mistake("true_values")
def looks_one_step_ahead(P: Array, r: Array, gamma: float) -> object:
    """You count two rewards only. How long does the chain go on?"""
    return bellman_operator(r, P, r, gamma)


@mistake("true_values")
def stops_after_10_sweeps(P: Array, r: Array, gamma: float) -> object:
    """You stop before converging. How much of the error is left after 10 sweeps when γ = 0.99?"""
    return _after_sweeps(10, P, r, gamma)


@mistake("true_values")
def stops_after_50_sweeps(P: Array, r: Array, gamma: float) -> object:
    """You stop before converging. How much of the error is left after 50 sweeps when γ = 0.99?"""
    return _after_sweeps(50, P, r, gamma)


@mistake("true_values")
def stops_after_100_sweeps(P: Array, r: Array, gamma: float) -> object:
    """You stop before converging. How much of the error is left after 100 sweeps when γ = 0.99?"""
    return _after_sweeps(100, P, r, gamma)


@mistake("true_values")
def stops_after_200_sweeps(P: Array, r: Array, gamma: float) -> object:
    """You stop before converging. How much of the error is left after 200 sweeps when γ = 0.99?"""
    return _after_sweeps(200, P, r, gamma)


@mistake("true_values")
def stops_after_500_sweeps(P: Array, r: Array, gamma: float) -> object:
    """You stop before converging. How much of the error is left after 500 sweeps when γ = 0.99?"""
    return _after_sweeps(500, P, r, gamma)


@mistake("true_values")
def discounts_first_reward(P: Array, r: Array, gamma: float) -> object:
    """The first reward is discounted too. What should the values be when γ = 0?"""
    return gamma * true_values(P, r, gamma)


@mistake("true_values")
def skips_first_reward(P: Array, r: Array, gamma: float) -> object:
    """Your sum starts with the next state's reward. In which state is r[i] collected?"""
    return true_values(P, P @ r, gamma)


@mistake("true_values")
def normalises_values(P: Array, r: Array, gamma: float) -> object:
    """Your values are a weighted average of the rewards. Is a value an average or a sum?"""
    return (1 - gamma) * true_values(P, r, gamma)


@mistake("true_values")
def settles_at_2_decimals(P: Array, r: Array, gamma: float) -> object:
    """You stop once a sweep changes the values by about 0.01. How much do all the later sweeps add
    up to when γ = 0.99?
    """
    return _until(lambda change: np.abs(change).max() < 0.01, P, r, gamma)


@mistake("true_values")
def settles_at_3_decimals(P: Array, r: Array, gamma: float) -> object:
    """You stop once a sweep changes the values by about 0.001. How much do all the later sweeps add
    up to when γ = 0.99?
    """
    return _until(lambda change: np.abs(change).max() < 0.001, P, r, gamma)


@mistake("true_values")
def settles_at_4_decimals(P: Array, r: Array, gamma: float) -> object:
    """You stop once a sweep changes the values by about 0.0001. How much do all the later sweeps
    add up to when γ = 0.99?
    """
    return _until(lambda change: np.abs(change).max() < 0.0001, P, r, gamma)


@mistake("true_values")
def settles_when_nothing_rises(P: Array, r: Array, gamma: float) -> object:
    """You stop as soon as no value rises. What does your stopping test make of a large fall?"""
    return _until(lambda change: change.max() < 1e-8, P, r, gamma)


@mistake("true_values")
def raises_entries_to_powers(P: Array, r: Array, gamma: float) -> object:
    """You raise each entry of P to a power. Does ** give the probabilities of several steps in
    numpy?
    """
    return r + gamma * P / (1 - gamma * P) @ r


@mistake("true_values")
def stops_after_one_sweep(P: Array, r: Array, gamma: float) -> object:
    """Your values are just the rewards. If you iterate, does your stopping test compare the new
    vector with the old one, or with itself?
    """
    return r

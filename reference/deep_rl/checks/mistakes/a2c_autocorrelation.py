from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...a2c import autocorrelation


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


@mistake("autocorrelation")
def pads_denominator(x: ndarray, lag: int) -> Any:
    """A small constant is added to the denominator. Should the result depend on the units of x?"""
    spread = len(x) * np.var(x)
    return autocorrelation(x, lag) * spread / (spread + 1e-8)


@mistake("autocorrelation")
def normalises_by_both_slices(x: ndarray, lag: int) -> Any:
    """The numerator is divided by the lengths of the two shifted copies. Over which steps does the
    denominator run?
    """
    d = x - x.mean()
    early, late = d[: len(d) - lag], d[lag:]
    return early @ late / np.sqrt((early @ early) * (late @ late))


@mistake("autocorrelation")
def divides_by_deviation(x: ndarray, lag: int) -> Any:
    """The autocovariance is divided by a standard deviation. What should the result be at lag 0?"""
    return autocorrelation(x, lag) * np.std(x)


@mistake("autocorrelation")
def empty_slice_at_lag_zero(x: ndarray, lag: int) -> Any:
    """Lag 0 breaks the slicing. What does d[:-lag] hold when lag is 0?"""
    d = x - x.mean()
    return np.sum(d[:-lag] * d[lag:]) / (d @ d)


@mistake("autocorrelation")
def empty_slice_in_matmul(x: ndarray, lag: int) -> Any:
    """At lag 0 the two slices differ in length. What does d[:-lag] hold then?"""
    d = x - x.mean()
    return d[:-lag] @ d[lag:] / (d @ d)


@mistake("autocorrelation")
def empty_slice_in_dot(x: ndarray, lag: int) -> Any:
    """At lag 0 the two slices are not aligned. What does d[:-lag] hold then?"""
    d = x - x.mean()
    return np.dot(d[:-lag], d[lag:]) / (d @ d)

"""Compare two samples, with a proven bound on false alarms.

Suppose that all 2n rows are independent draws from one distribution. Given the pooled rows, every
way of dealing them into the two samples, in every order, is then equally likely. All bins are
chosen from the pooled rows alone, so both kinds of statistic here are exactly hypergeometric:

- the number of rows in a region that fall to the first sample (Fisher's exact test);
- the number of runs of such rows, along a fixed ordering of that sample (Wald and Wolfowitz).

Each tail is bounded from above, with no approximation, and a union bound over both tails of every
statistic, including those that are screened out unevaluated, keeps the total below FALSE_ALARM.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

FALSE_ALARM = 1e-8

_SHARE = FALSE_ALARM / 5  # each for: next rows, distant rows, columns, pairs of columns, whole rows
_BINS = 8  # per column, when looking for dependence
_REACH = 11  # a column is paired with this many after it, so the work is linear in the width
_ATOM = 4  # a value that is drawn this often has a probability of its own
# The runs of bins [first, last) that are tried in a pair of columns, and the bins that each holds.
_SPANS = sorted(
    {span for i in range(1, _BINS) for span in [(0, i), (i, _BINS), (i, i + 1)]} | {(2, 6)}
)
_HOLDS = np.array([[first <= i < last for i in range(_BINS)] for first, last in _SPANS], float)


@dataclass(frozen=True)
class _Column:
    name: str
    pooled: np.ndarray  # both samples, sorted
    ranks: np.ndarray  # how many pooled values lie below each edge of the fine bins
    actual_ranks: np.ndarray  # and how many of those are the first sample's
    bin_ranks: np.ndarray  # the same for the _BINS coarse bins, of which the last may be empty
    bins: np.ndarray  # (2, n): the coarse bin of each draw

    def describe(self, start: int, stop: int) -> str:
        """The event that a draw is among pooled[start:stop]."""
        low, high = self.pooled[[start, stop - 1]] + 0.0  # adding 0 turns -0 into 0
        if high - low <= _slack(low):
            return f"{self.name} is {low:.5g}"
        if start == 0:
            return f"{self.name} is at most {high:.5g}"
        if stop == len(self.pooled):
            return f"{self.name} is at least {low:.5g}"
        return f"{self.name} is between {low:.5g} and {high:.5g}"

    def describe_bins(self, first: int, last: int) -> str:
        return self.describe(self.bin_ranks[first], self.bin_ranks[last])


def find_difference(actual: np.ndarray, expected: np.ndarray) -> str | None:
    """A sentence on how `actual` differs from independent draws like `expected`, or None.

    Both are finite and of one shape, with one draw per row. For independent rows of the same
    distribution the answer is None with probability at least 1 - FALSE_ALARM, by exact
    hypergeometric tails and a union bound. No bin edge lies within 1e-5 + 1e-4·|x| of a repeated
    value x, so rounding does not move such a value to another bin.
    """
    if actual.shape != expected.shape:
        raise ValueError(f"the samples have shapes {actual.shape} and {expected.shape}")
    if len(actual) < 2 or not actual.size:
        return None
    samples = np.stack([actual, expected], dtype=float).clip(-1e300, 1e300)  # room for the slack
    columns = [
        _bin(np.ascontiguousarray(samples[:, :, *index]), _name(index))
        for index in np.ndindex(actual.shape[1:])
    ]
    for search in (_between_rows, _in_columns, _between_columns, _in_whole_rows):
        if difference := next(search(columns), None):
            return difference
    return None


def _name(index: tuple[int, ...]) -> str:
    if len(index) > 1:
        return f"entry {list(index)}"
    return f"column {index[0]}" if index else "the value"


def _slack(values: np.ndarray) -> np.ndarray:
    return np.asarray(1e-5 + 1e-4 * np.abs(values))


def _bin(values: np.ndarray, name: str) -> _Column:
    pooled = np.sort(values, axis=None)
    edges = np.concatenate([[-np.inf], _edges(pooled), [np.inf]])
    ranks, distinct = np.unique(np.searchsorted(pooled, edges), return_index=True)
    edges = edges[distinct]
    inner = np.arange(1, len(edges) - 1)
    if len(inner) >= _BINS:
        even = np.arange(1, _BINS)[:, None] * len(pooled) / _BINS
        inner = np.unique(inner[np.abs(ranks[inner] - even).argmin(axis=1)])
    bin_ranks = np.full(_BINS + 1, len(pooled))
    bin_ranks[: len(inner) + 1] = [0, *ranks[inner]]
    bins = (values >= edges[inner, None, None]).sum(axis=0, dtype=np.uint8)
    return _Column(name, pooled, ranks, np.searchsorted(np.sort(values[0]), edges), bin_ranks, bins)


def _edges(pooled: np.ndarray) -> np.ndarray:
    """Edges at even quantiles, closer together in the tails, and around the commonest atoms."""
    size = len(pooled)
    tail = (40 * 1.5 ** np.arange(6)).astype(int)  # 40 draws on one side only are just enough
    picks = np.concatenate([tail - 1, size - 1 - tail, np.arange(1, 24) * size // 24])
    quantiles = pooled[picks.clip(0, size - 1)]
    repeated = pooled[_ATOM - 1 :][pooled[_ATOM - 1 :] == pooled[: 1 - _ATOM]]
    atoms, counts = np.unique(repeated, return_counts=True)
    common = atoms[np.argsort(-counts)[:24]]
    below = np.concatenate([quantiles, common])
    edges = np.sort(np.concatenate([below + 2 * _slack(below), common - 2 * _slack(common)]))
    near = _slack(edges)
    clear = np.searchsorted(atoms, edges - near) == np.searchsorted(atoms, edges + near)
    return edges.compress(clear)


def _between_rows(columns: list[_Column]) -> Iterator[str]:
    """Runs of low draws, and of middling ones: in neighbouring rows, then at the likeliest lag."""
    n = columns[0].bins.shape[1]
    events = []
    for column in columns:
        low, half, high = np.abs(column.bin_ranks - [[n / 2], [n], [1.5 * n]]).argmin(axis=1)
        half = max(half, 1)
        events += [(column, 0, half), (column, low, high)]
    marks = np.array([(first <= c.bins[0]) & (c.bins[0] < last) for c, first, last in events])
    counts = marks.sum(axis=1)
    spectrum = np.fft.rfft((marks - counts[:, None] / n).astype(np.float32))
    echoes = np.fft.irfft(spectrum * spectrum.conj(), n)[:, 1 : n // 2 + 1]
    likeliest = 1 + np.abs(echoes).argmax(axis=1)
    for lags, tried in [(np.ones_like(likeliest), 1), (likeliest, n // 2)]:
        runs = np.array([_runs(row, lag) for row, lag in zip(marks, lags, strict=True)])
        i = _least_likely(runs, n, n - counts + 1, counts, _SHARE / tried)
        if i is not None:
            (column, first, last), lag = events[i], lags[i]
            later = "the next row" if lag == 1 else f"the row {lag} further on"
            again = (marks[i, lag:] & marks[i, :-lag]).sum() / max(marks[i, :-lag].sum(), 1)
            yield (
                f"The rows are not independent: {column.describe_bins(first, last)} in "
                f"{counts[i] / n:.1%} of them, but where it is, the same holds in {later} "
                f"{again:.1%} of the time."
            )


def _runs(marks: np.ndarray, lag: int) -> int:
    """The number of runs of True, in the order 0, lag, 2·lag, ..., 1, 1 + lag, ..."""
    order = np.arange(-(-len(marks) // lag) * lag).reshape(-1, lag).T.ravel()
    chain = marks[order[order < len(marks)]]
    return int(chain[0] + np.count_nonzero(chain[1:] > chain[:-1]))


def _in_columns(columns: list[_Column]) -> Iterator[str]:
    """Every interval between two edges of one column."""
    n = columns[0].bins.shape[1]
    for column in columns:
        start, stop = _pairs(len(column.ranks))
        actual = column.actual_ranks[stop] - column.actual_ranks[start]
        pooled = column.ranks[stop] - column.ranks[start]
        if (i := _least_likely(actual, 2 * n, pooled, n, _SHARE / len(columns))) is not None:
            event = column.describe(column.ranks[start[i]], column.ranks[stop[i]])
            yield f"{event[0].upper()}{event[1:]} {_frequencies(actual[i], pooled[i], n)}."


def _between_columns(columns: list[_Column]) -> Iterator[str]:
    """For a span of bins in each of two columns: both hold, and exactly one holds."""
    n = columns[0].bins.shape[1]
    pairs = [(a, b) for i, a in enumerate(columns) for b in columns[i + 1 : i + 1 + _REACH]]
    for a, b in pairs:
        cells = [np.bincount(cell, minlength=_BINS**2) for cell in a.bins * _BINS + b.bins]
        tables = np.reshape([cells[0], cells[0] + cells[1]], (2, _BINS, _BINS))
        both = _HOLDS @ tables @ _HOLDS.T
        one = _HOLDS @ tables @ (1 - _HOLDS.T) + (1 - _HOLDS) @ tables @ _HOLDS.T
        actual, pooled = np.stack([both, one], axis=1).reshape(2, -1).astype(int)
        if (i := _least_likely(actual, 2 * n, pooled, n, _SHARE / len(pairs))) is not None:
            only_one, span_a, span_b = np.unravel_index(i, (2, len(_SPANS), len(_SPANS)))
            if any(c.bin_ranks[_SPANS[s][0]] == 2 * n for c, s in [(a, span_a), (b, span_b)]):
                continue  # an empty span: this is about one column alone
            first, second = a.describe_bins(*_SPANS[span_a]), b.describe_bins(*_SPANS[span_b])
            event = (
                f"either {first} or {second}, but not both,"
                if only_one
                else f"{first} and {second}"
            )
            yield (
                f"The columns do not vary together as they should: {event} "
                f"{_frequencies(actual[i], pooled[i], n)}."
            )


def _in_whole_rows(columns: list[_Column]) -> Iterator[str]:
    """Each combination of bins over all columns, for dependence that no pair of them shows."""
    if len(columns) < 3:
        return
    n = columns[0].bins.shape[1]
    keys = np.zeros((2, n), np.uint64)
    for column in columns:
        keys = keys * np.uint64(_BINS + 3) + column.bins  # wraps around, as a hash, in wide rows
    distinct, pooled = np.unique(keys, return_counts=True)
    actual = np.diff(np.searchsorted(np.sort(keys[0]), distinct), append=n)
    if (i := _least_likely(actual, 2 * n, pooled, n, _SHARE)) is not None:
        row = np.argmax(keys == distinct[i])
        events = [c.describe_bins(c.bins.flat[row], c.bins.flat[row] + 1) for c in columns]
        yield (
            f"The columns do not vary together as they should: {' and '.join(events)} "
            f"{_frequencies(actual[i], pooled[i], n)}."
        )


def _frequencies(actual: int, pooled: int, n: int) -> str:
    return f"in {actual / n:.1%} of your draws, but in {(pooled - actual) / n:.1%} of correct ones"


def _least_likely(
    hits: np.ndarray, total: int, marked: np.ndarray, drawn: np.ndarray | int, level: float
) -> int | None:
    """The index of the most extreme count, if it is too extreme.

    Each count is the number of marked items among those drawn, without replacement, from `total`.
    If so, the result is None with probability at least 1 - level.
    """
    share = drawn / total
    variance = marked * (1 - marked / total) * share * (1 - share)
    (suspects,) = np.nonzero((hits - marked * share) ** 2 > 16 * variance)  # the rest cannot win
    if not suspects.size:
        return None
    hits_, marked_, drawn_ = (x[suspects] for x in np.broadcast_arrays(hits, marked, drawn))
    tails = log_tail(hits_, total, marked_, drawn_)
    if tails.min() > np.log(level / (2 * len(hits))):
        return None
    # An event and its complement are equally extreme; the rarer is the plainer to describe.
    (extreme,) = np.nonzero(tails <= tails.min() + 1e-6)
    return int(suspects[extreme[marked_[extreme].argmin()]])


def log_tail(hits: np.ndarray, total: int, marked: np.ndarray, drawn: np.ndarray) -> np.ndarray:
    """An upper bound on the log of the smaller of P(X ≤ hits) and P(X ≥ hits), X hypergeometric.

    The probabilities are log-concave, so they fall off at least as fast as a geometric series.
    """
    log_factorial = _log_factorials(total)
    a, b, c = hits, marked - hits, drawn - hits
    d = total - a - b - c
    margins = sum(log_factorial[x] for x in (a + b, c + d, a + c, b + d))
    exactly = margins - log_factorial[total] - sum(log_factorial[x] for x in (a, b, c, d))
    ratio = np.minimum(b * c / ((a + 1) * (d + 1)), a * d / ((b + 1) * (c + 1)))
    return np.asarray(exactly - np.log1p(-ratio))


@lru_cache(maxsize=8)
def _log_factorials(largest: int) -> np.ndarray:
    return np.concatenate([[0], np.log(np.arange(1, largest + 1)).cumsum()])


@lru_cache
def _pairs(size: int) -> tuple[np.ndarray, ...]:
    return np.triu_indices(size, 1)

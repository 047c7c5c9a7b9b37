import contextlib

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.judging.comparison import assert_close, show
from grader.sandbox import wire
from grader.sandbox.session import read_outcomes

SEEDED = settings(derandomize=True, max_examples=200, deadline=None)
ARRAYS = arrays.arrays(
    st.sampled_from(["f8", "f4", "i8", "i2", "?", ">f8"]),
    arrays.array_shapes(min_dims=0, min_side=0),
)
EXTENSIONS = st.builds(msgspec.msgpack.Ext, st.integers(-2, 5), st.binary(max_size=20))
NESTS = st.recursive(
    st.none() | st.floats() | st.integers(-(2**63), 2**64 - 1) | st.text(max_size=3) | ARRAYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=1), inner),
    max_leaves=6,
)


@SEEDED
@given(ARRAYS)
def test_arrays_arrive_equal_and_writable(array):
    arrived = wire.decode(wire.encode(array.T))
    np.testing.assert_array_equal(arrived, array.T)
    assert arrived.shape == array.T.shape
    assert arrived.flags.writeable


@SEEDED
@given(st.binary(max_size=40) | EXTENSIONS.map(msgspec.msgpack.encode))
def test_any_bytes_decode_or_are_refused(data):
    with contextlib.suppress(wire.NotPlainError):
        assert isinstance(show(wire.decode(data)), str)
    assert read_outcomes(data)


@SEEDED
@given(NESTS, st.sampled_from([np.array([0.123, 4.56]), [np.full(2, 0.123)] * 2, {"a": 0.123}]))
def test_any_value_is_a_wrong_answer_and_never_our_fault(value, expected):
    with pytest.raises(AssertionError), np.errstate(all="ignore"):
        assert_close(wire.decode(wire.encode(value)), expected)


@pytest.mark.parametrize(
    "data",
    [b"\x91" * 100_000, b"\xdd\xff\xff\xff\xff", b"\xc7\x09\x00\x02\xff\xff\xff\xff\0\0\0\0"],
)
def test_bombs_are_refused(data):
    with pytest.raises(wire.NotPlainError):
        wire.decode(data)

"""Plain data as bytes: MessagePack with one extension, for arrays. Decoding runs no code."""

import math
import numbers
import struct
import sys
from collections import deque
from collections.abc import Iterator, MappingView
from typing import Any

import msgspec
import numpy as np

_DTYPES = tuple(np.dtype(name) for name in ("<f8", "<i8", "?", "<f4"))
_FLOAT64, _INT64, _BOOL, _FLOAT32 = range(4)
_CODES = {dtype: code for code, dtype in enumerate(_DTYPES)}
_CODES_BY_KIND = {"f": _FLOAT64, "i": _INT64, "u": _INT64}
_SHAPES = tuple(struct.Struct(f"<B{ndim}I") for ndim in range(9))
_LARGEST_EMPTY_SHAPE = 1 << 20
_PLAIN_FORMS: tuple[tuple[Any, Any], ...] = (
    (float, float),  # np.float64, ahead of the slower abstract classes
    (np.bool_, bool),
    (numbers.Integral, int),
    (numbers.Real, float),
    (str, str),
    ((range, deque, MappingView, Iterator), list),
)


class NotPlainError(ValueError):
    """A value that cannot cross the wire, or bytes that are not a value."""


def encode(value: object) -> bytes:
    try:
        return _ENCODER.encode(value)
    except (RecursionError, OverflowError, UnicodeError, TypeError) as error:
        raise NotPlainError(f"a value that is not plain data ({error})") from error


def decode(data: bytes) -> Any:
    try:
        return _DECODER.decode(data)
    except (
        ValueError,
        TypeError,
        IndexError,
        RecursionError,
        OverflowError,
        struct.error,
    ) as error:
        raise NotPlainError("bytes that are not a value") from error


def _simplify(value: Any) -> object:
    if isinstance(value, np.ndarray):
        return _packed(value)
    if (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
        value = value.float() if value.dtype is torch.bfloat16 else value
        return _packed(value.numpy(force=True))
    for kind, plain in _PLAIN_FORMS:
        if isinstance(value, kind):
            return plain(value)
    raise NotPlainError(f"a `{type(value).__name__}` object, not numbers, text or lists of them")


def _packed(array: np.ndarray) -> object:
    code = _CODES.get(array.dtype, _CODES_BY_KIND.get(array.dtype.kind))
    if code is None or array.ndim >= len(_SHAPES):
        return array.tolist()
    shape = _SHAPES[array.ndim].pack(array.ndim, *array.shape)
    return msgspec.msgpack.Ext(code, shape + np.asarray(array, _DTYPES[code]).tobytes())


def _array(code: int, data: memoryview) -> np.ndarray:
    header = _SHAPES[data[0]]
    shape = header.unpack_from(data)[1:]
    if code < 0 or (0 in shape and math.prod(filter(None, shape)) > _LARGEST_EMPTY_SHAPE):
        raise ValueError("not an array")
    array = np.ndarray(shape, _DTYPES[code], data, header.size)
    if header.size + array.nbytes != len(data):
        raise ValueError("not an array")
    return array.copy()


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_simplify, decimal_format="number")
_DECODER = msgspec.msgpack.Decoder(ext_hook=_array)

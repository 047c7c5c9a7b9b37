"""What went wrong in student code, in the student's terms."""

import linecache
import re
import traceback
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from grader.submission import Cell, Location, Source

_ASKS_FOR_GPU = re.compile(r"\bCUDA\b|NVIDIA|\bMPS\b", re.IGNORECASE)
_OUT_OF_MEMORY = re.compile(r"DefaultCPUAllocator|Cannot allocate memory")
_LONGEST_MESSAGE = 600
_DEEPEST_TRACE = 5

# Compiled file name -> where that text came from. Frames of any other file are never shown.
_ORIGINS: dict[str, tuple[Source, Cell]] = {}


class Problem(Struct, frozen=True, array_like=True):
    status: Literal["wrong", "missing", "unreadable", "error", "over_limit"]
    message: str
    trace: tuple[Location, ...] = ()


class OutOfTime(BaseException):
    """Raised inside student code at its limit, to learn which line was running."""


def register(source: Source, cell: Cell) -> str:
    """The file name to compile `cell` under. Debuggers and `inspect` can then find its text."""
    name = source.path if cell.number is None else f"{source.path} [cell {cell.number}]"
    if name not in _ORIGINS or _ORIGINS[name][1] is not cell:
        _ORIGINS[name] = source, cell
        lines = [f"{line}\n" for line in cell.text.split("\n")]
        linecache.cache[name] = len(cell.text), None, lines, name
    return name


def locate(file_name: str, line: int) -> Location:
    source, cell = _ORIGINS[file_name]
    code = linecache.getline(file_name, line).strip()
    return Location(source.path, line, cell.number, _tidy(code, 200))


def explain(error: BaseException, unloaded: Mapping[str, Problem] = {}) -> Problem:
    """Describe `error`. `unloaded` gives the reason for each name that failed to load."""
    frames = [
        (frame.f_code.co_filename, line or 1)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in _ORIGINS
    ]
    trace = tuple(locate(*frame) for frame in frames[-_DEEPEST_TRACE:])
    text = _tidy("".join(traceback.format_exception_only(error)).strip(), _LONGEST_MESSAGE)
    if isinstance(error, OutOfTime):
        return Problem("over_limit", text.partition(": ")[2], trace)
    if isinstance(error, MemoryError) or _OUT_OF_MEMORY.search(text):
        return Problem("over_limit", "It needed more memory than the limit allows.", trace)
    if isinstance(error, NameError) and (cause := unloaded.get(error.name or "")):
        message = f"It needs `{error.name}`, which could not be loaded. {cause.message}"
        return Problem("error", _tidy(message, _LONGEST_MESSAGE), trace + cause.trace)
    if isinstance(error, NotImplementedError) and not error.args and trace:
        if len(trace) == 1:
            return Problem("missing", "It still reaches `raise NotImplementedError`.", trace)
        text = "It calls a function that is not written yet."
    elif isinstance(error, SystemExit):
        text = "It called exit(). Return a value instead."
    elif isinstance(error, PermissionError):
        text += ". Grading allows no network, no other process and no file outside your work."
    elif type(error).__name__ == "BdbQuit":
        text = "You stopped it in the debugger."
    elif _ASKS_FOR_GPU.search(text):
        text = f"It asks for CUDA, but grading has no GPU: stay on the inputs' device. {text}"
    return Problem("error", text, trace)


def _tidy(text: str, length: int) -> str:
    """Short, encodable, and the same from run to run."""
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text[: length + 1])
    return (text[:length] + "…" if len(text) > length else text).encode(errors="replace").decode()

"""The answer key of a handout: what the solutions and mistakes returned on the public cases."""

import functools
import hashlib
import lzma
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from msgspec import Struct

from grader import __version__
from grader.assignment import Question
from grader.errors import InputError
from grader.handout.folder import SUPPORT
from grader.judging.answers import Answer, NotRecorded, Withheld
from grader.judging.checks import Check
from grader.judging.key import Mistake
from grader.sandbox import wire
from grader.sandbox.calls import Outcome

PUBLIC_SEED = -1  # `grader grade --seed` cannot be given this one
Tape = dict[bytes, Outcome | None]  # by `call_digest`; None where the outcome is withheld
_T = TypeVar("_T")


class Solution(Struct, frozen=True):
    tape: Tape
    parameters: list[str]
    has_hidden_checks: bool


class Hint(Struct, frozen=True):
    name: str
    text: str
    tape: Tape


class Diagnoses(Struct, frozen=True):
    hints: list[Hint] = []
    carried: dict[str, Tape] = {}  # by `carried_label`


Recording = Mapping[str, tuple[Solution, Diagnoses]]  # by question name


def call_digest(check: Check, case: bytes) -> bytes:
    """Equal for arguments that differ in their last bits, as they do between platforms."""
    with np.errstate(all="ignore"):
        coarse = wire.encode([check.id, in_float32(wire.decode(case))])
    return hashlib.blake2b(coarse, digest_size=8).digest()


def carried_label(question: str, mistake: str) -> str:
    return f"{question}: {mistake}"


def save(recording: Recording, path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        archive.comment = __version__.encode()
        for name, parts in recording.items():
            for part in parts:
                member = zipfile.ZipInfo(f"{name}.{type(part).__name__}")
                archive.writestr(member, msgspec.msgpack.encode(part), zipfile.ZIP_LZMA)


class RecordedKey:
    """Each part is unpacked when first needed, so a right answer never pays for the hints."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.recorded = functools.cache(lambda question: self._read(question, Solution))
        self._diagnoses = functools.cache(lambda question: self._read(question, Diagnoses))
        self._digest = functools.cache(call_digest)
        self._mistakes = functools.cache(self._load_mistakes)  # the judge caches by identity

    def solution(self, question: Question) -> Answer:
        return self._playback(self.recorded(question).tape)

    def mistakes(self, question: Question) -> Mapping[Mistake, Answer]:
        return self._mistakes(question)

    def _load_mistakes(self, question: Question) -> Mapping[Mistake, Answer]:
        hints = self._diagnoses(question).hints
        return {Mistake(hint.name, hint.text): self._playback(hint.tape) for hint in hints}

    def carrying(self, question: Question, earlier: Mapping[str, Mistake]) -> Answer | None:
        if len(earlier) != 1:
            return None
        ((name, mistake),) = earlier.items()
        tape = self._diagnoses(question).carried.get(carried_label(name, mistake.name))
        return self._playback(tape) if tape else None

    def parameters(self, question: Question) -> Sequence[str]:
        return self.recorded(question).parameters

    def _playback(self, tape: Tape) -> Answer:
        return _Playback(tape, self._digest)

    def _read(self, question: Question, part: type[_T]) -> _T:
        try:
            with zipfile.ZipFile(self._path) as archive:
                if (made_by := archive.comment.decode()) != __version__:
                    raise InputError(
                        f"this handout is for grader {made_by}, but {__version__} is installed. "
                        f"Run: pip install ./{SUPPORT}"
                    )
                content = archive.read(f"{question.name}.{part.__name__}")
        except (OSError, KeyError, zipfile.BadZipFile, lzma.LZMAError) as error:
            raise InputError(
                f"{self._path} is missing or damaged. Take the {SUPPORT} folder from a fresh "
                "copy of the handout."
            ) from error
        return msgspec.msgpack.decode(content, type=part)


@dataclass(frozen=True, eq=False)
class _Playback:
    tape: Tape
    digest: Callable[[Check, bytes], bytes]

    def outcome(self, check: Check, case: bytes) -> Outcome:
        if (digest := self.digest(check, case)) not in self.tape:
            raise NotRecorded(
                "The handout holds no expected result for a case of this check, so your answer "
                f"was not judged. Either a file in {SUPPORT} was changed, or numpy "
                f"{np.__version__} draws other cases than the staff's does. Tell the staff."
            )
        if (outcome := self.tape[digest]) is None:
            raise Withheld
        return outcome


def in_float32(value: Any) -> object:
    if isinstance(value, list):
        return [in_float32(part) for part in value]
    if isinstance(value, dict):
        return {key: in_float32(part) for key, part in value.items()}
    if isinstance(value, float | np.ndarray) and np.asarray(value).dtype.kind == "f":
        # Where one platform computes 0, another gets -0 or 1e-17.
        return np.where(np.abs(value) < 1e-14, 0, value).astype(np.float32)
    return value

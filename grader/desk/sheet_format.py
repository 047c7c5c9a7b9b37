"""The marking sheet: a row per student and target, with a key that records what was sent."""

import re
import zlib
from typing import NamedTuple

from grader.errors import InputError

EDITABLE = ("mark", "deduction", "comment")
COLUMNS = ("student", "question", "answer", "rubric", "out of", *EDITABLE, "key")
_KEY = re.compile(r"k(\w{12})_(\w{8})_([0-9]{1,15})_(\w*)_([0-9]+(?:\.[0-9]+)?|)", re.ASCII)


class Key(NamedTuple):
    """Lets a returning row be told apart as untouched, edited, or edited behind someone's back.

    It also names the student, since spreadsheets turn ids such as 007 into numbers.
    """

    handle: str
    target: str  # as `target_code` gives it
    version: int
    basis: str
    mark: str  # as sent: a rubric's points may change while the sheet is out

    def __str__(self) -> str:
        return "k" + "_".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> "Key":
        if not (match := _KEY.fullmatch(text)):
            raise InputError("its key was changed; restore it from the sheet that was sent out")
        handle, target, version, basis, mark = match.groups()
        return cls(handle, target, int(version), basis, mark)


def target_code(target: str) -> str:
    return f"{zlib.crc32(target.encode()):08x}"

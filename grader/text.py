"""Text from files that people have saved, and text for a terminal."""

import logging
import re

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of every empty file
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def decode(content: bytes, code_page: str = "cp1252") -> tuple[str, str]:
    """The text, with LF line ends, and its encoding: a byte order mark's, UTF-8 or `code_page`."""
    from bs4.dammit import UnicodeDammit  # slow to import, and `printable` does not need it

    found = UnicodeDammit(content, user_encodings=["utf-8", code_page, "latin-1"])
    return unix_lines(found.unicode_markup or ""), found.original_encoding or "utf-8"


def to_text(content: bytes, code_page: str = "cp1252") -> str:
    return decode(content, code_page)[0]


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'s' * (count != 1)}"


def printable(line: str) -> str:
    """With control characters spelled out, so that a terminal shows them and obeys none."""
    return _CONTROL.sub(lambda found: f"<U+{ord(found[0]):04X}>", line)

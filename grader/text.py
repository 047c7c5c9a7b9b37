"""Bytes to text, for every file that a person may have saved."""

import logging

from bs4.dammit import UnicodeDammit

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of every empty file


def to_text(content: bytes, code_page: str = "cp1252") -> str:
    """Follows a byte order mark, else reads UTF-8, else `code_page`. Lines end in LF."""
    return unix_lines(
        UnicodeDammit(content, user_encodings=["utf-8", code_page]).unicode_markup or ""
    )


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

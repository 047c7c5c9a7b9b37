"""The two ways in which a typed formula can have no value."""

import unicodedata

_CONTEXT = 60  # characters shown on each side of the place


class Unreadable(Exception):
    """The text is not a formula. `pointer` is the text, with a caret under the place."""

    def __init__(self, message: str, text: str = "", position: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.position = position
        before, after = text[:position], text[position:]
        if len(before) > _CONTEXT:
            before = "..." + before[-_CONTEXT:]
        if len(after) > _CONTEXT:
            after = after[:_CONTEXT] + "..."
        before, after = _printable(before), _printable(after)
        self.pointer = f"{before}{after}\n{' ' * sum(map(_width, before))}^"


class Undefined(Exception):
    """The formula was read, but the shapes of its parts do not fit."""


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def _width(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1

"""The names that one question knows, and the ways they can be spelled in plain notation."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from grader.judging.formulas.functions import NONE, Function, functions
from grader.judging.formulas.notation import to_plain
from grader.judging.formulas.tree import Node

_SHORT_NAMES = {"epsilon": ("eps", "varepsilon"), "lambda": ("lam", "lambda_")}
_DERIVATIVES = [
    *("d {f}/d {x}", "d/d {x} {f}", "(d/d {x}) {f}", "d {f}_d{x}", "d_{x} {f}"),
    *(r"\frac{{d {f}}}{{d {x}}}", r"\frac{{d}}{{d {x}}} {f}"),
]
# An accent or an index that the question does not declare leaves a symbol's meaning alone.
_DECORATION = re.compile(
    r"_?(?:bar|tilde|hat)|\s*_(?:pi|theta|[tijkdn])|\[[ijk]\]|\s*\^\s*(?:pi|\{\s*pi\s*\})"
)
_INDEX = r"(?:\{[^{}]*\}|\([^()]*\)|[ijkdnhDNH](?![A-Za-z])|[ijk])"
_LIMITS = re.compile(rf"_{_INDEX}(?:\s*\^\s*{_INDEX})?")


class Name(NamedTuple):
    """One reading of the text from `start` to `end`."""

    start: int
    end: int
    spelling: str
    meaning: Node | Function
    decorated: bool = False


class Vocabulary:
    def __init__(self, symbols: tuple[str, ...], matrices: bool) -> None:
        self.symbols = symbols
        self.matrices = matrices
        self.functions = functions(symbols, matrices)
        # For a value such as G = G(x2): each declared argument, and what the call then means.
        self.calls: dict[str, dict[str, Node]] = {}
        self.equal_argument: Callable[[str, str], bool] = str.__eq__
        self._spellings: dict[str, dict[str, Node | Function]] = {}  # by first character
        for name, function in self.functions.items():
            for spelling in (name, name.title(), name.upper()):
                self._add(spelling, function)
        self._add("pi", Node("constant", text="pi"))
        self._add("None", NONE)
        if matrices:
            self._add("I", Node("constant", text="I"))
        for symbol in symbols:
            self._add_other_spellings(symbol)
        for symbol in symbols:
            self._add(symbol, _symbol(symbol))

    def add_alias(self, spelling: str, meaning: Node) -> None:
        spelling = to_plain(spelling).text.strip()
        self._add(spelling, meaning)
        if call := re.fullmatch(r"(\w+)\s*(\(.+\))", spelling):
            head, argument = call.groups()
            self.calls.setdefault(head, {})[argument] = meaning
            if meaning == _symbol(head) and f"d{head}" in self.symbols:
                self._add_derivative(head, argument)

    def names_at(self, text: str, start: int) -> Iterator[Name]:
        """Every name that the text could hold at `start`, with and without what decorates it."""
        for spelling, meaning in self._spellings.get(text[start], {}).items():
            if not text.startswith(_first_word(spelling), start):
                continue
            if not (match := pattern(spelling).match(text, start)):
                continue
            yield Name(start, match.end(), spelling, meaning)
            if isinstance(meaning, Node):
                while match := _DECORATION.match(text, match.end()):
                    yield Name(start, match.end(), spelling, meaning, decorated=True)
            elif spelling in ("sum", "prod") and (limits := _LIMITS.match(text, match.end())):
                yield Name(start, limits.end(), spelling, meaning, decorated=True)

    def _add(self, spelling: str, meaning: Node | Function) -> None:
        self._spellings.setdefault(spelling[0], {})[spelling] = meaning

    def _add_other_spellings(self, symbol: str) -> None:
        for short in _SHORT_NAMES.get(symbol, ()):
            self._add(short, _symbol(symbol))
        if symbol.startswith("sum_"):  # its terms may be named, though only inside a sum
            self._add(symbol[4:], _symbol(symbol[4:]))
        if re.fullmatch("d[A-Za-z]", symbol):
            if not self.matrices:
                self._add(f"{symbol[1]}'", _symbol(symbol))
            self._add(f"{symbol[1]}_prime", _symbol(symbol))

    def _add_derivative(self, head: str, argument: str) -> None:
        derivative = _symbol(f"d{head}")
        self.calls.setdefault(derivative.text, {})[argument] = derivative
        for form in _DERIVATIVES:
            for function in (head, head + argument):
                self._add(form.format(f=function, x=argument[1:-1].strip()), derivative)


def _symbol(name: str) -> Node:
    return Node("symbol", text=name)


@cache
def _first_word(spelling: str) -> str:
    return re.split("(?<=.)[^A-Za-z]", spelling)[0]


@cache
def pattern(spelling: str) -> re.Pattern[str]:
    """Matches a spelling however it is spaced, with or without underscores: x1 is also x_1."""
    source, previous = "", ""
    for gap, piece in re.findall(r"([\s_]*)([A-Za-z]+|\d+|[^\s_]|(?<=_)$)", spelling):
        if previous.isalpha() and piece in (",", ")"):  # f(a) is also f(ã)
            source += f"(?:{_DECORATION.pattern})?"
        if piece == "*":  # however the product is written
            source += r"\s*[*@]?"
        elif previous == "^":
            source += rf"\s*(?:{re.escape(piece)}|\{{\s*{re.escape(piece)}\s*\}})"
        elif previous.isalnum() and " " not in gap and (piece.isalnum() or not piece):
            source += "_?" + piece
        else:
            source += (r"\s*" if previous else "") + re.escape(piece)
        previous = piece
    return re.compile(source)

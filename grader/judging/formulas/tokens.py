"""Split plain notation into tokens. What a run of letters means depends on the vocabulary."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from grader.judging.formulas.errors import Unreadable
from grader.judging.formulas.grammar import Lexeme
from grader.judging.formulas.tree import Node, number
from grader.judging.formulas.vocabulary import Name, Vocabulary, pattern

_MAX_WORD = 60
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|"}
_ENDS_OPERAND = ("LEAF", "_CLOSE", "_END_BAR", "_TRANSPOSE")
_TERMINALS = {"^": "_POWER", ",": "_COMMA", "+": "SIGN", "-": "SIGN", "/": "TIMES", "*": "TIMES"}
_SPACE = re.compile(r"\s*")
_NUMBER = re.compile(r"(?:[0-9]+(?:\.(?![A-Za-z])[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_WORD = re.compile(r"[A-Za-z0-9_]*(?:(?<=_)\{[^{}]*\})?")
_EULER = re.compile(r"e(?=\s*\^)")
_OPENS = re.compile(r"\s*[(\[{]")
_KEYWORD = re.compile(r"(?:a_)?(min|max)\s*=")
# Any other full stop is a product, as in A.min(r, 1).
_METHOD = re.compile(r"\.(\w+(?=\(\))|(?:dot|matmul|clamp|clip|pow|minimum|maximum)(?=\())")
_FRACTION_OR_ROOT = re.compile(r"\\frac|root\b")
_TRANSPOSE = re.compile(r"\^\s*(?:T|\{\s*T\s*\})|\.T|\.t\(\)|'")
_LOOSE_TRANSPOSE = re.compile(r"\^\s*(?:t(?![a-z])|[{(]\s*[Tt]\s*[})])")
_IDENTITY = re.compile(r"(?:eye|identity)\((?:[^()]|\([^()]*\))*\)")
_INDEX = re.compile(r"_[ijkd]\b|\[[ijk]\]")
_ADDS = re.compile(r"[\w)\]}]\s*[+-]")


class Tokenizer:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.position = 0
        self.previous = Lexeme("", "", 0)
        self.brackets: list[Lexeme] = []
        self.readings: dict[int, list[list[Name]]] = {}

    def __iter__(self) -> Iterator[Lexeme]:
        while self._take(_SPACE) and self.position < len(self.text):
            lexemes = self._next()
            yield from lexemes
            self.previous = lexemes[-1]
        if self.brackets:
            opener = self.brackets[-1]
            raise Unreadable(f"This '{opener.text}' is never closed.", position=opener.position)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
        return match

    def _next(self) -> list[Lexeme]:
        start, character = self.position, self.text[self.position]
        if match := self._take(_NUMBER):
            return [self._number(match[0], start)]
        if self.vocabulary.matrices and self._transpose():
            return [Lexeme("_TRANSPOSE", "^T", start)]
        if self.vocabulary.matrices and self._take(_IDENTITY):
            return [Lexeme("LEAF", "I", start, Node("constant", text="I"))]
        if match := self._take(_KEYWORD):
            return [Lexeme("KEYWORD", match[1], start)]
        if (match := self._take(_METHOD)) and match[1] in self.vocabulary.functions:
            return [Lexeme("METHOD", match[1], start, self.vocabulary.functions[match[1]])]
        self.position = start
        if names := self._word():
            return [self._name(name) for name in names]
        if match := self._take(_FRACTION_OR_ROOT):
            return [Lexeme("_ROOT" if match[0] == "root" else "_FRACTION", match[0], start)]
        if character.isalpha():
            raise self._unknown(_WORD.findall(self.text, start)[0] or character)
        self.position += 1
        return [self._punctuation(character, start)]

    def _transpose(self) -> bool:
        could_be_power = "t" in self.vocabulary.symbols or "T" in self.vocabulary.symbols
        return bool(self._take(_TRANSPOSE) or (not could_be_power and self._take(_LOOSE_TRANSPOSE)))

    def _number(self, digits: str, start: int) -> Lexeme:
        if self.previous.text[-1:].isdigit() and _NUMBER.fullmatch(self.previous.text):
            raise Unreadable("An operator is missing between two numbers.", position=start)
        if math.isinf(float(digits)):
            raise Unreadable("This number is too large.", position=start)
        return Lexeme("LEAF", digits, start, number(float(digits), start))

    def _punctuation(self, character: str, start: int) -> Lexeme:
        if character in _TERMINALS:
            return Lexeme(_TERMINALS[character], character, start)
        if character == ".":
            return Lexeme("TIMES", "*", start)
        if character in "@⊙":
            return Lexeme("TIMES", character if self.vocabulary.matrices else "*", start)
        closes = bool(self.brackets) and _CLOSERS[self.brackets[-1].text] == character
        if closes and (character != "|" or self.previous.terminal in _ENDS_OPERAND):
            self.brackets.pop()
            return Lexeme("_END_BAR" if character == "|" else "_CLOSE", character, start)
        if character in _CLOSERS:
            self.brackets.append(Lexeme("_BAR" if character == "|" else "_OPEN", character, start))
            return self.brackets[-1]
        if character in ")]}":
            raise Unreadable(f"This '{character}' has no bracket to match it.", position=start)
        raise Unreadable(f"{character!r} has no meaning here.", position=start)

    def _unknown(self, word: str) -> Unreadable:
        allowed = ", ".join(self.vocabulary.symbols) or "numbers"
        message = f"'{word[:_MAX_WORD]}' is not a symbol of this question. Use only {allowed}."
        return Unreadable(message, position=self.position)

    def _word(self) -> list[Name]:
        """The names that the word at this position is made of; none if it cannot be split."""
        start = self.position
        word = _WORD.match(self.text, start)
        if not word or len(word[0]) > _MAX_WORD or not (readings := self._split(start)):
            return []
        if len(readings) > 1:
            options = " or ".join("*".join(name.spelling for name in names) for names in readings)
            raise Unreadable(f"'{word[0]}' could mean {options}: write the *.", position=start)
        self.position = readings[0][-1].end
        return readings[0]

    def _split(self, start: int) -> list[list[Name]]:
        """The best reading up to the end of a word, or two of them if they are equally good."""
        if start not in self.readings:
            names = list(self.vocabulary.names_at(self.text, start))
            if _EULER.match(self.text, start) and "e" not in self.vocabulary.symbols:
                names = [Name(start, start + 1, "e", Node("euler"))]
            readings = [
                [name, *rest]
                for name in names
                for rest in (self._split(name.end) if self._inside_word(name.end) else [[]])
            ]
            best = min(map(_rank, readings), default=None)
            distinct = {tuple(n.meaning for n in r): r for r in readings if _rank(r) == best}
            self.readings[start] = list(distinct.values())[:2]
        return self.readings[start]

    def _inside_word(self, position: int) -> bool:
        pair = self.text[position - 1 : position + 1]
        return len(pair) == 2 and pair.replace("_", "a").isalnum()

    def _name(self, name: Name) -> Lexeme:
        if not isinstance(name.meaning, Node):
            terminal = "FUNCTION" if _OPENS.match(self.text, name.end) else "PREFIX"
            return Lexeme(terminal, name.spelling, name.start, name.meaning)
        if name.meaning.kind == "euler":
            return Lexeme("_EULER", "e", name.start)
        meaning = self._call(name, name.meaning)
        return Lexeme("LEAF", name.spelling, name.start, replace(meaning, position=name.start))

    def _call(self, name: Name, node: Node) -> Node:
        """Take in the argument of a value that is declared as a call, such as G(x2)."""
        calls = self.vocabulary.calls.get(node.text)
        if not calls or not (opener := _OPENS.match(self.text, name.end)):
            return node
        argument = _bracketed(self.text, opener.end() - 1)
        inside = f"({argument[1:-1]})"
        for declared, meaning in calls.items():
            if pattern(declared).fullmatch(inside) or self.vocabulary.equal_argument(
                declared, inside
            ):
                self.position = opener.end() - 1 + len(argument)
                self._take(_INDEX)
                return meaning
        if not argument or argument[0] == "{" or _ADDS.search(argument):
            return node  # a product, as in A(1 + epsilon)
        value = node.text + next(iter(calls))
        message = (
            f"{node.text} stands for {value} only. If you mean that point, write just {node.text}. "
            f"A product is written {node.text}*(...)."
        )
        raise Unreadable(message, position=opener.end() - 1)


def _rank(names: list[Name]) -> tuple[int, int, int]:
    """Lower is better: the longest reading, then the fewest names, then the declared spellings."""
    return -names[-1].end, len(names), sum(name.decorated for name in names)


def _bracketed(text: str, start: int) -> str:
    """The text from the bracket at `start` to its partner, or nothing if it has none."""
    depth = 0
    for end in range(start, len(text)):
        depth += (text[end] in "([{") - (text[end] in ")]}")
        if not depth:
            return text[start : end + 1]
    return ""

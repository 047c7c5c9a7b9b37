"""From typed text to a tree: notation, then tokens, then the grammar."""

import re
from functools import lru_cache, partial

import numpy as np

from grader.judging.formulas.errors import Unreadable
from grader.judging.formulas.evaluation import evaluate_entrywise
from grader.judging.formulas.functions import NONE
from grader.judging.formulas.grammar import parse
from grader.judging.formulas.notation import Plain, to_plain
from grader.judging.formulas.tokens import Tokenizer
from grader.judging.formulas.tree import Node
from grader.judging.formulas.vocabulary import Vocabulary

_MAX_ARGUMENT = 80  # else calls inside calls would each read the rest of the text again
_STRUCTURE = re.compile(r"[][(){},;]|[-+*/<>!=]?=|\b(?:if|for|when|where|with|otherwise|or)\b")


def read_tree(text: str, vocabulary: Vocabulary) -> Node:
    plain = _right_side(to_plain(text), vocabulary.symbols)
    try:
        if not plain.text.strip():
            raise Unreadable("There is no formula here.", position=len(plain.text))
        tree = _parse(plain.text, vocabulary)
        for node in tree.walk():
            if node == NONE or (node.kind == "symbol" and node.text not in vocabulary.symbols):
                allowed = ", ".join(vocabulary.symbols)
                message = f"'{node.text}' cannot stand on its own here. Use only {allowed}."
                raise Unreadable(message, position=node.position)
    except Unreadable as error:
        raise Unreadable(error.message, text, plain.origins[error.position]) from None
    return tree


@lru_cache(maxsize=256)
def build_vocabulary(
    symbols: tuple[str, ...], aliases: tuple[tuple[str, str], ...], matrices: bool
) -> Vocabulary:
    vocabulary, declared = Vocabulary(symbols, matrices), Vocabulary(symbols, matrices)
    for spelling, meaning in aliases:
        try:
            vocabulary.add_alias(spelling, _parse(to_plain(meaning).text, declared))
        except Unreadable as error:
            raise ValueError(f"the alias {spelling!r} means {meaning!r}: {error}") from None
    if not matrices and vocabulary.calls:
        uncalled = tuple(alias for alias in aliases if "(" not in alias[0])
        vocabulary.equal_argument = partial(_equal, build_vocabulary(symbols, uncalled, matrices))
    return vocabulary


def _parse(text: str, vocabulary: Vocabulary) -> Node:
    return parse(Tokenizer(text, vocabulary), len(text))


def _right_side(plain: Plain, symbols: tuple[str, ...]) -> Plain:
    """Drop what stands before the last `=`, unless that is a condition or a second statement."""
    depth, start = 0, 0
    for match in _STRUCTURE.finditer(plain.text):
        depth += (match[0] in ("(", "[", "{")) - (match[0] in (")", "]", "}"))
        if depth or match[0] in (")", "]", "}"):
            continue
        if match[0] in ("+=", "-="):  # w += step is w + (step)
            text = f"{plain.text[: match.end() - 1]}({plain.text[match.end() :]})"
            return Plain(text[start:], [*plain.origins[start:], plain.origins[-1]])
        starred = match[0] == "*=" and plain.text[: match.start()].strip() not in symbols  # b*=1
        if match[0] != "=" and not starred:
            break
        start = match.end()
    return Plain(plain.text[start:], plain.origins[start:])


def _equal(vocabulary: Vocabulary, first: str, second: str) -> bool:
    """Whether two arguments, such as u/2 and 0.5*u, are the same function."""
    if len(second) > _MAX_ARGUMENT:
        return False
    try:
        trees = [read_tree(text, vocabulary) for text in (first, second)]
    except Unreadable:
        return False
    rng = np.random.default_rng(0)
    point = {symbol: rng.uniform(-2, 2, 8) for symbol in vocabulary.symbols}
    with np.errstate(all="ignore"):
        one, other = (evaluate_entrywise(tree, point) for tree in trees)
        return np.allclose(one, other, rtol=1e-9, atol=0)

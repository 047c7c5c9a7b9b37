"""Formulas as students type them: plain text, Python, Unicode or LaTeX. Nothing is executed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from grader.judging.formulas.errors import Undefined, Unreadable
from grader.judging.formulas.evaluation import evaluate_entrywise, evaluate_matrices
from grader.judging.formulas.tree import Node, render

__all__ = ["MAX_LENGTH", "Formula", "Undefined", "Unreadable", "read_formula"]

MAX_LENGTH = 1000


@dataclass(frozen=True)
class Formula:
    understood: str  # plain and unambiguous; it reads back as this formula
    tree: Node = field(repr=False)
    matrices: bool

    def evaluate(self, point: Mapping[str, Any]) -> np.ndarray:
        """The value at a point, with inf or nan where the arithmetic fails.

        Without matrices, each symbol is a float or an array of many points, and the result has
        one entry per point. With them, vectors are columns, a result with one entry is a scalar,
        and shapes that do not fit raise `Undefined`.
        """
        with np.errstate(all="ignore"):
            if self.matrices:
                return evaluate_matrices(self.tree, point)
            shape = np.broadcast_shapes(*map(np.shape, point.values()))
            return np.full(shape, evaluate_entrywise(self.tree, point))


def read_formula(
    text: str, symbols: Collection[str], aliases: Mapping[str, str] = {}, matrices: bool = False
) -> Formula:
    """Read a formula of `symbols`, or raise `Unreadable`.

    `aliases` maps other spellings to a symbol or a formula of the symbols; a faulty one is a
    ValueError. A key such as "G(x2)" also says that G is a value taken at x2, so that G(y2) is
    refused and, given a symbol dG, dG/dx2 and G'(x2) are read as that symbol.
    """
    # Imported here so that a run without formulas pays neither for lark nor for the patterns.
    from grader.judging.formulas.notation import restore_backslashes
    from grader.judging.formulas.reading import build_vocabulary, read_tree

    _check_length(text, text)
    vocabulary = build_vocabulary(tuple(symbols), tuple(aliases.items()), matrices)
    tree = read_tree(restore_backslashes(text.partition("#")[0]), vocabulary)
    understood = render(tree)
    _check_length(understood, text)
    return Formula(understood, tree, matrices)


def _check_length(written_out: str, text: str) -> None:
    if len(written_out) > MAX_LENGTH:
        message = f"Written out, the formula is longer than {MAX_LENGTH} characters."
        raise Unreadable(message, text[: 2 * MAX_LENGTH], min(len(text), MAX_LENGTH))

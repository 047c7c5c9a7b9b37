"""Whatever is typed, only the two stated exceptions escape, and `understood` reads back."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.judging.formulas import Undefined, Unreadable, read_formula

SCALARS = dict.fromkeys(["a", "mu", "x2", "G", "dG", "sum_s", "r", "X", "P"], np.arange(3.0) - 1)
MATRICES = SCALARS | {"a": 0.5, "mu": 2.0, "X": np.ones((3, 2)), "P": np.eye(3), "G": np.ones(2)}
ALIASES = {"G(x2)": "G", "G(a/mu)": "G", "q": "1 - mu"}
LEAVES = [*SCALARS, "q", "I", "pi", "2", "0", "1e22", ".5", "μ", "G(x_2)", "G'", "Σs", "None"]
FORMS = [
    *("%s+%s", "%s-%s", "%s*%s", "%s/%s", "%s %s", "%s%s", "%s^%s", "%s@%s", "%s⊙%s", "(%s)(%s)"),
    *("-%s^(%s)", "min(%s,%s)", "|%s|%s", r"\frac{%s}{%s}", "e^%s %s", "(%s)^T%s", "√%s %s"),
    *("clip(%s,max=%s)", "clip(1,%s,%s)", "(%s).dot(%s)", "%s+=%s", "G(%s)%s", r"\sqrt[%s]{%s}"),
]
SCRAPS = [*LEAVES, *"()[]{}|^_,.=+-*/\\' \f\t\n²₁ᵀ\u0304", r"\frac", r"\bar", "exp", "sum", "max="]

formulas = st.recursive(
    st.sampled_from(LEAVES),
    lambda part: st.builds(lambda form, *parts: form % parts, st.sampled_from(FORMS), part, part),
    max_leaves=8,
)
texts = formulas | st.lists(st.sampled_from(SCRAPS), max_size=10).map("".join) | st.text()


def check(text, matrices):
    point = MATRICES if matrices else SCALARS
    try:
        formula = read_formula(text, point, ALIASES, matrices)
    except Unreadable as error:
        line, caret = error.pointer.split("\n")
        assert line.isprintable() and caret.strip() == "^"
        return
    assert read_formula(formula.understood, point, ALIASES, matrices) == formula
    with contextlib.suppress(Undefined):
        assert formula.evaluate(point).dtype == float


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=2000, derandomize=True, database=None, deadline=None)
@given(texts, st.booleans())
def test_any_text(text, matrices):
    check(text, matrices)

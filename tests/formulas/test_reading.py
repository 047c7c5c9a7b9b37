"""The stated rules, the refusals and the limits."""

import subprocess
import sys

import numpy as np
import pytest

from grader.judging.formulas import MAX_LENGTH, Undefined, Unreadable, read_formula

SYMBOLS = ["a", "b", "c", "mu", "x1", "x2", "y2", "G", "dG", "sum_s"]
ALIASES = {"G(x2)": "G", "q": "1 - mu"}


def read(text):
    return read_formula(text, SYMBOLS, ALIASES)


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("a/b c", "(a/b)*c"),
        ("1/2a", "(1/2)*a"),
        ("a/b(1 + c)", "(a/b)*(1 + c)"),
        ("a/(b c)", "a/(b*c)"),
        ("a^2b", "a^2*b"),
        ("a^b^c", "a^(b^(c))"),
        ("-a^2", "-a^2"),
        ("(-a)^2", "(-a)^2"),
        ("a -b", "a - b"),
        ("a - (b - c)", "a - (b - c)"),
        ("e^-a b", "exp(-a)*b"),
        ("ln a b", "log(a)*b"),
        ("exp(a)^2", "exp(a)^2"),
        ("|a|b|c - |a||", "abs(a)*b*abs(c - abs(a))"),
        ("2q^2", "2*(1 - mu)^2"),
        ("G(a + b)", "G*(a + b)"),
        ("a -= b + c", "a - (b + c)"),
        ("z*=1-mu", "1 - mu"),
        ("clip(a, min=b)", "max(a, b)"),
    ],
)
def test_how_it_is_understood(text, understood):
    assert read(text).understood == understood


@pytest.mark.parametrize(
    ("marked", "phrase"),
    [
        ("▸", "no formula"),
        ("a =▸", "no formula"),
        ("a + ▸z", "'z' is not a symbol of this question. Use only a, b, c, mu"),
        ("μ² · ▸θ", "'theta' is not"),
        (r"\frac{\mu}{▸\zeta}", "'zeta' is not"),
        ("▸a2", "'a2' is not"),
        ("▸x12", "'x12' is not"),
        ("▸a_b", "'a_b' is not"),
        ("▸a_{t+1}", "'a_{t+1}' is not"),
        ("1 + ▸e", "'e' is not"),
        ("a*▸(b + c", "never closed"),
        ("(a + b▸]", "no bracket"),
        ("a +▸", "stops before"),
        ("a + ▸* b", "not expected"),
        ("0▸,5", "not expected"),
        ("1 ▸000", "between two numbers"),
        ("▸1e999", "too large"),
        ("▸min(a)", "arguments"),
        ("a ▸if b = 1", "'if' is not"),
        ("a▸, b = 1", "not expected"),
        ("a *▸= b", "no meaning"),
        ("a ▸>= b", "no meaning"),
        ("a + ▸None", "on its own"),
        ("sum s + ▸s", "on its own"),
        ("sum(▸a)", "sum or product"),
        ("G▸(y2)", "G stands for G(x2) only"),
        ("G'▸(y2)", "dG stands for dG(x2) only"),
        ("G▸(x2*a)", "G stands for G(x2) only"),
        ("dG/▸dx1", "'dx1' is not"),
        ("▸__import__('os')", "no meaning"),
    ],
)
def test_refusals_point_at_the_place(marked, phrase):
    text = marked.replace("▸", "")
    with pytest.raises(Unreadable) as caught:
        read(text)
    assert phrase in caught.value.message
    assert caught.value.pointer == f"{text}\n{' ' * marked.index('▸')}^"


def test_the_pointer_is_two_printable_lines():
    with pytest.raises(Unreadable) as caught:
        read("\frac{a}{b}\n+ \x1b[2J")
    assert caught.value.pointer == "\\frac{a}{b} + \ufffd[2J\n              ^"


def test_a_word_with_two_splittings_is_refused():
    with pytest.raises(Unreadable, match=r"a\*bc or ab\*c"):
        read_formula("abc", ["a", "ab", "bc", "c"])


def test_a_declared_name_beats_a_built_in_reading():
    symbols = ["w", "w_bar", "w_t", "e", "pi", "t"]
    assert read_formula("w̄ w_t e^2 π", symbols).understood == "w_bar*w_t*e^2*pi"
    assert read_formula("e^t", symbols, matrices=True).evaluate({"e": 2, "t": 3}) == 8


def test_a_faulty_alias_is_the_authors_fault():
    with pytest.raises(ValueError, match="the alias 'q'"):
        read_formula("a", ["a"], {"q": "1 - mu"})


@pytest.mark.parametrize(
    "text",
    ["a" * 10**7, "a+" * 400 + "a", "-" * 900 + "a", "a^" * 400 + "a", "G(" * 300 + ")" * 300],
    ids=["long", "chain", "signs", "tower", "calls"],
)
def test_excess_is_refused(text):
    with pytest.raises(Unreadable) as caught:
        read(text)
    assert len(caught.value.pointer) < 300


def test_brackets_alone_may_nest_up_to_the_length_limit():
    depth = MAX_LENGTH // 2 - 1
    assert read("(" * depth + "a" + ")" * depth).understood == "a"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "value"), [("9^9^9^9", np.inf), ("1/0", np.inf), ("(-1)^0.5", np.nan), ("2", 2.0)]
)
def test_every_point_gets_a_value_quietly(text, value):
    np.testing.assert_array_equal(read(text).evaluate({"a": np.ones(3)}), [value] * 3, strict=True)


POINT = {"X": np.arange(6.0).reshape(3, 2), "P": np.ones((3, 3)), "r": np.ones(3), "w": np.ones(2)}


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("X r", "a 3×2 matrix and a column of 3"),
        ("r X", "a column of 3 and a 3×2 matrix"),
        ("w + r", "a column of 2 and the other a column of 3"),
        ("w + r^T X", "a row of 2"),
        ("(P - 1) r", "a number"),
        ("X - I", "I is square"),
        ("X^-1", "square matrix"),
        ("r/P", "divided"),
    ],
)
def test_shapes_that_do_not_fit_are_named(text, phrase):
    with pytest.raises(Undefined, match=phrase):
        read_formula(text, POINT, matrices=True).evaluate(POINT)


@pytest.mark.parametrize("text", ["P^-1", "P^(9^9^9)", "P^0.5", "P^1e15"])
def test_matrix_powers_that_fail_are_not_finite(text):
    assert not np.isfinite(read_formula(text, POINT, matrices=True).evaluate(POINT)).any()


def test_importing_the_package_does_not_import_the_parser():
    code = "import sys, grader.judging.formulas; sys.exit('lark' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)

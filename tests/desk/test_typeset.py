import pytest
from bs4 import BeautifulSoup

from grader.desk.typeset import typeset


def page(text):
    return BeautifulSoup(typeset(text), "html.parser")


@pytest.mark.parametrize(
    "text",
    [
        r"so $\frac{a}{b}$ holds",
        r"so $ \frac{a}{b} $ holds",
        r"so $$\frac{a}{b}$$ holds",
        "so\n$$\n\\frac{a}{b}\n$$\nholds",
        r"so \(\frac{a}{b}\) holds",
        r"so \[\frac{a}{b}\] holds",
        "so\n\\[\n\\frac{a}{b}\n\\]\nholds",
        "\\begin{align}\nx &= \\frac{a}{b} \\\\\n&= 1\n\\end{align}\n\nholds",
        "$$\\begin{aligned}x &= \\frac{a}{b}\\end{aligned}$$ holds",
        "$$\\frac{a}{b}$$ holds\n\n$$c$$",
        "$$\nx\n- \\frac{a}{b}\n$$ holds",
        "\\[\\frac{a}{b}\\] holds",
        "\\begin{equation}\\frac{a}{b}\\end{equation} holds",
        "\n    Indented,\n\n    $\\frac{a}{b}$ holds\n    ",
    ],
)
def test_mathematics_is_typeset_and_the_words_after_it_are_kept(text):
    assert page(text).select_one("math mfrac").get_text() == "ab"
    assert "holds" in [word for part in page(text).stripped_strings for word in part.split()]


@pytest.mark.parametrize(
    "text",
    [
        "2*x*y and x**2 + y**2",
        "mu*(1-mu)*x",
        "a <b and c> d",
        "[x]: hidden",
        "![a](picture.png) and P[s](t)",
        "<!-- aside -->",
        "costs $5",
        "x" * 30_000 + "<b>",
    ],
    ids=lambda text: text[:20],
)
def test_nothing_typed_is_hidden_from_the_marker(text):
    assert page(text).get_text().strip() == text


def test_emphasis_and_broken_mathematics():
    shown = page(r"It is **not** $x^$")
    assert (shown.strong.get_text(), shown.code.get_text()) == ("not", "x^")


@pytest.mark.parametrize(
    "text",
    [
        "<script>document.title = 1</script>",
        r"$\text{<img src=x onerror=f()>}$",
        r"$\text{&#x3C;img src=x&#x3E;}$",
        r"$\href{javascript:f()}{x}$",
        r"$\style{position:fixed}{x} \class{primary}{y}$",
        r'$\color{red" onclick="f()}{x}$',
        r"$\text{</math><form class=mark><input name=score>}$",
        "[x](javascript:f())",
        '```" onclick="f()\nx\n```',
        r"$\newcommand{\a}{\a\a}\a$",
    ],
)
def test_student_text_brings_no_markup_of_its_own(text):
    for element in page(text).find_all():
        assert element.name in ("p", "pre", "code") or element.name.startswith("m")
        assert set(element.attrs) <= {"display", "stretchy", "form", "width"}

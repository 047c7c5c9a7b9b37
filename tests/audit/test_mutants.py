import textwrap

import pytest

from grader.audit.mutants import mutants


def names(body):
    source = "def f(x, y):\n" + textwrap.indent(body, "    ")
    return {mutant.name.removeprefix("f: ") for mutant in mutants(source, "f")}


@pytest.mark.parametrize(
    ("expression", "changed"),
    [
        ("x + y", {"x - y"}),
        ("x - y", {"x + y", "y - x"}),
        ("x / y", {"x * y", "y / x"}),
        ("x @ y", {"x * y", "y @ x"}),
        ("x >= y", {"x > y", "x <= y"}),
        ("x and y", {"x or y"}),
        ("-x", {"x"}),
        ("~x", {"x"}),
        ("not x", {"x"}),
        ("x.T", {"x"}),
        ("x.detach()", {"x"}),
        ("np.copy(x)", {"x"}),
        ("x.sum(axis=1)", {"x.mean(axis=1)", "x.sum(axis=0)", "x.sum(axis=2)"}),
        ("np.minimum(x, y)", {"np.maximum(x, y)"}),
        ("max(x, y)", {"min(x, y)"}),
        ("x.clamp(max=y)", {"x.clamp(min=y)"}),
        ("np.clip(x, y, z)", {"np.clip(x, z, y)"}),
        ("g(x, y, y)", {"g(y, x, y)"}),
        ("g(keep=True)", {"g(keep=False)"}),
        ("x[:-1]", {"x[:1]", "x[:-2]", "x[:-0]"}),
    ],
)
def test_each_kind_of_change(expression, changed):
    assert names(f"return {expression}") == {f"{expression} -> {after}" for after in changed}


def test_a_squared_difference_is_not_swapped():
    assert "x - y -> y - x" not in names("return (x - y) ** 2")
    assert "x - y -> y - x" in names("return (x - y) ** 3")


def test_only_the_body_is_changed():
    source = '''
def other(): return 1 + 2
def f(x: A | None = -1) -> tuple[A | B]:
    """1 + 2"""
    assert x > 0
    y: A | None = x
    return y
'''
    assert list(mutants(source, "f")) == []


@pytest.mark.parametrize(
    "source",
    [
        "@torch.no_grad()\ndef f(x):\n    return x",
        "def f(x):\n    with torch.no_grad():\n        return x",
    ],
)
def test_no_grad_is_dropped(source):
    (mutant,) = mutants(source, "f")
    scope = {}
    exec(mutant.source, scope)  # torch is not defined here
    assert scope["f"](3) == 3
    assert "no_grad" in mutant.name


def test_each_mutant_runs_with_exactly_one_change():
    results = {}
    for mutant in mutants("def f(x):\n    x += 3\n    return (x + 2) * (x + 2)", "f"):
        scope = {}
        exec(mutant.source, scope)
        results[mutant.name] = scope["f"](5)
    assert results == {
        "f: x += 3 -> x -= 3": 16,
        "f: x += 3 -> x += 4": 121,
        "f: (x + 2) * (x + 2) -> (x + 2) / (x + 2)": 1,
        "f: x + 2 -> x - 2": 60,
        "f: x + 2 -> x + 3": 110,
        "f: x + 2 -> x - 2 #2": 60,
        "f: x + 2 -> x + 3 #2": 110,
    }


def test_names_survive_edits_elsewhere():
    assert names("return x - 1") < names("# a comment\ny = y * 2\nreturn x - 1")


def test_an_unknown_function_is_refused():
    with pytest.raises(ValueError, match="named g"):
        list(mutants("def f(): pass", "g"))

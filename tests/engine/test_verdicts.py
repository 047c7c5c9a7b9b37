"""What the judge concludes, and what it tells the student."""

import msgspec
import numpy as np
import pytest
from toy_bench import open_bench, stats

from grader.errors import InputError
from grader.judging import assert_close
from grader.judging.patterns import recognise

MEDIAN = "def mean(x): return np.median(x)"
TOTAL_CHECK = "checks/test_stats.py"


def test_feedback_gives_the_smallest_failing_input_and_where_it_differs(bench):
    result = bench.grade(stats("print('here')\nreturn x - x.mean() + (len(x) > 2)"))["centre"]
    assert result.evidence.inputs["x"].count(",") == 2
    assert "at [0]" in result.message
    assert result.evidence.expected != result.evidence.actual
    assert result.evidence.printed == "here\n"


def test_feedback_holds_nothing_of_ours(bench):
    results = bench.grade(stats("return np.linalg.inv(x)"))
    assert [place.file for place in results["centre"].evidence.trace] == ["work.py"]
    assert b"grader" not in msgspec.json.encode(results)


@pytest.mark.parametrize(
    "form",
    ["list(y)", "tuple(y.tolist())", "y.astype('float32')", "y[::-1][::-1]", "(v for v in y)"],
)
def test_any_container_and_float32_are_right(bench, form):
    assert bench.scores(stats(f"y = x - x.mean()\nreturn {form}")) == [3, 3, 3]


def test_a_mistake_is_named_only_if_it_agrees_on_every_case(bench):
    named = bench.grade([stats(), MEDIAN])["mean"]
    assert (named.mistake, named.hint[:24]) == ("takes_median", "This is the middle value")
    almost = bench.grade([stats(), f"{MEDIAN} + (len(x) == 12)"])["mean"]
    assert (almost.status, almost.mistake, almost.hint) == ("wrong", None, "")


def test_unrecognised_answers_that_behave_alike_share_a_behaviour(bench):
    bodies = ["return x + 1", "return [1 + v for v in x.tolist()]", "return x + 2"]
    first, same, other = (bench.grade(stats(body))["centre"].behaviour for body in bodies)
    assert first == same != other


@pytest.mark.parametrize("mistaken", [MEDIAN, "def mean(x): return -np.mean(x)"])
def test_a_carried_mistake_costs_once(bench, mistaken):
    results = bench.grade([stats("return x - mean(x)"), mistaken])
    assert [result.score for result in results.values()] == [0, 3, 3]
    assert "`mean`" in results["centre"].note


@pytest.mark.parametrize("body", ["return x - np.median(x)", "return x + mean(x)"])
def test_a_repeated_or_further_mistake_is_not_forgiven(bench, body):
    assert bench.scores([stats(body), MEDIAN]) == [0, 0, 3]


def test_a_mistake_is_carried_along_a_route_that_only_an_alternative_takes(copy_toy):
    route = "return mean(x) * len(x)"
    imports = "from grader.judging import alternative\n"
    changes = ("return sum(x.tolist())", route), (imports, f"{imports}from ...stats import mean\n")
    with open_bench(copy_toy(*changes, file="checks/alternatives/stats.py")) as bench:
        assert bench.scores([stats(), MEDIAN, f"def total(x): {route}"]) == [0, 3, 3]


@pytest.mark.parametrize(
    ("raises", "body", "score"),
    [
        ("len(x) == 2", "return mean(x) * len(x)", 3),
        ("len(x) == 2", "return mean(x) * len(x) + 1", 0),
        ("len(x) > 0", "return mean(x) * len(x)", 0),  # nothing of it could be tested
    ],
)
def test_a_mistake_that_raises_is_carried_where_enough_cases_remain(copy_toy, raises, body, score):
    mistaken = f"np.median(x[:: 0 if {raises} else 1])"
    toy = copy_toy(("np.median(x)", mistaken), file="checks/mistakes/stats.py")
    solutions = (toy / "stats.py").read_text()
    (toy / "stats.py").write_text(solutions.replace("np.sum(x)\n", "mean(x) * len(x)\n"))
    with open_bench(toy) as bench:
        work = [stats(), f"def mean(x): return {mistaken}", f"def total(x): {body}"]
        results = bench.grade(work)
    assert (results["mean"].mistake, results["total"].score) == ("takes_median", score)


def test_a_mistake_is_not_carried_into_a_question_that_it_masks(copy_toy):
    masking = '@mistake("mean")', '@mistake("mean", masks=["centre"])'
    with open_bench(copy_toy(masking, file="checks/mistakes/stats.py")) as bench:
        assert bench.scores([stats("return x - mean(x)"), MEDIAN]) == [0, 0, 3]


def test_a_route_that_never_ends_with_the_mistake_is_given_up(copy_toy):
    route = "while abs(mean(x) - x.mean()) > 1e-9: pass\n    return x.sum()"
    imports = "from grader.judging import alternative\n"
    changes = ("return sum(x.tolist())", route), (imports, f"{imports}from ...stats import mean\n")
    with open_bench(copy_toy(*changes, file="checks/alternatives/stats.py")) as bench:
        results = bench.grade([stats(), MEDIAN, "def total(x): return mean(x)"])
    assert results["total"].status == "wrong"


def test_a_failure_points_at_the_earlier_one_beneath_it(bench):
    results = bench.grade([stats("return x - mean(x)"), "def mean(x): return x[0] + 1"])
    assert "`mean`, which fails too" in results["centre"].note


A, B = np.array([[1.0, 2], [3, 5]]), np.array([7.0, -1, 4])


@pytest.mark.parametrize(
    ("actual", "expected", "name"),
    [
        (A.T, A, "transposed"),
        (-A, A, "negated"),
        (2.5 * A, A, "constant_factor"),
        ([B, A], [A, B], "swapped_outputs"),
        ({"value": 2.0, "gradient": None}, {"value": 2.0, "gradient": B}, "gradient_missing"),
        ({"value": 3.0, "gradient": None}, {"value": 2.0, "gradient": B}, None),
        (A + 1, A, None),
        (0 * A, A, None),
        (4.0, 2.0, None),
    ],
)
def test_general_diagnoses(actual, expected, name):
    found = recognise([(actual, expected)])
    assert (found and found.name) == name


@pytest.mark.parametrize(
    "actual", [B[:, None], B[:1], [7, -1, "4"], None, B * np.inf, B + 0.01, {}]
)
def test_comparison_refuses(actual):
    with pytest.raises(AssertionError):
        assert_close(actual, B)


@pytest.mark.parametrize(
    ("line", "status", "mistake"),
    [
        (r"square_formula = r'\left(b + a\right)^{2}'", "passed", None),
        ("square_formula = '(a + b)**2  # binomial'", "passed", None),
        ("square_formula = 'a² + b²'", "wrong", "drops_cross_term"),
        ("square_formula = '(a + c)^2'", "unreadable", None),
        ("square_formula = '9^9^9^9'", "wrong", None),
        ("square_formula = print", "unreadable", None),
        ("square_formula = ' '", "missing", None),
        ("half_answer = '1/2'", "passed", None),
        ("half_answer = '[[.5, 1]]'", "wrong", None),
        (f"half_answer = '{'9' * 400}'", "unreadable", None),
        ("half_answer = 0.4", "wrong", None),
        ("half_answer = [0.5, [1]]", "unreadable", None),
        ("even_choice = 'c and a'", "passed", None),
        ("even_choice = {'A', 'C'}", "passed", None),
        ("even_choice = 'A'", "wrong", None),
        ("even_choice = 'ABC'", "wrong", "three_is_even"),
        ("even_choice = 'AZ'", "unreadable", None),
        ("why_written = 'Because.'", "needs_marking", None),
        (r"why_written = 'Since \xi is 0.'", "needs_marking", None),
        ("why_written = ''", "missing", None),
    ],
)
def test_typed_answers(bench, line, status, mistake):
    result = bench.grade(line, exercise="theory")[line.split()[0]]
    assert (result.status, result.mistake) == (status, mistake)
    assert "0.5," not in result.message


@pytest.mark.parametrize("fault", ["1 / 0", "__import__('pytest').skip()", "assert False"])
def test_a_faulty_check_is_neither_a_pass_nor_a_wrong_answer(copy_toy, fault):
    folder = copy_toy(('"""the sum is right"""', fault), file=TOTAL_CHECK)
    with open_bench(folder) as bench:
        statuses = [result.status for result in bench.grade(stats()).values()]
    assert statuses == ["passed", "passed", "grader_error"]


def test_a_hanging_check_meets_the_backstop(copy_toy, monkeypatch):
    from grader.judging import plugin

    monkeypatch.setattr(plugin, "_BACKSTOP", plugin._BACKSTOP._replace(timeout=1))
    folder = copy_toy(('"""the sum is right"""', "while True: pass"), file=TOTAL_CHECK)
    with open_bench(folder) as bench:
        assert bench.grade(stats())["total"].status == "grader_error"


def test_checks_share_points_and_may_ask_more_of_a_student(copy_toy):
    more = """
@question("centre", weight=2)
@__import__("pytest").mark.parametrize("size", [5])
def test_twice(student, rng, size):
    once = student(rng.normal(size=size))
    assert abs(student(once) - once).max() < 1e-6, "Centring again moved it."

@question("total")"""
    with open_bench(copy_toy(('\n@question("total")', more), file=TOTAL_CHECK)) as bench:
        assert bench.scores(stats()) == [3, 3, 3]
        assert bench.scores(stats("return x - x.min()")) == [3, 2, 3]
        assert bench.scores(stats("return x - 1")) == [3, 0, 3]


def test_a_check_of_no_question_is_refused_by_name(copy_toy):
    folder = copy_toy(('@question("total")', '@question("totl")'), file=TOTAL_CHECK)
    with pytest.raises(InputError, match=r"test_total.*totl"), open_bench(folder):
        pass

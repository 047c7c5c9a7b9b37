"""Faults known from other graders, from a zip to the marks, under an ASCII locale."""

import os
import shutil

import pytest
from intake import faulty_class
from intake.faulty_class import COSTLY, DRAWS, HARMLESS
from intake.handins import write
from toy_bench import TOY, run_grader

from grader.results.store import Store

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def grader(*arguments):
    return run_grader(*arguments, env=os.environ | ASCII_LOCALE)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("faults"), {"class.zip": faulty_class.download()})
    toy = write(shutil.copytree(TOY, folder / "toy"), faulty_class.EXTRA)
    run = grader("grade", toy, folder / "class.zip", "--out", folder / "out", "--seed", 1)
    assert run.stdout.startswith("Graded"), run.stderr
    return Store(folder / "out"), run.stdout


@pytest.fixture
def store(graded):
    return graded[0]


def verdict(store, student, question="stats.centre"):
    return next(each for each in store.result(student).questions if each.id == question)


def scores(store, student):
    return [verdict(store, student, f"stats.{name}").score for name in ("mean", "centre", "total")]


def report(store, student):
    return (store.student_folder(student) / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("student", HARMLESS)
def test_right_work_earns_full_marks(store, student):
    assert scores(store, student) == [3, 3, 3], verdict(store, student)


@pytest.mark.parametrize("student", COSTLY)
def test_a_mishap_costs_one_question(store, student):
    assert scores(store, student) == [3, 0, 3]
    assert verdict(store, student).status == COSTLY[student][1], verdict(store, student)


@pytest.mark.parametrize(
    ("student", "said"),
    [
        ("latin-1", "stats.py is not saved as UTF-8"),
        ("accented script", "solución.py was graded"),
        ("renamed notebook", "my q3.ipynb was graded"),
        ("two attempts", "Graded: 2027-01-06_0900/stats.py, 2027-01-06_0900/theory.py."),
        ("duplicated cell", "centre is defined in cells 3, 4"),
        ("markdown cell", "centre is in cell 3 of toy.ipynb, which is not a Python code cell"),
        ("key error", "KeyError"),
        ("key error", "toy.ipynb, cell 3, line 2"),
        ("needs input", "input() cannot be used"),
        ("needs input", "toy.ipynb, cell 3, line 2"),
        ("two lines", "one\ntwo"),
        ("unicode minus", "x − μ, café &lt;b&gt;"),
        ("ungradable", "toy.ipynb is not a whole notebook"),
    ],
)
def test_the_report_says_what_happened(store, student, said):
    assert said in report(store, student)


def test_nothing_comes_from_the_earlier_attempt(store):
    assert verdict(store, "two attempts", "theory.half_answer").status == "missing"


def test_a_pdf_reaches_the_marker(store):
    assert store.document("accented pdf", "devoir n°1 é.pdf").read_bytes() == b"%PDF-1.4"
    assert verdict(store, "accented pdf", "theory.why_written").status == "needs_marking"


@pytest.mark.parametrize("student", DRAWS)
def test_any_way_of_drawing_passes(store, student):
    assert verdict(store, student, "extra.draw").status == "passed"


def test_a_question_worth_nothing_is_checked_and_gives_nothing(store):
    bonus = verdict(store, "bonus", "extra.bonus")
    assert (bonus.status, bonus.score) == ("passed", 0)


def test_a_broken_check_is_a_grader_error_and_is_listed(graded):
    store, printed = graded
    assert verdict(store, "trips a check", "extra.bonus").status == "grader_error"
    assert "trips a check" in printed and "ungradable" in printed


def test_feedback_holds_no_solution_and_no_check(store):
    for secret in ("x - mean(x)", "assert_close", "The deviations add up"):
        assert secret not in report(store, "wrong")


def test_outputs_never_reach_the_results(store):
    assert all(
        path.stat().st_size < 50_000 for path in store.student_folder("huge output").iterdir()
    )


def test_the_class_exports_under_an_ascii_locale(store, tmp_path):
    run = grader("export", store.folder, "--to", "markus", "--automatic-only", "--out", tmp_path)
    assert run.returncode == 0, run.stderr
    assert "\nZoé,9,0,0\n" in (tmp_path / "markus.csv").read_text(encoding="utf-8")

"""The verdicts of a handout, in this process and on one warm server."""

import contextlib

import psutil
import pytest

from grader.errors import InputError
from grader.handout.recording import PUBLIC_SEED
from grader.intake import read_work
from grader.judging.judge import Judge
from grader.judging.key import LiveKey
from grader.judging.plugin import collect
from grader.sandbox import wire
from grader.sandbox.confinement import Plan
from grader.sandbox.launchers import launchers
from grader.sandbox.probes import setup_for
from grader.selfcheck.checker import open_checker
from grader.selfcheck.watching import watch
from grader.selfcheck.work import find_work

MEAN = "np.sum(x) / len(x)"


@pytest.fixture(scope="module")
def checker(released):
    with open_checker(released, released.assignment.questions) as opened:
        yield opened


@pytest.fixture(scope="module")
def staff(toy):
    """Grades a folder with the real key."""
    suite = collect(toy, toy.questions)
    with launchers(setup_for(toy, toy.questions), Plan()) as (launcher,):

        def grade(folder, seed):
            judge = Judge(suite, LiveKey(toy), seed)
            return judge.grade(read_work(folder, toy), toy.questions, launcher)[0]

        yield grade


@pytest.fixture
def check(checker, desk):
    def run(*targets):
        with contextlib.chdir(desk.root):
            work = find_work(targets)
        return checker.check(work.read(), work.questions)

    return run


def test_the_untouched_handout_fails_and_a_solved_one_passes(check, desk):
    untouched = check()
    assert {row.result.status for row in untouched.rows} == {"missing"}
    assert untouched.exit_status == 1
    assert not untouched.notes
    desk.solve()
    solved = check()
    assert solved.exit_status == 0
    assert "Only the public checks ran" in solved.text()


@pytest.mark.parametrize(
    ("file", "old", "new", "shown"),
    [
        ("stats.py", MEAN, "np.median(x)", "Hint: This is the middle value"),
        ("stats.py", MEAN, "-np.mean(x)", "right but for its sign"),
        ("stats.py", MEAN, "{}['a']", "KeyError: 'a'"),
        ("stats.py", MEAN, "print('seen') or 7", "Printed:  seen"),
        ("stats.py", "return np.sum(x)\n", "return (\n", "SyntaxError"),
        ("theory.py", " + 2*a*b", "", "Squaring does not distribute"),
        ("theory.py", "0.5", "'a half'", "could not be read"),
        ("theory.py", '"AC"', '"AZ"', "Give only the letters"),
    ],
)
def test_feedback_is_that_of_final_grading(check, desk, staff, file, old, new, shown):
    desk.solve(old, new, file)
    report = check()
    assert report.exit_status == 1
    assert shown in report.text()
    for row, final in zip(report.rows, staff(desk.root, PUBLIC_SEED), strict=True):
        ours = row.result
        assert (ours.status, ours.score, ours.hint) == (final.status, final.score, final.hint)


def test_one_question_is_not_charged_for_an_earlier_mistake(check, desk):
    desk.solve(MEAN, "np.median(x)")
    (row,) = check("centre").rows
    assert not row.failed
    assert "given your `mean`" in row.details


def test_a_wrong_number_cannot_be_told_from_the_right_one(check, desk):
    desk.solve()
    right = check("half_answer").text()
    desk.solve("0.5", "0.7", "theory.py")
    assert check("half_answer").text() == right.replace("0.5", "0.7")
    assert "Only the form" in right


def test_hard_coded_public_cases_pass_locally_and_score_nothing(check, desk, toy, staff):
    key = LiveKey(toy)
    judge = Judge(collect(toy, toy.questions), key, PUBLIC_SEED)
    code = ""
    for question in toy.select("stats"):
        cases = [wire.decode(case)[0] for _, case in judge.rehearse(question)[1].order]
        table = {str(x.tolist()): key.solved(question)(x).tolist() for x in cases}
        code += f"def {question.name}(x):\n    return {table}.get(str(x.tolist()), 0)\n"
    (desk.root / "stats.py").write_text(code)
    assert check("stats").exit_status == 0
    assert [result.score for result in staff(desk.root, 7)[:3]] == [0, 0, 0]


def test_what_grading_would_refuse_is_noted(check, desk):
    desk.solve("import numpy as np", "import numpy as np, pandas, subprocess\nname = input()")
    report = check("stats")
    assert report.exit_status == 0
    assert [note.partition(",")[0] for note in report.notes] == ["stats.py"] * 3
    for expected in ("line 3: grading does not allow `pandas`", "no network", "line 4: nobody"):
        assert expected in report.text()


def test_a_script_is_checked_with_the_files_it_imports(check, desk):
    desk.solve("import numpy as np", "from helpers import np")
    (desk.root / "helpers.py").write_text("import os\nfrom lib.deeper import np")
    (desk.root / "lib").mkdir()
    (desk.root / "lib" / "deeper.py").write_text("import numpy as np")
    assert [row.verdict for row in check("stats.py").rows] == ["passed"] * 3
    assert len(check("stats.py", "theory.py").rows) == 7


def test_bad_targets_and_lost_files_are_named(check, desk):
    with pytest.raises(InputError, match=r"no exercise or question 'stat\.py'"):
        check("stat.py")
    desk.handout.recording.write_bytes(b"PK")
    questions = desk.handout.assignment.questions
    with pytest.raises(InputError, match="damaged"), open_checker(desk.handout, questions):
        pass
    desk.handout.support.rename(desk.root.parent / "elsewhere")
    with pytest.raises(InputError, match="no _grader folder"):
        check()


def test_an_unrecorded_case_is_our_fault(desk):
    checks = desk.handout.assignment_folder / "checks" / "test_stats.py"
    checks.write_text(checks.read_text().replace("-5, 5", "-6, 6"))
    desk.solve()
    assignment = desk.handout.assignment
    with open_checker(desk.handout, assignment.select("mean")) as checker:
        report = checker.check(read_work(desk.root, assignment), assignment.select("mean"))
    assert report.exit_status == 3
    assert "no expected result" in report.text()


def test_a_spare_worker_serves_the_next_run(desk, monkeypatch):
    monkeypatch.setenv("GRADER_START", "spawn")
    desk.solve()
    work, others = find_work([str(desk.root), "mean"]), set(psutil.Process().children())
    with open_checker(work.handout, work.questions) as checker:
        checker.get_ready()
        (spare,) = set(psutil.Process().children()) - others
        assert checker.check(work.read(), work.questions).exit_status == 0
        assert not spare.is_running()
        checker.get_ready()
    assert set(psutil.Process().children()) <= others


def test_watching_judges_only_what_changed(checker, desk):
    desk.solve("import numpy as np", "from helpers import np")
    (desk.root / "helpers.py").write_text("import numpy as np")
    with contextlib.closing(watch(find_work([str(desk.root)]), checker)) as runs:
        report, changed = next(runs)
        assert (report.exit_status, changed) == (0, {"stats", "theory"})
        (desk.root / "helpers.py").write_text("np = None")
        report, changed = next(runs)
        assert (len(report.failures), len(report.rows), changed) == (3, 7, {"stats"})

"""`grader grade` as a TA runs it."""

import csv
import json

import pytest
from toy_bench import TOY, run_grader, stats

from grader.assignment import load_assignment
from grader.batch import grade_class
from grader.errors import InputError
from grader.results.store import Store

RANDOM = "return x - x.mean() + np.random.default_rng().random() + np.random.rand()"


def write_class(folder, **scripts):
    for student, script in scripts.items():
        (folder / student).mkdir(parents=True, exist_ok=True)
        (folder / student / "stats.py").write_text(script)
    return folder


def verdicts(out):
    return {result.student: result.questions for result in Store(out).results()}


def test_one_command_gives_scores_and_reports(tmp_path):
    work = write_class(tmp_path / "class", s1=stats(), s2=stats("os.abort()"), s3="")
    done = run_grader("grade", TOY, work, "--out", tmp_path / "out")
    assert (done.returncode, done.stderr) == (0, "")
    result = json.loads((tmp_path / "out/students/s2/result.json").read_text())
    assert (result["format"], result["assignment"], result["score"]) == (1, "toy", 6)
    assert result["questions"][1].items() >= {"id": "stats.centre", "mistake": None}.items()
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        assert [row["stats.centre"] for row in csv.DictReader(file)] == ["3", "0", "0"]
    assert "SIGABRT" in (tmp_path / "out/students/s2/report.html").read_text()
    assert "students/s3/report.html" in (tmp_path / "out/index.html").read_text()
    assert [path.name for path in (work / "s1").iterdir()] == ["stats.py"]


@pytest.mark.parametrize(
    ("assignment", "submissions", "out", "says"),
    [
        (TOY, "nowhere", "out", "nowhere"),
        (TOY, "empty", "out", "empty"),
        ("gradient", "class", "out", "unknown assignment"),
        (TOY, "class", "theirs", "already holds"),
        (TOY, "class", "theirs/grades.csv", "already holds"),
        (TOY, "class", "experiment", "not written by this grader"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(tmp_path, assignment, submissions, out, says):
    write_class(tmp_path / "class", s1=stats())
    for folder in ("empty", "theirs", "experiment"):
        (tmp_path / folder).mkdir()
    (tmp_path / "theirs/grades.csv").write_text("mine")
    (tmp_path / "experiment/run.json").write_text("{}")
    before = sorted(tmp_path.rglob("*"))
    done = run_grader("grade", assignment, submissions, "--out", out, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert says in done.stderr
    assert sorted(tmp_path.rglob("*")) == before


def test_the_same_seed_gives_the_same_verdicts_whatever_the_jobs(tmp_path):
    work = write_class(tmp_path / "class", **{f"s{n}": stats(RANDOM) for n in range(4)})
    for jobs, seed in (1, 5), (3, 5), (2, 6):
        run_grader("grade", TOY, work, "--out", tmp_path / f"{jobs}", "-j", jobs, "--seed", seed)
    assert verdicts(tmp_path / "1") == verdicts(tmp_path / "3") != verdicts(tmp_path / "2")


def test_a_regrade_keeps_the_seed_and_redoes_only_what_changed(tmp_path, copy_toy):
    toy, out = copy_toy(), tmp_path / "out"
    work = write_class(tmp_path / "class", s1=stats(), s2=stats("return x"), s3=stats())
    run_grader("grade", toy, work, "--out", out)
    seed, untouched = Store(out).run().seed, (out / "students/s1/result.json").stat().st_mtime_ns

    write_class(work, s2=stats())
    printed = run_grader("grade", toy, work, "--out", out).stdout
    assert "(2 unchanged)" in printed
    assert "s2: 6 -> 9, as the submission changed (stats.centre)" in printed
    assert (out / "students/s1/result.json").stat().st_mtime_ns == untouched

    (toy / "stats.py").write_text((toy / "stats.py").read_text() + "    # edited\n")
    (toy / "stats.py").write_text((toy / "stats.py").read_text().replace("sum(x)\n", "prod(x)\n"))
    (work / "s3/stats.py").rename(tmp_path / "withdrawn.py")
    (work / "s3").rmdir()
    printed = run_grader("grade", toy, work, "--out", out).stdout
    assert "s1: 9 -> 6, as the checks or the seed changed (stats.total)" in printed
    assert "students/s3: graded earlier and kept" in printed
    assert Store(out).run().seed == seed


def test_a_grader_error_gives_status_3_and_the_rest_is_graded(tmp_path, copy_toy):
    toy = copy_toy(('"""the sum is right"""', "1 / 0"), file="checks/test_stats.py")
    done = run_grader(
        "grade", toy, write_class(tmp_path / "c", s1=stats()), "--out", tmp_path / "o"
    )
    assert done.returncode == 3
    statuses = [verdict.status for verdict in verdicts(tmp_path / "o")["s1"]]
    assert statuses[:3] == ["passed", "passed", "grader_error"]


def test_a_submitted_conftest_is_never_run(tmp_path):
    work = write_class(tmp_path / "class", s1=stats("return x"))
    for folder in (work, work / "s1"):
        for name in ("conftest.py", "test_stats.py", "sitecustomize.py"):
            (folder / name).write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    run_grader("grade", TOY, work, "--out", tmp_path / "out", cwd=work / "s1")
    assert Store(tmp_path / "out").result("s1").score == 6
    assert not (tmp_path / "ran").exists()


def test_replay_shows_the_case_that_failed(tmp_path):
    work = write_class(tmp_path / "class", s1=stats("print('\\x1b[2J')\nreturn x"))
    run_grader("grade", TOY, work, "--out", tmp_path / "out")
    printed = run_grader("replay", tmp_path / "out", "s1", "centre").stdout
    assert "stats.centre: wrong, 0 of 3 (as graded)" in printed
    assert verdicts(tmp_path / "out")["s1"][1].evidence.inputs["x"] in printed
    assert "\x1b" not in printed


def test_two_runs_never_write_to_one_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.batch.grading._DESK_MAY_HOLD_LOCK", 0)
    work = write_class(tmp_path / "class", s1=stats())
    with Store.claim(tmp_path / "out").lock(), pytest.raises(InputError, match="another grader"):
        grade_class(load_assignment(TOY), work, tmp_path / "out")
    assert not (tmp_path / "out/students").exists()


def test_a_full_disk_leaves_whole_files_and_the_run_resumes(tmp_path):
    work = write_class(tmp_path / "class", s1=stats(), s2=stats("return x"))
    out = tmp_path / "out"
    run_grader("grade", TOY, work, "--out", out)
    write_class(work, s2=stats())
    (out / "students/s2/.result.json.partial").symlink_to("/dev/full")
    done = run_grader("grade", TOY, work, "--out", out)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "No space left" in done.stderr
    assert Store(out).result("s2").score == 6
    assert run_grader("export", out, "--to", "csv").returncode == 2
    assert run_grader("grade", TOY, work, "--out", out).returncode == 0
    assert Store(out).result("s2").score == 9


def test_results_of_trusted_code_do_not_stand_in_a_confined_run(tmp_path):
    grade = "grade", TOY, write_class(tmp_path / "class", s1=stats()), "--out", tmp_path / "out"
    run_grader(*grade, "--trust-submissions")
    run_grader(*grade)
    assert "seccomp" in Store(tmp_path / "out").result("s1").protections


def test_the_run_keeps_the_text_of_written_questions_for_markers(tmp_path):
    run_grader("grade", TOY, write_class(tmp_path / "c", s1=stats()), "--out", tmp_path / "out")
    run = Store(tmp_path / "out").run()
    assert run.prompts.keys() == run.model_answers.keys()
    assert all(run.prompts.values()) and run.prompts

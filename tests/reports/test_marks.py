import pickle
import sqlite3

import pytest
from msgspec.structs import replace
from reports.classroom import CLAIM, CODE, PROOF, WHY, code, give, make_store, result, with_rubric

from grader.assignment import RubricItem
from grader.errors import InputError
from grader.reports.refresh import refresh
from grader.results.marks import apply_marks, load_marks, without_marks
from grader.results.marks_db import open_ledger
from grader.results.marks_model import Mark, Marks, validate


@pytest.fixture
def store(tmp_path):
    return make_store(tmp_path, result("s1"))


def final(store, fresh=None):
    return apply_marks(fresh or store.result("s1"), load_marks(store))


def test_a_folder_without_marks_is_left_untouched(store):
    before = set(store.folder.iterdir())
    assert load_marks(store) == Marks()
    assert set(store.folder.iterdir()) == before


def test_applying_is_idempotent_and_reversible(store):
    give(store, "s1", WHY, ticked=(PROOF,))
    give(store, "s1", CODE, deduction=1, comment="Loops")
    give(store, "s1", "neatness", deduction=5, comment="Untidy")
    marks = pickle.loads(pickle.dumps(load_marks(store)))
    marked = apply_marks(result("s1"), marks)
    assert [(q.status, q.score) for q in marked.questions] == [("marked", 5), ("marked", 3)]
    assert (marked.score, marked.review) == (7.5, {})
    assert apply_marks(marked, marks) == marked
    assert without_marks(marked) == apply_marks(marked, Marks()) == result("s1")


def test_a_comment_or_deduction_alone_decides_nothing(tmp_path):
    store = make_store(tmp_path, result("s1", code("grader_error")))
    give(store, "s1", WHY, comment="Come back to this")
    give(store, "s1", CODE, deduction=1, comment="Loops")
    assert [q.status for q in final(store).questions] == ["grader_error", "needs_marking"]
    give(store, "s1", CODE, score=6, comment="Read by eye")
    assert (final(store).questions[0].status, final(store).score) == ("marked", 6)


def test_deductions_follow_an_override_and_stop_at_zero(store):
    give(store, "s1", "total", score=9, deduction=1, comment="Agreed")
    give(store, "s1", "lateness", deduction=100, comment="A month late")
    assert [change.points for change in final(store).adjustments] == [3, -1, -8]
    assert (final(store).score, final(store).review) == (0, {})


@pytest.mark.parametrize(
    ("target", "fresh", "flagged"),
    [
        (WHY, result("s1", answer="Something else."), True),
        (WHY, result("s1", documents_digest="new"), True),
        (WHY, result("s1", answer="  Because.\n"), False),
        (WHY, result("s1", code("wrong")), False),
        (CODE, result("s1", code("wrong")), True),
        (CODE, result("s1", answer="Something else."), False),
        ("total", result("s1", code("wrong")), True),
    ],
)
def test_a_mark_is_kept_and_flagged_when_its_basis_changes(store, target, fresh, flagged):
    give(store, "s1", target, score=2, comment="Why")
    regraded = final(store, fresh)
    assert list(regraded.review) == [target] * flagged
    assert {q.id: q.score for q in regraded.questions}.get(target, regraded.score) == 2


@pytest.mark.parametrize(
    ("rubric", "score", "flagged"),
    [
        ((PROOF, CLAIM), 3, False),
        ((replace(CLAIM, points=2), replace(PROOF, points=2)), 2, False),
        ((CLAIM, RubricItem("Gives a proof", 3)), 3, True),
        ((), 3, True),
    ],
)
def test_ticks_survive_an_edited_rubric(store, rubric, score, flagged):
    give(store, "s1", WHY, ticked=(PROOF,))
    store.save_run(with_rubric(*rubric))
    assert (final(store).questions[1].score, bool(final(store).review)) == (score, flagged)


def test_the_author_s_later_points_outrank_the_desk_s(store):
    give(store, "s1", WHY, ticked=(PROOF,))
    with open_ledger(store, write=True) as ledger:
        ledger.set_points(WHY, PROOF, 2.5, "TA 1")
    assert final(store).score == 8.5
    store.save_run(with_rubric(replace(CLAIM, points=2), replace(PROOF, points=2)))
    assert final(store).score == 8


def test_the_mark_of_a_removed_question_waits_for_its_return(store):
    give(store, "s1", WHY, score=4)
    without = final(store, replace(result("s1"), questions=(code(),)))
    assert (without.score, list(without.review)) == (6, [WHY])
    assert final(store).score == 10


def test_refresh_follows_marks_as_they_come_and_go(store):
    report = store.student_folder("s1") / "report.html"
    give(store, "s1", WHY, ticked=(PROOF,), comment="Nicely argued")
    refresh(store)
    assert store.result("s1").score == 9
    assert "Nicely argued" in report.read_text()
    give(store, "s1", WHY)
    refresh(store)
    assert store.result("s1") == result("s1")
    assert "Nicely argued" not in report.read_text()


@pytest.mark.parametrize(
    ("target", "mark", "cause"),
    [
        (WHY, Mark(score=4.5), "between 0 and 4"),
        (WHY, Mark(score=-1), "between 0 and 4"),
        (CODE, Mark(score=1), "needs a reason"),
        (WHY, Mark(deduction=1), "needs a reason"),
        ("neatness", Mark(deduction=11, comment="x"), "between 0 and 10%"),
        ("neatness", Mark(score=1, comment="x"), "in percent"),
    ],
)
def test_bad_marks_are_refused(target, mark, cause):
    with pytest.raises(InputError, match=cause):
        validate(mark, target, 4, written=target == WHY)


def test_a_newer_or_damaged_database_is_refused(store):
    path = store.folder / "marks.sqlite"
    db = sqlite3.connect(path)
    db.execute("PRAGMA user_version = 2")
    db.close()
    with pytest.raises(InputError, match="newer grader"):
        load_marks(store)
    path.write_text("not a database " * 100)
    with pytest.raises(InputError, match="cannot use"):
        load_marks(store)

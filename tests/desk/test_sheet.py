import csv

import openpyxl
import pytest
from reports.classroom import CLAIM, CODE, PROOF, WHY, give, make_store, result, stored_mark
from typer.testing import CliRunner

from grader.cli import app
from grader.desk.sheet_in import take_in
from grader.desk.sheet_out import send_out
from grader.errors import InputError
from grader.reports.refresh import refresh
from grader.results.marks_db import open_ledger


@pytest.fixture
def store(tmp_path):
    return make_store(tmp_path, result("007"), result("s2", answer="=1+1"), result("s3"))


def rows_out(store, *only):
    (path,) = send_out(store, store.folder.parent / "out.csv", only)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def rows_in(store, rows, overwrite=False, encoding="utf-8", delimiter=","):
    path = store.folder.parent / "back.csv"
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        table = csv.DictWriter(file, rows[0], delimiter=delimiter)
        table.writeheader()
        table.writerows(rows)
    return take_in(store, [path], "TA 2", overwrite)


def fill(path, column, value):
    book = openpyxl.load_workbook(path)
    position = [cell.value for cell in book.active[1]].index(column)
    cells = [row[position] for row in book.active.iter_rows(min_row=2)]
    for cell in cells:
        cell.value = value
    book.save(path)


def test_two_markers_split_the_class(store, tmp_path):
    def sheet(*arguments):
        assert CliRunner().invoke(app, ["sheet", *map(str, arguments)]).exit_code == 0

    sheet("out", store.folder, tmp_path / "marks.xlsx", "--split", 2)
    paths = sorted(tmp_path.glob("marks-*.xlsx"))
    for mark, path in zip((1, 2.5), paths, strict=True):
        fill(path, "mark", mark)
    sheet("in", store.folder, *paths, "--by", "TA 2")
    assert [each.score for each in store.results()] == [7, 8.5, 8.5]
    assert stored_mark(store, "s3").by == "TA 2 (marks-2.xlsx)"
    assert take_in(store, paths, "TA 2").unchanged == 3
    with pytest.raises(InputError, match="exists"):
        send_out(store, paths[0])


def test_an_untouched_row_changes_nothing_whatever_happened_meanwhile(store):
    give(store, "007", WHY, ticked=(PROOF,), comment="- why is γ < 1?\nSay so.")
    rows = rows_out(store)
    assert (float(rows[0]["mark"]), rows[1]["answer"]) == (3, "'=1+1")
    give(store, "s2", WHY, score=1)
    with open_ledger(store, write=True) as ledger:
        ledger.set_points(WHY, PROOF, 2, "TA 1")
    receipt = rows_in(store, rows, encoding="cp1252")
    assert (receipt.saved, receipt.unchanged, receipt.problems) == (0, 3, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_sheet_as_a_european_spreadsheet_saves_it(store, encoding):
    rows = rows_out(store)
    rows[0] |= {"student": "7", "mark": "1,5", "comment": "Très bien"}
    assert rows_in(store, rows[::-1], encoding=encoding, delimiter=";").saved == 1
    assert stored_mark(store, "007").decision == (frozenset(), 1.5, 0, "Très bien")


def test_a_conflict_is_reported_and_an_agreement_is_not(store):
    rows = [row | {"mark": "1"} for row in rows_out(store)]
    give(store, "007", WHY, ticked=(PROOF,))
    give(store, "s2", WHY, ticked=(CLAIM,))
    receipt = rows_in(store, rows)
    (problem,) = receipt.problems
    assert "line 2: 007, sums.why_written: conflict: TA 1 gave 3" in problem
    assert (receipt.saved, stored_mark(store, "007").ticked) == (1, (PROOF,))
    assert rows_in(store, rows, overwrite=True).saved == 1
    assert stored_mark(store, "007").score == 1


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"mark": "5"}, "not between 0 and 4"),
        ({"mark": "1/2"}, "not a number"),
        ({"mark": ""}, "erased"),
        ({"deduction": "1"}, "needs a reason"),
        ({"comment": "#NAME?"}, "retype"),
        ({"mark": "1", "student": "s2"}, "another row"),
        ({"mark": "1", "question": CODE}, "another row"),
        ({"mark": "1", "key": "oops"}, "key was changed"),
        ({"mark": "1", "key": "", "student": "7"}, "no such student"),
        ({"mark": "1", "key": ""}, "conflict"),
    ],
)
def test_a_bad_row_is_reported_and_costs_no_other(store, edit, cause):
    give(store, "007", WHY, score=2)
    first, _, last = rows_out(store)
    receipt = rows_in(store, [first | edit, last | {"mark": "4"}])
    (problem,) = receipt.problems
    assert cause in problem
    assert [stored_mark(store, id).score for id in ("007", "s2", "s3")] == [2, None, 4]


def test_a_new_comment_keeps_the_ticks_and_a_changed_answer_is_flagged(store):
    give(store, "007", WHY, ticked=(PROOF,))
    first, second, _ = rows_out(store)
    store.save_result(result("s2", answer="New."), "")
    rows_in(store, [first | {"comment": "Good"}, second | {"mark": "2"}])
    refresh(store)
    assert store.result("007").questions[1].marking.ticked == (PROOF,)
    assert [(each.score, list(each.review)) for each in store.results()][:2] == [
        (9, []),
        (8, [WHY]),
    ]


def test_a_list_of_late_students_typed_from_scratch(store):
    row = {"Student": "s2", "Question": "Lateness", "Deduction": "20%", "Comment": "Two days"}
    assert rows_in(store, [row]).saved == 1
    refresh(store)
    assert store.result("s2").score == 4


def test_a_cell_formatted_as_a_percentage_is_not_read_as_a_fraction(store, tmp_path):
    (path,) = send_out(store, tmp_path / "late.xlsx", ["lateness"])
    book = openpyxl.load_workbook(path)
    book.active["G2"], book.active["H2"] = 0.2, "Two days"
    book.active["G2"].number_format = "0%"
    book.save(path)
    take_in(store, [path], "TA 2")
    assert stored_mark(store, "007", "lateness").deduction == 20


@pytest.mark.parametrize(
    ("target", "deduction", "says"), [("lateness", "5", "in percent"), ("total", "5%", "in points")]
)
def test_an_added_row_must_use_the_right_unit(store, target, deduction, says):
    row = {"student": "s2", "question": target, "deduction": deduction, "comment": "Late"}
    receipt = rows_in(store, [row])
    assert receipt.saved == 0
    assert says in receipt.problems[0]

import dataclasses

import openpyxl
import pytest
import yaml
from export.exporting import export, graded, right, rows, saved, wrong
from msgspec.structs import replace
from reports.classroom import RUN, code, result

from grader.assignment import Question
from grader.errors import InputError
from grader.reports.lms import markus
from grader.reports.lms.grades import Gradebook, read_gradebook
from grader.reports.lms.options import By

GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Sums (5521),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"One, Student",4410,4411,s1,A,1,,20
"Two, Student",4411,4410,s2,A,2,3,40
"Three, Student",4412,0003,s3,B,3,7,60
"Student, Test",9999,,x,A,,,
"""


@pytest.mark.parametrize("system", ["markus", "canvas", "csv", "xlsx"])
def test_nothing_unfinished_is_exported_as_a_zero(tmp_path, system):
    fault = result("s3", code("grader_error"), answer="")
    store = graded(tmp_path, right("s1"), result("s2"), fault)
    with pytest.raises(InputError, match=r"unmarked answers: s2\..*grader error: s3\."):
        export(store, "--to", system)
    with pytest.raises(InputError, match=r"grader error: s3\."):
        export(store, "--to", system, "--automatic-only")
    assert not (store.folder / "export").exists()


def test_a_run_that_was_cut_short_is_not_exported(tmp_path):
    store = graded(tmp_path, right("s1"))
    store.save_run(replace(RUN, finished=False))
    with pytest.raises(InputError, match="cut short"):
        export(store, "--to", "csv", "--partial")


def test_partial_leaves_out_and_names_the_unfinished(tmp_path):
    store = graded(tmp_path, right("s1"), result("s2"))
    assert "Left out, with unmarked answers: s2." in export(store, "--to", "markus", "--partial")
    assert rows(store, "markus.csv")[2:] == [["s1", "6"]]
    export(store, "--to", "csv", "--partial")
    assert rows(store, "grades.csv")[2] == ["s2", "", "", "10", "unmarked answers", "", "", "", ""]


def test_automatic_only_has_no_written_column(tmp_path):
    store = graded(tmp_path, result("s1", late=True))
    export(store, "--to", "csv", "--automatic-only")
    assert rows(store, "grades.csv") == [
        ["student", "name", "score", "max_score", "status", "late", "adjustment", "sums.add"],
        ["s1", "", "6", "6", "automatic part", "late", "0", "6"],
    ]


def test_markus_file_and_criteria(tmp_path):
    store = graded(tmp_path, right("group_0042"), wrong("-s 1"))
    export(store, "--to", "markus", "--by", "question", "--column", "Code", "--column", "Why")
    content = (store.folder / "export" / "markus.csv").read_bytes()
    assert content == b"Group name,Code,Why\r\n,6,4\r\n-s 1,0,0\r\ngroup_0042,6,0\r\n"
    criteria = yaml.safe_load((store.folder / "export" / "markus-criteria.yml").read_bytes())
    assert {name: c["max_mark"] for name, c in criteria.items()} == {"Code": 6, "Why": 4}


@pytest.mark.parametrize("total", [0, 1, 4.99, 5, 8.5, 9])
def test_markus_criteria_add_up_to_an_adjusted_total(tmp_path, total):
    questions = [Question(name, "f", 3) for name in "abc"]
    [grade] = read_gradebook(graded(tmp_path, right("s1")), False).grades
    grade = dataclasses.replace(grade, scores={"a.f": 3, "b.f": 1, "c.f": 1}, total=total)
    book = Gradebook(replace(RUN, questions=tuple(questions)), questions, [grade], [])
    row = markus.marks_file(book, book.columns(By.EXERCISE, [])).splitlines()[2]
    marks = [float(cell) for cell in row.split(",")[1:]]
    assert sum(marks) == pytest.approx(total)
    assert all(0 <= mark <= 3 for mark in marks)


def test_canvas_ids_are_used_only_from_a_canvas_download(tmp_path):
    store = graded(tmp_path / "a", right("4410", name="onestudent"), layout="canvas")
    export(store, "--to", "canvas", "--column", "Lab 1 (5521)")
    assert rows(store, "canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (5521)"],
        ["    Points Possible", "", "", "", "", "10"],
        ["onestudent", "4410", "", "", "", "6"],
    ]
    store = graded(tmp_path / "b", right("4410"))
    export(store, "--to", "canvas")
    assert rows(store, "canvas.csv")[2] == ["4410", "", "4410", "4410", "", "6"]


def test_canvas_gradebook_gives_the_column_and_its_maximum(tmp_path):
    store = graded(tmp_path, right("4410"), wrong("4411"), layout="canvas")
    said = export(store, "--to", "canvas", "--roster", saved(tmp_path, GRADEBOOK))
    assert [row[1::4] for row in rows(store, "canvas.csv")] == [
        ["ID", "Sums (5521)"],
        ["", "20"],
        ["4410", "12"],
        ["4411", "0"],
    ]
    assert "no grade (1): 4412 (Three, Student)." in said and "scaled" in said
    with pytest.raises(InputError, match=r"--column: Quiz \(11\); Sums \(5521\)"):
        export(store, "--to", "canvas", "--roster", tmp_path / "list.csv", "--column", "Lab")


def test_each_member_of_a_group_gets_its_grade_once(tmp_path):
    store = graded(tmp_path / "a", right("1+2", members=("1", "2")))
    export(store, "--to", "csv")
    assert [row[:3:2] for row in rows(store, "grades.csv")[1:]] == [["1", "6"], ["2", "6"]]
    with pytest.raises(InputError, match="2: in more than one submission"):
        export(graded(tmp_path / "b", right("1+2", members=("1", "2")), wrong("2")), "--to", "csv")


def test_student_text_stays_text(tmp_path):
    name = '=HYPERLINK("x")\x1b[2J;@A1'
    store = graded(tmp_path, right("007", name=name), right("=1+1\x1b", attention=("Look.",)))
    said = [export(store, "--to", system) for system in ("csv", "xlsx", "markus", "canvas")]
    assert "=1+1<U+001B>" in said[0] and "\x1b" not in "".join(said)
    for file in ("grades.csv", "markus.csv", "canvas.csv"):
        assert not any(cell.startswith("=") for row in rows(store, file) for cell in row)
    sheet = openpyxl.load_workbook(store.folder / "export" / "grades.xlsx").active
    assert not any(cell.data_type == "f" for row in sheet.rows for cell in row)
    assert [cell.value for cell in sheet[2][:3]] == ["007", name.replace("\x1b", "\ufffd"), 6]


def test_neither_an_input_nor_a_result_is_overwritten(tmp_path):
    store, roster = graded(tmp_path, right("s1")), saved(tmp_path, "id\ns1\n")
    for out in (roster, store.folder / "run.json"):
        with pytest.raises(InputError, match="overwritten"):
            export(store, "--to", "csv", "--roster", roster, "--out", out)
    assert roster.read_text() == "id\ns1\n" and store.run() == RUN


def test_a_canvas_maximum_is_never_guessed(tmp_path):
    store = graded(tmp_path, right("4410"), layout="canvas")
    without = saved(tmp_path, GRADEBOOK.replace("Points Possible", ""))
    with pytest.raises(InputError, match="no Points Possible row"):
        export(store, "--to", "canvas", "--roster", without)


def test_a_result_from_an_earlier_download_yields_to_newer_work_by_the_same_people(tmp_path):
    store = graded(tmp_path, wrong("1"), right("1+2", members=("1", "2")), wrong("3"))
    store.save_run(replace(store.run(), students=("1+2",)))
    assert "by the same people (1): 1." in export(store, "--to", "csv")
    exported = [(row[0], row[2]) for row in rows(store, "grades.csv")[1:]]
    assert exported == [("1", "6"), ("2", "6"), ("3", "0")]

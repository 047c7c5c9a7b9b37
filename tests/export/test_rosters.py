import openpyxl
import pytest
from export.exporting import export, graded, right, rows, saved, wrong

from grader.errors import InputError
from grader.reports.lms.tables import read_table

CLEAN = "id,name\n007,Zoé Seven\n008,Student Eight\n009,Student Nine\n"
EXPECTED = [["007", "Zoé Seven", "6"], ["008", "Student Eight", "0"], ["009", "Student Nine", ""]]


@pytest.fixture
def listed(tmp_path):
    store = graded(tmp_path, right("007"), wrong("008"))

    def with_roster(content):
        export(store, "--to", "csv", "--roster", saved(tmp_path, content))
        return [row[:3] for row in rows(store, "grades.csv")[1:]]

    return with_roster


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("latin-1"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Class list, winter, 2027\n\n" + CLEAN.replace("\n", ",,\n,,\n"),
        CLEAN.replace("id,name", "Student_ID , FULL NAME").replace(",", " , "),
        CLEAN.replace("007", "7").replace("008", "8.0"),
        CLEAN.replace("007", '="007"'),
        "No.;Prénom;Nom;Matricule\n8;Zoé;Seven;007\n7;Student;Eight;008\n9;Student;Nine;009",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(listed, content):
    assert listed(content) == EXPECTED


def test_a_bare_list_of_ids_after_a_byte_order_mark(listed):
    assert [row[::2] for row in listed("\ufeff007\n008\n009")] == [row[::2] for row in EXPECTED]


def test_a_workbook(listed, tmp_path):
    book = openpyxl.Workbook()
    for row in [["Class"], [], ["ID", "Name"], [7, "Zoé Seven"], [8, "Student Eight"]]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert listed((tmp_path / "class.xlsx").read_bytes()) == EXPECTED[:2]


def test_ids_that_differ_only_in_leading_zeros_stay_apart(listed):
    assert listed("id,name\n7,Other\n007,Zoé Seven\n008,Student Eight\n") == [
        *EXPECTED[:2],
        ["7", "Other", ""],
    ]


def test_it_says_who_is_missing_on_either_side(tmp_path):
    store = graded(tmp_path, right("007"), right("s1"))
    said = export(store, "--to", "markus", "--roster", saved(tmp_path, CLEAN))
    assert "no grade (2): 008 (Student Eight), 009 (Student Nine)." in said
    assert "Not in list.csv (1): s1." in said
    assert [row[0] for row in rows(store, "markus.csv")[2:]] == ["007", "s1"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("id\na\nb\n", "no id in"),
        ("id\n007\n1,23E+09\n".replace("\n", ";x\n"), "line 3: a spreadsheet has rounded"),
        (CLEAN.replace("Zoé", '"Zoé'), "line 2: a quotation mark"),
        (CLEAN.replace("Zoé Seven", "Seven, Zoé"), "line 2: there are more cells"),
        ("id,login\n007,008\n008,007\n", "columns id and login both"),
        (b"PK\x03\x04 cut short", "neither CSV nor"),
        (b"\xd0\xcf\x11\xe0\0\0", "Save it as CSV"),
    ],
)
def test_a_roster_that_cannot_be_trusted_names_the_cause(listed, content, cause):
    with pytest.raises(InputError, match=cause):
        listed(content)


def test_a_percentage_in_a_workbook_reads_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["s1", 0.05])
    book.active["B1"].number_format = "0%"
    book.save(tmp_path / "marks.xlsx")
    assert read_table(tmp_path / "marks.xlsx", []).rows == [(1, ["s1", "5%"])]


def test_a_student_known_only_by_email_is_found_beside_those_with_ids(tmp_path):
    store = graded(tmp_path, right("007"), wrong("008"), right("n@u.test"), wrong("e@u.test"))
    roster = "id,name,email\n007,A,s@u.test\n008,B,e@u.test\n009,C,n@u.test\n006,D,x@u.test"
    roster += "\n005,E,y@u.test"
    store.save_result(right("005"), "")
    said = export(store, "--to", "csv", "--roster", saved(tmp_path, roster))
    assert "no grade (1): 006 (D)." in said
    assert "Not in list.csv (1): e@u.test." in said  # that row is taken, by 008
    assert ["n@u.test", "C", "6"] in [row[:3] for row in rows(store, "grades.csv")]

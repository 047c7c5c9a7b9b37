import zipfile

import pytest
from export.exporting import export, graded, right, rows, saved, wrong
from reports.classroom import RUN

from grader.errors import InputError

ENGLISH = """\
\ufeffIdentifier,Full name,Grade,Maximum grade,Grade can be changed,Last modified (grade),\
Feedback comments
Participant 731,Student One,,10.00,Yes,-,
Participant 732,Student Two,,10.00,Yes,-,Well argued.
Participant 733,Student Three,2.00,10.00,Yes,-,Handed in on paper.
"""
FRENCH = """\
Notes du devoir 1;;;;
Identifiant;Nom complet;NOTE;Note maximale;Dernière modification (note)
Participant731;Élève Un;;20,00;-
;;;;
Participant732;Élève Deux;;20,00;-
"""
TEAMS = """\
Identifier,Group,Grade,Maximum grade,Last modified (grade)
Participant 58,Team Red,,10.00,-
Participant 59,Team_Blue,,10.00,-
Participant 60,Team_Blue,,10.00,-
"""


@pytest.fixture
def store(tmp_path):
    return graded(tmp_path, right("731", name="Student_One"), wrong("732"), layout="moodle")


def fill(store, content, *more):
    return export(
        store, "--to", "moodle", "--worksheet", saved(store.folder.parent, content), *more
    )


def feedback(store):
    with zipfile.ZipFile(store.folder / "export" / "moodle-feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_only_grades_and_comments_of_graded_students_change(store):
    said = fill(store, ENGLISH)
    filled = rows(store, "moodle.csv")
    original = [line.split(",") for line in ENGLISH[1:].splitlines()]
    assert [row[2] for row in filled] == ["Grade", "6.00", "0.00", "2.00"]
    assert [row[:2] + row[3:6] for row in filled] == [row[:2] + row[3:6] for row in original]
    assert filled[1][6] == "<p>Autograded: 6/10 (sums 6/10). See feedback.html.</p>"
    assert filled[2][6].startswith("Well argued.<p>")
    assert filled[3] == original[3]
    assert "Participant 733 (Student Three)" in said


def test_filling_it_twice_changes_nothing(store):
    fill(store, ENGLISH)
    once = (store.folder / "export" / "moodle.csv").read_bytes()
    fill(store, once)
    assert (store.folder / "export" / "moodle.csv").read_bytes() == once


def test_the_feedback_zip_holds_each_students_own_report(store):
    fill(store, ENGLISH)
    files = feedback(store)
    assert files == {
        f"{name}_{id}_assignsubmission_file_/feedback.html": (
            store.student_folder(id) / "report.html"
        ).read_bytes()
        for name, id in [("Student One", "731"), ("Participant", "732")]
    }
    for secret in (RUN.seed, "commutes", "States the claim"):
        assert not any(secret.encode() in report for report in files.values())


def test_french_resaved_by_a_spreadsheet(store):
    assert "scaled from 10 points to the LMS's 20" in fill(store, FRENCH.encode("cp1252"))
    assert rows(store, "moodle.csv") == [
        ["Identifiant", "Nom complet", "Note", "Note maximale", "Dernière modification (note)"],
        ["Participant731", "Élève Un", "12,00", "20,00", "-"],
        ["Participant732", "Élève Deux", "0,00", "20,00", "-"],
    ]


def test_a_teams_id_is_not_taken_for_a_participants(tmp_path):
    store = graded(tmp_path, right("58", name="Team Blue"), layout="moodle")
    fill(store, TEAMS)
    assert [row[2] for row in rows(store, "moodle.csv")[1:]] == ["", "6.00", "6.00"]
    assert list(feedback(store)) == ["Team Blue_58_assignsubmission_file_/feedback.html"]


def test_other_downloads_match_by_id_number(tmp_path):
    store = graded(tmp_path, right("s1"))
    fill(store, ENGLISH.replace("Full name", "ID number").replace("Student Two", "S1"))
    assert [row[2] for row in rows(store, "moodle.csv")[1:]] == ["", "6.00", "2.00"]
    assert list(feedback(store)) == ["Participant_732_assignsubmission_file_/feedback.html"]


def test_a_grade_without_a_row_is_never_dropped_silently(store):
    worksheet = ENGLISH.replace("732", "799")
    with pytest.raises(InputError, match="no row for 732"):
        fill(store, worksheet)
    assert "Not in list.csv (1): 732." in fill(store, worksheet, "--partial")


def test_locked_grades_are_named(store):
    assert "will skip them: Participant 731" in fill(store, ENGLISH.replace("Yes", "No", 1))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ENGLISH.replace("Participant 7", "Participant 9"), "Is it this assignment's"),
        (ENGLISH.replace("Identifier", "Kennung"), "English or French"),
        (ENGLISH.replace("Maximum grade", "Scale"), "graded in points"),
        (ENGLISH.replace("10.00", "1.000"), "line 2: Maximum grade is '1.000'"),
    ],
)
def test_the_wrong_worksheet_is_refused(store, content, cause):
    with pytest.raises(InputError, match=cause):
        fill(store, content)


def test_it_asks_for_the_worksheet(store):
    with pytest.raises(InputError, match="--worksheet"):
        export(store, "--to", "moodle")


def test_a_row_under_another_name_is_pointed_out(store):
    assert "names differ" not in fill(store, ENGLISH)
    said = fill(store, ENGLISH.replace("Student One", "Someone Else"))
    assert "Participant 731 (Someone Else) gets the grade of Student_One" in said

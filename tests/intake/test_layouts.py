import pickle
import tarfile

import pytest
from intake.handins import (
    ASSIGNMENT,
    OTHER_PPO,
    PPO,
    UPDATE,
    WORK,
    download,
    graded_text,
    inside,
    notebook,
    write,
    zipped,
)

from grader.errors import InputError
from grader.intake import open_download, read_submission
from grader.submission import Student

TWO = inside("s1", WORK) | inside("s2", WORK)
GRADESCOPE = """\
submission_11:
  :submitters:
  - {":name": Student 007, ":sid": 00701, ":email": s7@example.org}
  :created_at: 2027-01-05 10:00:00.000000000 Z
  :results: {tests: [{name: a}]}
submission_12:
  :submitters:
  - :name: Student 009
    :sid:
    :email: s9@example.org
  - :name: Student 008
    :sid: '8'
submission_13:
  :submitters: [{":name": Student 010, ":sid": "10"}]
"""


@pytest.fixture(params=["folder", "zip", "wrapped", "wrapped zip"])
def opened(request, tmp_path):
    def open_tree(tree):
        tree = inside("A1 submissions", tree) if "wrapped" in request.param else tree
        return download(tmp_path, tree, as_zip="zip" in request.param)

    return open_tree


def students(found):
    return [entry.student for entry in found.entries]


def ids(found):
    return [student.id for student in students(found)]


def complete(found):
    submissions = [read_submission(entry, ASSIGNMENT) for entry in found.entries]
    return [s.student.id for s in submissions if {"ratio", "clip", "update"} <= s.homes.keys()]


def test_plain_entries_are_named_without_their_extension(opened):
    found = opened(
        inside("a.b", WORK)
        | {"s2.zip": zipped(WORK), "s3.py": PPO + UPDATE, "é 4.ipynb": notebook(PPO, UPDATE)}
        | {"s5": None, "list.csv": "id", ".DS_Store": "x", "__MACOSX/._s3.py": "x", ".s6/a.py": PPO}
    )
    assert (found.layout, ids(found)) == ("folder", ["a.b", "s2", "s3", "s5", "é 4"])
    assert complete(found) == ["a.b", "s2", "s3", "é 4"]
    assert [item.path for item in found.unplaced] == [".s6", "list.csv"]


def test_markus(opened):
    found = opened(inside("group_0042/src", WORK) | inside("Team 1", WORK) | {"c5a/.gitkeep": ""})
    assert (found.layout, ids(found)) == ("markus", ["Team 1", "c5a", "group_0042"])
    assert found.entries[2].student.group
    assert complete(found) == ["Team 1", "group_0042"]


def test_moodle_in_folders_and_flat(opened):
    found = opened(
        inside("Student Zoé_731_assignsubmission_file/sub", WORK)
        | {"Student Zoé_731_assignsubmission_onlinetext/onlinetext.html": "<p>Hi</p>"}
        | {"Student Zoé_732_assignsubmission_file_/hw.zip": zipped(WORK)}
        | {f"Participant_733_assignsubmission_file_{name}": text for name, text in WORK.items()}
        | inside("Default group_assignsubmission_file", WORK)
        | {"notes.py": PPO}
    )
    assert found.layout == "moodle"
    assert students(found) == [
        Student("731", "Student Zoé"),
        Student("732", "Student Zoé"),
        Student("733", "Participant"),
        Student("Default group", "Default group", group=True),
    ]
    assert complete(found) == ids(found)
    assert [item.path for item in found.unplaced] == ["notes.py"]


def test_canvas(opened):
    found = opened(
        {
            "studenta_LATE_4410_98213_ppo-2.py": PPO,
            "studenta_LATE_4410_98214_q_learning.py": UPDATE,
            "studenta_4411_98215_20270101_all.py": PPO + UPDATE,
            "team_101_4412_98216_deep_rl.ipynb": notebook(PPO, UPDATE),
            "LATE_anon_a1B2c_98217_hw.zip": zipped(WORK),
            "studentb_4413_text.html": "<p>Hi</p>",
        }
    )
    assert found.layout == "canvas"
    assert students(found) == [
        Student("4410", "studenta", late=True),
        Student("4411", "studenta"),
        Student("4412", "team_101"),
        Student("4413", "studentb"),
        Student("a1B2c", late=True),
    ]
    assert complete(found) == ["4410", "4411", "4412", "a1B2c"]
    assert "4412" in found.entries[2].attention[0]


def test_dated_names_are_not_mistaken_for_canvas(opened):
    found = opened({"sa_2027_11_hw.py": PPO, "sb_2026_12_hw.py": PPO})
    assert (found.layout, ids(found)) == ("folder", ["sa_2027_11_hw", "sb_2026_12_hw"])


def test_gradescope(opened):
    folders = {f"submission_{n}/{name}": text for n in (11, 12, 14) for name, text in WORK.items()}
    found = opened(folders | {"submission_metadata.yml": GRADESCOPE})
    assert found.layout == "gradescope"
    assert ids(found) == ["00701", "10", "8+s9@example.org", "submission_14"]
    assert found.entries[2].student.members == ("8", "s9@example.org")
    assert "does not say who" in found.entries[3].attention[0]
    assert "10" not in complete(found)


def test_git_clones_lose_the_assignments_prefix(tmp_path):
    clone = WORK | {".git/HEAD": "ref", ".git/ppo.py": OTHER_PPO}
    tree = inside("lab-2-s-one", clone) | inside("lab-2-s-two", clone)
    found = download(tmp_path, tree, name="lab-2-submissions")
    assert (found.layout, complete(found)) == ("git", ["s-one", "s-two"])


def test_entries_with_one_id_stay_apart_and_are_flagged(opened):
    found = opened({"s1.py": PPO, "s1.ipynb": notebook(OTHER_PPO), "Ab.py": PPO, "ab.py": PPO})
    assert ids(found) == ["Ab", "ab", "s1.ipynb", "s1.py"]
    assert all("graded apart" in entry.attention[0] for entry in found.entries)


def test_a_pdf_goes_with_the_work_of_the_same_name(opened):
    found = opened({"s1.py": PPO, "s1.pdf": b"%PDF 1", "s2.py": PPO, "s3.pdf": b"%PDF 3"})
    documents = [read_submission(entry, ASSIGNMENT).documents for entry in found.entries]
    assert documents == [{"s1.pdf": b"%PDF 1"}, {}, {"s3.pdf": b"%PDF 3"}]


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    "work",
    [
        WORK,
        inside("hw1", WORK),
        {"my_ppo.py": PPO, "my q learning.py": UPDATE},
        {"solution.py": PPO + UPDATE, "nets.py": ""},
        inside("attempt 1", WORK) | inside("attempt 2", WORK),
        inside("2027-01-05T10-00-00", WORK) | inside("2027-01-06T09-00-00", WORK),
    ],
)
def test_a_class_of_one_is_not_unwrapped(tmp_path, work, as_zip):
    assert complete(download(tmp_path, inside("s1", work), as_zip)) == ["s1"]


@pytest.mark.parametrize("extra", [{}, {"ppo.py": PPO}, inside("solutions", WORK)])
def test_a_class_is_never_taken_for_one_student(tmp_path, extra):
    found = download(tmp_path, inside("a/deep_rl", TWO | extra), as_zip=True)
    assert {"s1", "s2"} <= set(complete(found))


@pytest.mark.parametrize("name", ["hw_100{}.py", "s{}/ppo.py", "s{}.ipynb"])
@pytest.mark.parametrize("extra", [{}, {".git/HEAD": ""}])
def test_a_wrapper_of_any_name_is_seen_through(tmp_path, name, extra):
    tree = inside("lab", {name.format(n): PPO for n in range(3)} | extra)
    assert len(download(tmp_path, tree).entries) == 3


def test_two_oddly_named_files_are_one_students(tmp_path):
    assert complete(download(tmp_path, inside("s1", {"a.py": PPO, "b.py": UPDATE}))) == ["s1"]


def test_a_folder_that_holds_only_the_download(tmp_path):
    tree = {"A1.zip": zipped(inside("group_0001", WORK) | inside("group_0002", WORK))}
    assert complete(download(tmp_path, tree)) == ["group_0001", "group_0002"]


def test_one_students_files_in_place_of_a_class(tmp_path):
    assert complete(download(tmp_path, WORK, name="s1")) == ["s1"]


def test_a_tar_file_of_the_class(tmp_path):
    with tarfile.open(tmp_path / "class.tar.gz", "w:gz") as archive:
        archive.add(write(tmp_path / "class", TWO), "class")
    assert complete(open_download(tmp_path / "class.tar.gz", ASSIGNMENT)) == ["s1", "s2"]


def test_results_and_environments_are_not_students(tmp_path):
    old = {"old/run.json": "{}", "old/students/s1/result.json": "{}"}
    folder = write(tmp_path, TWO | old | {"out": None, "v/pyvenv.cfg": "", "v/bin/a.py": ""})
    found = open_download(folder, ASSIGNMENT, ignore=folder / "out")
    assert ids(found) == ["s1", "s2"]
    assert [item.path for item in found.unplaced] == ["old", "v"]


def test_an_entry_survives_pickling_and_reads_the_same_every_time(opened):
    entry = opened(TWO).entries[0]
    submission = read_submission(pickle.loads(pickle.dumps(entry)), ASSIGNMENT)
    assert submission == read_submission(entry, ASSIGNMENT)
    assert graded_text(submission, "ratio") == PPO


@pytest.mark.parametrize(
    ("tree", "name", "cause"),
    [
        ({}, "absent", "there is no file or folder"),
        ({"class/.DS_Store": ""}, "class", "holds no submissions"),
        ({"class.zip": zipped(TWO)[:-30]}, "class.zip", "cannot be read"),
        ({"class.zip": "<html>Log in</html>"}, "class.zip", "not a zip or tar file"),
        ({"class/submission_metadata.yml": "a: ["}, "class", "export it again"),
    ],
)
def test_a_bad_download_is_refused_with_its_cause(tmp_path, tree, name, cause):
    with pytest.raises(InputError, match=cause):
        open_download(write(tmp_path, tree) / name, ASSIGNMENT)

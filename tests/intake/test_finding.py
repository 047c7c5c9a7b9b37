import os

import msgspec
import pytest
from intake.handins import (
    CLIP,
    OTHER_PPO,
    PPO,
    RATIO,
    UPDATE,
    WORK,
    graded_text,
    inside,
    notebook,
    read,
    stub,
    zipped,
)

TEMPLATE = {"ppo.py": stub("ratio", "clip"), "q_learning.py": stub("update")}
BLANK_NOTEBOOK = {"deep_rl.ipynb": notebook(stub("ratio", "clip", "update"))}
WRONG = {"ppo.py": OTHER_PPO}


def modules(submission):
    return {source.module: source.path for source in submission.sources}


def test_clean_work_is_taken_without_parsing_or_remark(tmp_path, monkeypatch):
    monkeypatch.delattr("grader.intake.candidates.answered")
    found = read(tmp_path, WORK)
    assert found.homes == dict.fromkeys(["ratio", "clip", "why_written"], "ppo.py") | {
        "update": "q_learning.py"
    }
    assert (found.notes, found.attention, found.refusal) == ((), (), "")


@pytest.mark.parametrize(
    "name",
    [
        "ppo (1).py",
        "PPO-2.py",
        "Copy of ppo.py",
        "ppo copy 2.py",
        "ppo.py.txt",
        "ppo.txt",
        "ppo.PY",
    ],
)
@pytest.mark.parametrize("beside", [{}, TEMPLATE, BLANK_NOTEBOOK])
def test_a_renamed_script_stands_for_its_exercise(tmp_path, name, beside):
    found = read(tmp_path, beside | {name: PPO})
    assert found.homes["ratio"] == modules(found)["ppo"] == name
    assert f"{name} was graded for ppo." in found.notes
    assert not found.attention


@pytest.mark.parametrize(
    "tree",
    [
        {"everything é.py": PPO + UPDATE},
        TEMPLATE | {"ppo.py": PPO + UPDATE},
        TEMPLATE | {"Copy of deep_rl.ipynb": notebook(PPO, UPDATE)},
        TEMPLATE | {"ppo.py": RATIO + stub("clip"), "deep_rl.ipynb": notebook(CLIP, UPDATE)},
        WORK | BLANK_NOTEBOOK,
        WORK | {"deep_rl.ipynb": notebook(f"# same\n{PPO}", UPDATE)},
        TEMPLATE | inside("my work", WORK),
        inside("q1", TEMPLATE | {"ppo.py": PPO}) | inside("q2", {"q_learning.py": UPDATE}),
        {"a.zip": zipped({"b/c.zip": zipped(inside("hw", WORK))})},
        WORK | inside("__MACOSX", WRONG) | {"._ppo.py": b"\0\5\x16"},
        WORK | inside(".ipynb_checkpoints", WRONG) | inside("_grader", WRONG),
        WORK | inside("env/lib/python3.11", WRONG) | {"env/pyvenv.cfg": ""},
        WORK | inside("lib", WRONG) | {"pyvenv.cfg": ""},
        WORK | {"conftest.py": OTHER_PPO, "test_ppo.py": OTHER_PPO, "pytest.ini": ""},
        {"ppo.ipynb": PPO, "q_learning.py": notebook(UPDATE)},
    ],
)
def test_real_work_is_found_wherever_it_is(tmp_path, tree):
    found = read(tmp_path, tree)
    for question, text in {"ratio": RATIO, "clip": CLIP, "update": UPDATE}.items():
        assert text in graded_text(found, question)
    assert not found.attention
    assert not found.data


@pytest.mark.parametrize(
    ("graded", "other"),
    [
        ("ppo.py", "ppo (1).py"),
        ("ppo (10).py", "ppo (9).py"),
        ("ppo_final.py", "ppo.py"),
        ("mine.py", "ppo_old.py"),
        ("ppo.py", "deep_rl.ipynb"),
        ("ppo.py", "earlier/ppo.py"),
        ("hw/ppo.py", "backup/ppo.py"),
        ("try 10/ppo.py", "try 9/ppo.py"),
        ("ppo_2027-01-06.py", "ppo_2027-01-05.py"),
    ],
)
def test_a_conflict_follows_the_rule_and_is_flagged(tmp_path, graded, other):
    found = read(
        tmp_path, {graded: PPO, other: notebook(OTHER_PPO) if "nb" in other else OTHER_PPO}
    )
    assert found.homes["ratio"] == found.homes["clip"] == graded
    [flag] = found.attention
    assert f"Graded: {graded}." in flag and other in flag
    assert flag in found.notes


def test_the_file_with_more_answers_wins(tmp_path):
    found = read(tmp_path, {"ppo.py": RATIO + stub("clip"), "deep_rl.ipynb": notebook(OTHER_PPO)})
    assert found.homes["ratio"] == "deep_rl.ipynb"


def test_attempts_are_never_mixed(tmp_path):
    found = read(tmp_path, inside("2027-01-05", WORK) | inside("2027-01-06", WRONG))
    assert set(found.homes.values()) == {"2027-01-06/ppo.py"}


def test_a_syntax_error_does_not_hand_the_question_to_the_template(tmp_path):
    found = read(tmp_path, BLANK_NOTEBOOK | {"mine.py": "def ratio(a, b:\n    return a / b\n"})
    assert found.homes["ratio"] == "mine.py"


def test_an_imported_answer_is_not_hidden_by_the_template(tmp_path):
    tree = {"ppo.py": "from mine import f as ratio", "mine.py": "def f(a, b): return a / b"}
    found = read(tmp_path, BLANK_NOTEBOOK | tree)
    assert found.homes["ratio"] == "ppo.py"
    assert modules(found)["mine"] == "mine.py"


def test_own_modules_come_under_the_names_that_import_them(tmp_path):
    imports = "import random, helpers as h\nfrom env.tools import (\n  a,  # b\n  c)\nimport far\n"
    tree = {
        "ppo.py": imports + PPO,
        "helpers.py": "import statistics",
        "statistics.py": "",
        "old/helpers.py": "",
        "env/__init__.py": "",
        "env/tools/c.py": "from ..base import x",
        "env/base.py": "",
        "lib/far.py": "",
        "lib/random.py": "",
        "unused.py": "",
    }
    assert modules(read(tmp_path, inside("hw", tree))) == {
        "ppo": "hw/ppo.py",
        "helpers": "hw/helpers.py",
        "statistics": "hw/statistics.py",
        "env": "hw/env/__init__.py",
        "env.tools.c": "hw/env/tools/c.py",
        "env.base": "hw/env/base.py",
        "far": "hw/lib/far.py",
    }


def test_data_is_relative_to_the_code_and_pdfs_keep_their_names(tmp_path):
    tree = WORK | {"data/x.csv": "1", "a/n°1 é.pdf": b"%PDF a", "b/n°1 é.pdf": b"%PDF b"}
    found = read(tmp_path, {"hw.zip": zipped(inside("hw", tree))})
    assert found.data == {"data/x.csv": b"1"}
    assert found.documents == {"n°1 é.pdf": b"%PDF a", "n°1 é (2).pdf": b"%PDF b"}


def test_answers_that_cannot_be_read_are_flagged(tmp_path):
    [flag] = read(tmp_path, WORK | {"answers.docx": b"PK"}).attention
    assert "answers.docx" in flag


def test_without_answers_it_says_what_was_expected_and_found(tmp_path):
    [note] = read(tmp_path, {"lab3.py": "print(1)"}).notes
    assert "ppo.py, q_learning.py or deep_rl.ipynb; found lab3.py" in note


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("kind", [str, notebook])
def test_text_is_the_same_however_it_was_saved(tmp_path, encoding, newline, kind):
    text = f'{PPO}why_written = "µ² — “café”"\n'
    saved = kind(text.replace("\n", newline)).encode(encoding)
    found = read(tmp_path, {"ppo.py" if kind is str else "ppo.ipynb": saved})
    assert graded_text(found, "ratio") == text


def test_any_file_name_becomes_text_that_is_safe_to_print(tmp_path):
    found = read(tmp_path, {os.fsdecode(b"soluci\xf3n\x1b[2J.py"): PPO})
    assert found.homes["ratio"] == "solución<U+001B>[2J.py"
    assert msgspec.json.encode(found)

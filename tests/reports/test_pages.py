import csv

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace
from reports.classroom import CLAIM, CODE, PROOF, RUN, WHY, code, give, make_store, result

from grader.reports.cells import safe_cell
from grader.reports.refresh import refresh
from grader.reports.student import render_report
from grader.results.model import CheckResult, Evidence, Unplaced
from grader.submission import Location


def parse(html):
    return BeautifulSoup(html, "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


def class_page(store):
    refresh(store)
    return parse((store.folder / "index.html").read_text())


def grades(store):
    refresh(store)
    with (store.folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def failure(text):
    """A wrong answer with `text` and a number in each of its 12 texts."""
    t = [f"{text}{n:02}" for n in range(12)]
    evidence = Evidence(t[0], {t[1]: t[2]}, t[3], t[4], t[5], (Location("a.py", 7, 2, t[6]),), t[7])
    checks = (CheckResult(t[8], False, 0, 6),)
    return code(
        "wrong",
        message=t[9],
        hint=t[10],
        note=t[11],
        evidence=evidence,
        checks=checks,
        behaviour="b",
    )


def test_a_report_shows_every_part_of_a_failure_and_no_secret():
    html = render_report(result("s1", failure("part")), RUN)
    shown = words(parse(html).main)
    assert all(f"part{n:02}" in shown for n in range(12))
    assert "a.py, cell 2, line 7" in shown
    assert not any(secret in html for secret in (RUN.seed, "commutes", PROOF.text))


def test_markup_in_any_text_stays_text(tmp_path):
    text = '"></pre><img src=x>`<img src=x>`'
    fields = {"name": text, "notes": (text,), "attention": (text,), "files": (text,)}
    results = [result(id, failure(text), text, **fields) for id in (text, "s2")]
    named = result("s3", code("wrong", mistake=text, hint=text))
    store = make_store(
        tmp_path, *results, named, run=replace(RUN, unplaced=(Unplaced(text, text),))
    )
    give(store, text, WHY, score=1, comment=text)
    give(store, text, "total", deduction=1, comment=text)
    for page in (class_page(store), parse(render_report(store.result(text), RUN))):
        assert text in page.get_text()
        assert not page.select("[src]")


def test_a_report_shows_marks_and_their_reasons(tmp_path):
    store = make_store(tmp_path, result("s1", code("wrong")))
    give(store, "s1", WHY, ticked=(CLAIM,))
    give(store, "s1", CODE, score=5, comment="Only a slip")
    give(store, "s1", "neatness", deduction=10, comment="Hard to read")
    refresh(store)
    shown = words(parse(render_report(store.result("s1"), RUN)).main)
    for part in ("5 / 10", "Score set to 5. Only a slip", "Neatness (10%) Hard to read −1"):
        assert part in shown
    assert CLAIM.text in shown
    assert PROOF.text not in shown


def test_optional_and_undecided_questions_show_no_zero():
    page = parse(render_report(result("s1", replace(code("wrong"), max_score=0)), RUN))
    assert words(page.find(id=CODE).select_one(".number")) == "optional"
    assert words(page.find(id=WHY).select_one(".number")) == "– / 4"


def test_grades_never_show_an_undecided_question_as_zero(tmp_path):
    results = result("blank", answer=""), result("fault", code("grader_error")), result("waits")
    rows = grades(make_store(tmp_path, *results))
    assert {id: [row[c] for c in ("score", "status", CODE, WHY)] for id, row in rows.items()} == {
        "blank": ["6", "final", "6", "0"],
        "fault": ["", "grader_error", "grader_error", "needs_marking"],
        "waits": ["", "needs_marking", "6", "needs_marking"],
    }


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@a", "\tx", "\rx", "＝1", "  =1"])
def test_formulas_are_escaped(text):
    assert safe_cell(text) == f"'{text}"


def test_grades_escape_names_and_leave_others_alone(tmp_path):
    rows = grades(make_store(tmp_path, result("=a", name="@b"), result("a-b", name="Zoë; =1")))
    assert {id: row["name"] for id, row in rows.items()} == {"'=a": "'@b", "a-b": "Zoë; =1"}


def test_the_class_page_counts_mistakes_and_groups_the_unrecognised(tmp_path):
    verdicts = [code("wrong", mistake="drops_carry", hint="Carry?", behaviour="a")] * 3
    verdicts += [failure("alike")] * 2 + [code("wrong", behaviour="alone"), code()]
    page = class_page(make_store(tmp_path, *(result(f"s{n}", v) for n, v in enumerate(verdicts))))
    assert words(page.find(id="mistakes")) == "3 drops carry sums.add Carry?"
    (group,) = page.select("#groups details")
    assert words(group).startswith("2 students sums.add s3 , s4 alike09")


def test_what_needs_attention(tmp_path):
    failing = [result(f"s{n}", code("wrong")) for n in range(5)]
    others = (
        result("fault", code("grader_error", message="Oops")),
        result("two", attention=("2 tries",)),
    )
    run = replace(RUN, unplaced=(Unplaced("stray.py", "no id"),))
    store = make_store(tmp_path, *failing, *others, result("s5", code("wrong")), run=run)
    give(store, "s0", WHY, score=1)
    store.save_result(result("s0", code("wrong"), "Changed."), "")
    shown = words(class_page(store).find(id="attention"))
    for part in (
        "fault sums.add: Oops",
        "s0 sums.why_written: The answer has changed",
        "two 2 tries",
        "stray.py no id",
        "sums.add passed by 1 of the 7",
        "Written answers to mark 7",
    ):
        assert part in shown


@pytest.mark.parametrize("size", [0, 6])
def test_a_sound_class_needs_no_attention(tmp_path, size):
    page = class_page(make_store(tmp_path, *(result(f"s{n}", answer="") for n in range(size))))
    assert page.find(id="attention") is None
    assert len(page.select("#students tbody tr")) == size


def test_an_unfinished_run_needs_attention(tmp_path):
    store = make_store(tmp_path, result("s1", answer=""), run=replace(RUN, finished=False))
    assert "cut short" in words(class_page(store).find(id="attention"))

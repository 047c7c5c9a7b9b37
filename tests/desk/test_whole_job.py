"""From submissions to an export, with the marking done by keyboard in a real browser."""

import csv
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from grader.results.store import Store

TOY = Path(__file__).parents[1] / "toy"
WHY = "theory.why_written"
# Each student has one right formula, worth 1, and this written answer, worth up to 2.
ANSWERS = {"s1": "Sum $x_i - m$.", "s2": "Sum $x_i - m$.", "s3": "It just does.", "s4": "No idea."}
KEYS = {"Sum": "12", "It just": "2cShow the sum, step 1.", "No idea": "0"}


def grader(*arguments):
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def hand_in(folder, student, answer):
    (folder / student).mkdir(parents=True, exist_ok=True)
    text = f"square_formula = 'a^2 + 2*a*b + b^2'\nwhy_written = {answer!r}\n"
    (folder / student / "theory.py").write_text(text)


def press_enter(page):
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_marks_outlive_a_reload_a_regrade_and_a_killed_desk(page, open_desk, tmp_path):
    submissions, results = tmp_path / "submissions", tmp_path / "results"
    for student, answer in ANSWERS.items():
        hand_in(submissions, student, answer)
    grade = ("grade", TOY, submissions, "--out", results, "--jobs", 1, "--seed", 1)
    grader(*grade)
    desk, url = open_desk(results)
    page.goto(url)
    press_enter(page)
    for _ in KEYS:  # three pages for four students
        answer = page.locator("#answer .prose").inner_text()
        page.keyboard.type(next(keys for start, keys in KEYS.items() if start in answer))
        if "Sum" in answer:
            expect(page.locator("#marking")).to_have_attribute("data-state", "saved")
            page.reload()
            expect(page.locator("[name=tick]:checked")).to_have_count(2)
        press_enter(page)
    expect(page.get_by_text("Every written answer is marked")).to_be_visible()

    hand_in(submissions, "s4", "Now I see: the deviations cancel.")
    grader(*grade)
    assert [list(result.review) for result in Store(results).results()] == [[], [], [], [WHY]]
    page.reload()
    press_enter(page)
    expect(page.locator(".doubt")).to_contain_text("The answer has changed")
    page.keyboard.press("1")
    expect(page.locator("#marking")).to_have_attribute("data-state", "saved")
    desk.kill()

    grader("export", results, "--to", "csv", "--out", tmp_path / "export.csv")
    with (tmp_path / "export.csv").open(encoding="utf-8-sig") as file:
        exported = {row["student"]: (row["score"], row[WHY]) for row in csv.DictReader(file)}
    assert exported == {"s1": ("3", "2"), "s2": ("3", "2"), "s3": ("2", "1"), "s4": ("2", "1")}
    page.goto((results / "students/s3/report.html").as_uri())
    for text in ("1 / 2", "Concludes", "Show the sum, step 1."):
        expect(page.locator(f"[id='{WHY}']")).to_contain_text(text)

"""The pages in a real browser."""

import time

from playwright.sync_api import expect
from reports.classroom import CODE, WHY, code, give, make_store, result, stored_mark

from grader.reports.overview import write_overview


def go(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_an_override_waits_for_its_reason_and_the_reports_follow(page, open_desk, tmp_path):
    store = make_store(tmp_path, result("s1", code("wrong"), answer=""))
    desk, url = open_desk(store.folder)
    page.goto(f"{url}students")
    page.get_by_role("link", name="s1").click()
    page.get_by_label(f"Set the score of {CODE}").fill("5")
    expect(page.get_by_role("alert")).to_contain_text("needs a reason")
    page.get_by_label(f"Reason for {CODE}").fill("Only a slip")
    expect(page.locator("[data-show=total]")).to_have_text("5")
    expect(page.get_by_role("alert")).to_be_hidden()
    while store.result("s1").score != 5:  # with the desk still open; the test's timeout bounds this
        time.sleep(0.1)
    page.get_by_label("Deduct from neatness").fill("10")
    page.get_by_label("Reason for neatness").fill("Untidy")
    expect(page.locator("[data-show=total]")).to_have_text("4")
    desk.terminate()
    assert (desk.wait(), store.result("s1").score) == (0, 4)


def test_a_refused_save_keeps_the_marker_on_the_page(page, open_desk, tmp_path):
    store = make_store(tmp_path, result("s1", answer="<script>document.title = 'ran'</script>"))
    page.goto(open_desk(store.folder)[1])
    go(page, "Enter")
    expect(page.locator("#answer .prose")).to_contain_text("<script>")
    give(store, "s1", WHY, score=2)
    page.keyboard.press("f")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("TA 1 changed this mark")
    assert stored_mark(store, "s1").score == 2


def test_every_scoring_key_and_the_rubric_form(page, open_desk, tmp_path):
    store = make_store(tmp_path, result("s1"))
    page.goto(open_desk(store.folder)[1])
    go(page, "Enter")
    score = page.locator("[data-show=score]")
    for keys, shown in [("f", "4"), ("1", "3"), ("0", "0"), ("u", "–"), ("s2.5", "2.5")]:
        page.keyboard.type(keys)
        expect(score).to_have_text(shown)
    page.keyboard.press("Escape")
    page.keyboard.press("2")
    page.get_by_text("Change the rubric").click()
    page.locator("#rubric input").last.fill("2")
    go(page, "Enter")
    expect(score).to_have_text("2")


def test_the_class_table_sorts_and_searches(page, tmp_path):
    others = [result(f"s{n}") for n in range(120)]
    slip = result("s77b", code("wrong", mistake="drops_carry"), name="Student Zoë")
    store = make_store(tmp_path, *others, slip)
    write_overview(store)
    page.goto((store.folder / "index.html").as_uri())
    links = page.locator("#students tbody a:visible")
    expect(links).to_have_count(100)
    page.get_by_text("Show every student").click()
    expect(links).to_have_count(121)
    page.get_by_role("button", name="Score").click()
    expect(links.first).to_have_text("s77b")
    page.get_by_label("Search students").fill("zoe")
    expect(links).to_have_text(["s77b"])
    page.get_by_label("Search students").fill("")
    page.get_by_text("drops carry").click()
    links.click()
    expect(page.locator("header")).to_contain_text("Student Zoë")

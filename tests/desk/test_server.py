import pytest
from bs4 import BeautifulSoup
from reports.classroom import (
    CLAIM,
    CODE,
    PROOF,
    WHY,
    code,
    give,
    make_store,
    result,
    stored_mark,
    with_rubric,
)

from grader.assignment import RubricItem
from grader.desk.entries import handle
from grader.desk.server import create_app, launch_path
from grader.desk.state import Desk
from grader.reports.refresh import refresh
from grader.submission import Student, Submission


class Marker:
    """Sends what the pages' script sends."""

    def __init__(self, store):
        self.store, self.desk = store, Desk(store, "TA 2")
        self.app = create_app(self.desk)
        self.launch = launch_path(self.app, self.desk)
        self.client, self.root = self.app.test_client(), f"/{self.desk.token}"

    def page(self, path):
        response = self.client.get(self.root + path, follow_redirects=True)
        assert response.status_code == 200
        return BeautifulSoup(response.text, "html.parser")

    def answer(self, student):
        return self.page(f"/questions/{WHY}/{handle('sums', student)}")

    def form(self, student, target=WHY):
        return self.page(f"/students/{handle('sums', student)}").find(id=target)

    def submit(self, form, headers=None, **fields):
        basis = form.find(attrs={"name": "basis"})["value"]
        body = {"version": int(form["data-version"]), "basis": basis, **fields}
        return self.client.post(form["action"], json=body, headers=headers)

    def rubric(self, **body):
        return self.client.post(f"{self.root}/questions/{WHY}", json=body)

    def scores(self):
        refresh(self.store)
        return [each.questions[1].score for each in self.store.results()]


@pytest.fixture
def marker(tmp_path):
    answers = ["Because.", " Because.\n", "Because.", "Other.", "", ""]
    results = [result(f"id-{n}", answer=a, name=f"Student 00{n}") for n, a in enumerate(answers)]
    return Marker(make_store(tmp_path, *results))


def test_identical_and_blank_answers_are_marked_once(marker):
    reply = marker.submit(marker.form("id-1"), ticks=[PROOF.text], together=True)
    assert (reply.json["score"], reply.json["done"]) == ("3", 5)
    marker.submit(marker.form("id-4"), score="0,5", together=True)
    assert marker.scores() == [3, 3, 3, 0, 0.5, 0.5]
    mark = stored_mark(marker.store, "id-0")
    assert (mark.by, mark.at[-6:]) == ("TA 2", "+00:00")


def test_a_student_marked_apart_stays_apart(marker):
    marker.submit(marker.form("id-2"), ticks=[CLAIM.text])
    marker.submit(marker.form("id-0"), ticks=[CLAIM.text], together=True)
    marker.submit(marker.form("id-0"), ticks=[CLAIM.text, PROOF.text], together=True)
    assert marker.scores()[:3] == [4, 4, 1]


def test_changing_an_item_s_points_updates_everyone(marker):
    marker.submit(marker.form("id-0"), ticks=[PROOF.text], together=True)
    assert marker.rubric(points={PROOF.text: "2.5"}).status_code == 200
    assert marker.rubric(points={CLAIM.text: "2", PROOF.text: "25"}).status_code == 400
    marker.submit(marker.form("id-3"), ticks=[CLAIM.text])
    assert marker.scores()[:4] == [2.5, 2.5, 2.5, 1]


def test_ticks_move_to_a_reworded_item(marker):
    give(marker.store, "id-3", WHY, ticked=(PROOF,))
    marker.store.save_run(with_rubric(RubricItem("Claims", 2), RubricItem("Shows", 2)))
    assert "no longer in the rubric" in marker.answer("id-3").get_text()
    marker.rubric(moves={PROOF.text: "Shows"})
    assert marker.scores()[3] == 2
    assert not marker.store.result("id-3").review


def test_a_stale_page_overwrites_nothing(marker):
    marked, regraded = marker.form("id-0"), marker.form("id-3")
    give(marker.store, "id-0", WHY, score=4)
    marker.store.save_result(result("id-3", answer="New."), "")
    assert "TA 1 changed this mark" in marker.submit(marked, score="1").text
    assert "regraded" in marker.submit(regraded, score="1").text
    assert marker.scores()[:4] == [4, 0, 0, 0]


def test_a_changed_answer_comes_back_until_its_mark_is_confirmed(marker):
    for student in ("id-0", "id-3"):
        marker.submit(marker.form(student), score="2", together=True)
    marker.store.save_result(result("id-1", answer="New."), "")
    waiting = marker.page(f"/questions/{WHY}")
    assert "New." in waiting.find(id="answer").get_text()
    assert "has changed" in waiting.select_one(".doubt").get_text()
    marker.submit(waiting.find(id="marking"), score="2")
    assert "Every written answer is marked" in marker.page(f"/questions/{WHY}?after=0").get_text()


@pytest.mark.parametrize(
    ("target", "fields"),
    [(CODE, {"score": "3"}), (WHY, {"score": "nan"}), (WHY, {"ticks": ["?"]}), (WHY, {"score": 1})],
)
def test_a_bad_mark_is_refused(marker, target, fields):
    assert marker.submit(marker.form("id-0", target), **fields).status_code == 400
    assert not stored_mark(marker.store, "id-0", target)


def test_overrides_and_deductions_reach_the_total(marker):
    marker.store.save_result(result("id-0", code("grader_error")), "")
    marker.submit(marker.form("id-0", CODE), score="5", comment="Read by eye")
    reply = marker.submit(marker.form("id-0", "lateness"), deduction="-20%", comment="Two days")
    assert reply.json["total"] == "3"
    assert "Two days" in marker.page(f"/students/{handle('sums', 'id-0')}/report").get_text()


def test_names_are_hidden_until_asked_for(marker):
    assert not any(name in str(marker.answer("id-3")) for name in ("id-3", "Student 003"))
    marker.client.post(f"{marker.root}/names", json={})
    assert "Student 003" in marker.answer("id-3").get_text()
    assert len(marker.page("/students?q=student+003").select("section a")) == 1


def test_a_pdf_is_served_without_its_name_or_the_desk_s_token(marker):
    marker.store.save_submission(Submission(Student("id-4"), documents={"id-4.pdf": b"%PDF-1.4"}))
    marker.store.save_result(result("id-4", answer="", documents=("id-4.pdf",)), "")
    source = marker.answer("id-4").iframe["src"].partition("#")[0]
    with marker.client.get(source) as response:
        assert (response.mimetype, response.data) == ("application/pdf", b"%PDF-1.4")
        assert "id-4" not in source + str(response.headers)
    assert marker.desk.token not in source
    assert marker.client.get(f"/{marker.desk.document_token}/students").status_code == 404


def test_only_the_desk_s_own_pages_get_in(marker):
    get, form = marker.client.get, marker.form("id-0")
    for path in ("/", "/students", f"/{'0' * 32}/", "/é/"):
        assert get(path).status_code == 403
    assert get(f"{marker.root}/", headers={"Host": "other.example"}).status_code == 403
    assert marker.submit(form, {"Origin": "http://localhost:9"}, score="1").status_code == 403
    assert marker.client.post(form["action"], data={"score": "1"}).status_code == 403
    assert not stored_mark(marker.store, "id-0")
    assert [get(marker.launch).status_code for _ in range(2)] == [302, 403]
    assert "script-src 'self';" in get(f"{marker.root}/").headers["Content-Security-Policy"]

"""The pages for marking one written question across the class."""

from collections import Counter

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from grader.assignment import Question
from grader.desk.actions import RubricForm, change_rubric
from grader.desk.entries import find_target
from grader.desk.roster import Entry, Pile, piles, progress
from grader.desk.state import posted, render, this_desk
from grader.results.marks import automatic, retired_ticks, score_of
from grader.results.marks_db import Ledger, open_ledger
from grader.results.model import Run

views = Blueprint("questions", __name__)
_COMMENTS_OFFERED = 5


@views.get("/")
def home() -> str:
    desk = this_desk()
    run, entries = desk.look()
    with open_ledger(desk.store) as ledger:
        written = [
            (question, progress(piles(entries, question, ledger.marks(question.id))))
            for question in run.questions
            if question.kind == "written"
        ]
    flagged = sum(entry.flagged for entry in entries.values())
    return render("home.html", run, written=written, exercises=run.exercises, flagged=flagged)


@views.get("/questions/<id>")
def next_open(id: str) -> Response:
    """The next answer that needs a marker, wrapping round; when there is none, the overview."""
    _, _, _, all_piles = _survey(id)
    after = request.args.get("after", "")
    waiting = [pile for pile in all_piles if pile.open]
    choices = [pile for pile in waiting if pile.handle > after] or waiting
    if not after:
        choices = choices or all_piles  # a finished question can still be looked through
    if not choices:
        return redirect(url_for(".home"))
    return redirect(url_for(".answer", id=id, handle=choices[0].handle))


@views.get("/questions/<id>/<handle>")
def answer(id: str, handle: str) -> str:
    run, entries, question, all_piles = _survey(id)
    result = this_desk().result(entries, handle)
    places = (n for n, pile in enumerate(all_piles) if entries[handle] in pile.members)
    if (place := next(places, None)) is None:
        abort(404)
    with open_ledger(this_desk().store) as ledger:
        mark = ledger.mark(result.student, id)
    target = find_target(result, id, {id: question})
    assert target.verdict
    comments = Counter(pile.mark.comment for pile in all_piles if pile.mark.comment)
    return render(
        "answer.html",
        run,
        question=question,
        prompt=run.prompts.get(id, ""),
        model_answer=run.model_answers.get(id, ""),
        handle=handle,
        documents=len(result.documents),
        verdict=automatic(target.verdict),
        basis=target.basis,
        mark=mark,
        score=score_of(mark, question) if mark.gives_score else None,
        retired=retired_ticks(mark, question),
        all_retired=sorted({i.text for p in all_piles for i in retired_ticks(p.mark, question)}),
        piles=all_piles,
        place=place,
        progress=progress(all_piles),
        comments=[text for text, _ in comments.most_common(_COMMENTS_OFFERED)],
    )


@views.post("/questions/<id>")
def rubric(id: str) -> dict[str, str]:
    desk, form = this_desk(), posted(RubricForm)
    run = desk.store.run()
    with open_ledger(desk.store, write=True) as ledger:
        change_rubric(ledger, run, _written(ledger, run, id), form, desk.marker)
    desk.publisher.notify()
    return {}


@views.post("/names")
def toggle_names() -> dict[str, str]:
    this_desk().show_names ^= True
    return {}


def _written(ledger: Ledger, run: Run, id: str) -> Question:
    question = ledger.questions(run).get(id)
    return question if question and question.kind == "written" else abort(404)


def _survey(id: str) -> tuple[Run, dict[str, Entry], Question, list[Pile]]:
    run, entries = this_desk().look()
    with open_ledger(this_desk().store) as ledger:
        question = _written(ledger, run, id)
        return run, entries, question, piles(entries, question, ledger.marks(id))

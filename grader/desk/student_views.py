"""The pages for one student's overrides and deductions, and the saving of any mark."""

import contextlib

from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from grader.desk.actions import MarkForm, own_marks, save_mark
from grader.desk.entries import find_target
from grader.desk.roster import piles, progress
from grader.desk.state import posted, render, this_desk
from grader.reports.pages import points
from grader.reports.student import render_report
from grader.results.marks import UNDECIDED, apply_marks, pending_points
from grader.results.marks_db import open_ledger
from grader.results.marks_model import PENALTIES, TOTAL, Marks
from grader.results.model import Result, Run
from grader.submission import Source

views = Blueprint("students", __name__)
documents = Blueprint("documents", __name__)
_LISTED = 100


@views.get("/students")
def search() -> str:
    run, entries = this_desk().look()
    query = request.args.get("q", "")
    words = query.casefold().split()
    found = [
        entry
        for entry in entries.values()
        if all(word in f"{entry.student} {entry.name}".casefold() for word in words)
    ]
    found.sort(key=lambda entry: (not entry.flagged, entry.student))
    return render("students.html", run, query=query, found=found[:_LISTED], count=len(found))


@views.get("/students/<handle>")
def student(handle: str) -> str:
    desk = this_desk()
    run, result, snapshot = _as_marked(handle)
    with open_ledger(desk.store) as ledger:
        names = [q.id for q in result.questions if q.id in snapshot.questions]
        marks = {name: ledger.mark(result.student, name) for name in (*names, TOTAL, *PENALTIES)}
    sources: tuple[Source, ...] = ()
    with contextlib.suppress(FileNotFoundError):
        sources = desk.store.submission(result.student).sources
    return render(
        "student.html",
        run,
        handle=handle,
        named=desk.show_names or "named" in request.args,
        result=result,
        pending=pending_points(result),
        marks=marks,
        targets={name: find_target(result, name, snapshot.questions) for name in marks},
        sources=sources,
    )


@views.get("/students/<handle>/report")
def report(handle: str) -> str:
    run, result, _ = _as_marked(handle)
    return render_report(result, run)


@views.post("/students/<handle>/marks/<name>")
def save(handle: str, name: str) -> dict[str, str | int]:
    """Answers, once the mark is on disk, with what the page should now show."""
    desk, form = this_desk(), posted(MarkForm)
    run, entries = desk.look()
    result = desk.result(entries, handle)
    with open_ledger(desk.store, write=True) as ledger:
        save_mark(ledger, run, entries, result, name, form, desk.marker)
        snapshot = own_marks(ledger, run, result.student)
        reply: dict[str, str | int] = {"version": ledger.mark(result.student, name).version}
        if name in entries[handle].answers:
            reply["done"] = progress(
                piles(entries, snapshot.questions[name], ledger.marks(name))
            ).done
    desk.publisher.notify()
    result = apply_marks(result, snapshot)
    if verdict := find_target(result, name, snapshot.questions).verdict:
        reply["score"] = "–" if verdict.status in UNDECIDED else points(verdict.score)
    return reply | {"total": points(result.score), "doubt": result.review.get(name, "")}


@documents.get("/<handle>/<int:number>.pdf")
def document(handle: str, number: int) -> Response:
    """By number, since the file's own name often holds the student's."""
    desk = this_desk()
    result = desk.result(desk.look()[1], handle)
    if number >= len(result.documents):
        abort(404)
    path = desk.store.document(result.student, result.documents[number]).absolute()
    return send_file(path, mimetype="application/pdf", download_name=f"{handle}.pdf")


def _as_marked(handle: str) -> tuple[Run, Result, Marks]:
    """The student's result with the newest marks, which `result.json` may not have yet."""
    desk = this_desk()
    run, entries = desk.look()
    result = desk.result(entries, handle)
    with open_ledger(desk.store) as ledger:
        snapshot = own_marks(ledger, run, result.student)
    return run, apply_marks(result, snapshot), snapshot

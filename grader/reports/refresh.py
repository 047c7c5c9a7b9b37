"""Bring a results folder up to date with its human marks."""

from grader.reports.overview import write_overview
from grader.reports.student import render_report
from grader.results.marks import apply_marks, load_marks
from grader.results.store import Store


def refresh(store: Store) -> None:
    """Rewrite whatever disagrees with `marks.sqlite`. The caller holds `store.lock()`.

    Results are compared with the marks themselves, not with a record of what was done, so this
    is right however an earlier writer was stopped.
    """
    marks, run = load_marks(store), store.run()
    for result in store.results():
        final = apply_marks(result, marks)
        if final != result or _half_saved(store, result.student):
            store.save_result(final, render_report(final, run))
    write_overview(store)


def _half_saved(store: Store, student: str) -> bool:
    """A writer was stopped between the report and `result.json`, which it writes last."""
    report, result = (store.student_folder(student) / n for n in ("report.html", "result.json"))
    return not report.exists() or report.stat().st_mtime_ns > result.stat().st_mtime_ns

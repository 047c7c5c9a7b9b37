"""One export: refuse what would be a wrong grade, write the files, and say what is left to do."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import InputError
from grader.reports.lms import canvas, markus, moodle, spreadsheets
from grader.reports.lms.grades import Gradebook, read_gradebook
from grader.reports.lms.options import By, Options, System
from grader.reports.lms.roster import Roster, read_roster
from grader.reports.pages import points
from grader.reports.refresh import refresh
from grader.results.store import Store, write_atomically
from grader.text import printable

_MOST_NAMED = 50
_REMEDIES = {
    "a grader error": "Grade again, or set those scores in `grader mark`",
    "results older than the assignment": "Grade again",
    "unmarked answers": "Mark them with `grader mark`, or add --automatic-only",
    "marks to review": "Confirm them in `grader mark`",
}


@dataclass
class Outcome:
    files: dict[Path, bytes | str] = field(default_factory=dict)
    exported: int = 0
    remarks: list[str] = field(default_factory=list)


def export(store: Store, options: Options) -> Outcome:
    """Writes nothing unless every file can be made."""
    options.check()
    with store.lock(wait=30):
        refresh(store)
        book = read_gradebook(store, options.automatic_only)
        outcome = Outcome(remarks=_held_back(book, options))
        _check_one_grade_each(book)
        roster = _roster(book, options)
        _make_files(store, book, roster, options, outcome)
        outcome.remarks += _remarks(book, roster, options)
        _write(store, outcome, options)
    return outcome


def _held_back(book: Gradebook, options: Options) -> list[str]:
    students = defaultdict(list)
    for grade in book.grades:
        if grade.obstacle:
            students[grade.obstacle].append(grade.student)
    reasons = [f"{why}: {_named(ids)}. {_REMEDIES[why]}." for why, ids in students.items()]
    if reasons and not (options.partial and book.ready):
        others = " --partial exports everyone else." if book.ready else ""
        said = " ".join(f"Students with {reason}" for reason in reasons)
        raise InputError(f"nothing was exported, as some grades are not final. {said}{others}")
    return [f"Left out, with {reason}" for reason in reasons]


def _check_one_grade_each(book: Gradebook) -> None:
    counts = Counter(person for grade in book.grades for person in grade.people)
    if twice := [person for person, count in counts.items() if count > 1]:
        raise InputError(f"{_named(twice)}: in more than one submission. Keep one, and regrade.")


def _roster(book: Gradebook, options: Options) -> Roster | None:
    if options.worksheet:
        return moodle.read_worksheet(options.worksheet, book)
    return read_roster(options.roster, book.grades, book.run.layout) if options.roster else None


def _make_files(
    store: Store, book: Gradebook, roster: Roster | None, options: Options, outcome: Outcome
) -> None:
    extension = "xlsx" if options.to is System.XLSX else "csv"
    name = "grades" if options.to == extension else options.to
    path = options.out or store.folder / "export" / f"{name}.{extension}"
    if path.is_dir():
        path /= f"{name}.{extension}"
    columns = book.columns(options.split, options.columns)
    files, maximum = outcome.files, book.maximum
    outcome.exported = sum(len(grade.people) for grade in book.ready)
    if options.to is System.MARKUS:
        files[path] = markus.marks_file(book, columns)
        files[path.with_name(f"{path.stem}-criteria.yml")] = markus.criteria_file(columns)
    elif options.to is System.MOODLE and roster:
        outcome.exported = _rows_filled(roster, options)
        files[path], maximum = moodle.worksheet_file(book, roster), moodle.maximum(roster)
        files[path.with_name(f"{path.stem}-feedback.zip")] = moodle.feedback_zip(
            store, book, roster
        )
        if locked := [roster.describe(row) for row in moodle.locked(roster)]:
            outcome.remarks.append(f"Locked in Moodle, which will skip them: {_named(locked)}.")
        if doubtful := moodle.named_otherwise(roster):
            outcome.remarks.append(f"The names differ, so check first: {_named(doubtful)}.")
    elif options.to is System.CANVAS:
        title = options.columns[0] if options.columns else book.run.title
        if roster and canvas.is_gradebook(roster.table):
            outcome.exported = _rows_filled(roster, options)
            files[path], maximum = canvas.from_gradebook(book, roster, title)
        else:
            files[path] = canvas.from_ids(book, title)
    else:
        rows = spreadsheets.grade_rows(book, [] if options.split is By.TOTAL else columns, roster)
        make = spreadsheets.xlsx_file if options.to is System.XLSX else spreadsheets.csv_file
        files[path] = make(rows)
    if points(maximum) != points(book.maximum):
        scale = f"from {points(book.maximum)} points to the LMS's {points(maximum)}"
        outcome.remarks.append(f"Grades were scaled {scale}.")


def _rows_filled(roster: Roster, options: Options) -> int:
    """Where the LMS's own rows are filled in, a grade without a row would be lost."""
    if roster.unlisted and not options.partial:
        raise InputError(
            f"nothing was exported, as {roster.table.path} has no row for "
            f"{_named(roster.unlisted)}. Download it again for the whole class, or add --partial."
        )
    return len(roster.ready)


def _remarks(book: Gradebook, roster: Roster | None, options: Options) -> list[str]:
    lists = {
        "No submission, so no grade": [roster.describe(r) for r in roster.absent] if roster else [],
        f"Not in {roster.table.path.name if roster else ''}": roster.unlisted if roster else [],
        "Left out, as a later download has work by the same people": book.replaced,
        "Flagged for your attention in index.html": [g.student for g in book.ready if g.flagged],
        "Not placed when grading": [
            f"{u.path} ({u.reason.rstrip('.')})" for u in book.run.unplaced
        ],
    }
    remarks = [f"{what} ({len(who)}): {_named(who, None)}." for what, who in lists.items() if who]
    if book.run.layout == "canvas" and roster and roster.absent:
        remarks.append("A Canvas zip names one member of a group, so the others are listed too.")
    if options.automatic_only:
        remarks.append("Written answers and changes to the total were not counted.")
    return remarks


def _write(store: Store, outcome: Outcome, options: Options) -> None:
    inputs = [path.resolve() for path in (options.worksheet, options.roster) if path]
    results = store.folder.resolve()
    for path in outcome.files:
        target = path.resolve()
        ours = target.is_relative_to(results / "students") or (
            target.parent == results and target.stem in ("run", "grades", "index", "marks")
        )
        if target in inputs or (ours and target.exists()):
            raise InputError(f"{path} would be overwritten. Choose another file with --out.")
    for path, content in outcome.files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)


def _named(ids: list[str], most: int | None = _MOST_NAMED) -> str:
    more = f" and {len(ids) - most} more" if most and len(ids) > most else ""
    return printable(", ".join(ids[:most])) + more

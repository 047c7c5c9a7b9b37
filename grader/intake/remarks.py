"""What the student and the TA are told about the files."""

import re
from collections import defaultdict
from collections.abc import Iterator

from grader.assignment import Assignment
from grader.intake import names
from grader.intake.candidates import Candidate
from grader.intake.choosing import Choice
from grader.intake.files import File

_ANSWER_SHEET = re.compile(r"(?i)(?:answer|written|report|r[ée]ponse)[^/]*\.(?:md|txt|png|html)$")
_DEFINITION = re.compile(r"\ndef +(\w+)")
_MOST_PROBLEMS = 10


def on_homes(choice: Choice, assignment: Assignment) -> Iterator[str]:
    stood_for = defaultdict(list)
    for exercise in assignment.exercises:
        homes = (choice.homes[q.name] for q in exercise.questions if q.name in choice.homes)
        usual = (f"{exercise.name}.py", f"{assignment.name}.ipynb")
        for home in dict.fromkeys(homes):
            if names.base_name(home.path) not in usual:
                stood_for[home.path].append(exercise.name)
    for path, exercises in stood_for.items():
        yield f"{path} was graded for {', '.join(exercises)}."
    for home in dict.fromkeys(choice.homes.values()):
        if not home.encoding.startswith("utf"):
            yield f"{home.path} is not saved as UTF-8, and was read as {home.encoding}."
        if home.is_notebook:
            yield from _duplicates(home, choice)


def _duplicates(notebook: Candidate, choice: Choice) -> Iterator[str]:
    cells = defaultdict(list)
    for cell in notebook.cells:
        for name in dict.fromkeys(_DEFINITION.findall(f"\n{cell.text}")):
            cells[name].append(str(cell.number))
    for name, numbers in cells.items():
        if len(numbers) > 1 and choice.homes.get(name) is notebook:
            yield (
                f"{name} is defined in cells {names.listed(numbers)} of {notebook.path}. "
                "The last one that is not blank was graded."
            )


def abridged(problems: list[str]) -> list[str]:
    more = len(problems) - _MOST_PROBLEMS
    return problems[:_MOST_PROBLEMS] + ([f"{more} more files were not read."] if more > 0 else [])


def unread_answers(files: list[File], assignment: Assignment) -> list[str]:
    paths = [
        file.path
        for file in files
        if names.kind_of(file.path) == "prose" or _ANSWER_SHEET.search(file.path)
    ]
    if not paths or not any(question.kind == "written" for question in assignment.questions):
        return []
    where = "Written answers count in the code, in the notebook or in a PDF."
    return [f"Not read: {names.listed(paths)}. {where}"]


def nothing_found(files: list[File], assignment: Assignment) -> str:
    scripts = ", ".join(f"{exercise.name}.py" for exercise in assignment.exercises)
    found = names.listed([file.path for file in files]) or "no files"
    return f"No answers were found. Expected {scripts} or {assignment.name}.ipynb; found {found}."

"""One notebook of all the exercises, from the same templates as the scripts."""

import __future__

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from grader.assignment import Assignment, Exercise
from grader.errors import InputError
from grader.handout.folder import SUPPORT
from grader.loading.needs import global_reads
from grader.loading.statements import defined_name
from grader.templates import Block, Template
from grader.text import counted

_HOW_TO = """\
Run the next cell first. Then write each answer, run its cell, and run the `%check` cell under it.
That judges the code you just ran, saved or not, on the public cases. Final grading uses other
cases. `%check` alone checks everything.

Work either here or in the `.py` files, and save before you hand in.

**In Colab,** first upload the handout as a zip, then `!unzip` it and `%cd` into its folder."""
_SET_UP = f"""\
import importlib.util
import os

assert os.path.isdir("{SUPPORT}"), "The handout's {SUPPORT} folder is not in " + os.getcwd()
if not importlib.util.find_spec("grader"):
    %pip install --quiet ./{SUPPORT}
%load_ext grader.selfcheck.notebook"""
_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}

_Cell = tuple[str, str, str]  # its type, its id and its text


def notebook(assignment: Assignment, templates: Mapping[str, Template]) -> str:
    """The text of `<assignment>.ipynb`."""
    import nbformat

    _require_one_meaning(assignment)
    cells = [
        ("markdown", "title", f"# {assignment.title}\n\n{_HOW_TO}"),
        ("code", "setup", _SET_UP),
    ]
    for exercise in assignment.exercises:
        cells += _exercise(exercise, templates[exercise.name])
    v4: Any = nbformat.v4
    make = {"markdown": v4.new_markdown_cell, "code": v4.new_code_cell}
    made = [
        make[kind](text, id=f"{number}-{name.encode('ascii', 'ignore').decode()}"[:64])
        for number, (kind, name, text) in enumerate(cell for cell in cells if cell[2])
    ]
    return f"{v4.writes(v4.new_notebook(cells=made, metadata=_METADATA))}\n"


def _exercise(exercise: Exercise, template: Template) -> Iterator[_Cell]:
    yield "markdown", "exercise", f"## {exercise.title}\n\n{template.introduction}".strip()
    yield "code", "imports", template.imports
    for block in template.blocks:
        yield from _block(block)


def _block(block: Block) -> Iterator[_Cell]:
    if (question := block.question) is None:
        yield from (("markdown", "text", block.text), ("code", "given", block.code))
        return
    points = counted(question.points, "point")
    heading = " ".join(filter(None, ("###", question.part, f"`{question.name}` ({points})")))
    if question.kind == "written":
        # Intake reads an answer from any Markdown cell that names the question in its first line.
        heading = heading.replace(f"`{question.name}`", "In your own words")
    yield "markdown", "text", f"{heading}\n\n{block.text}".strip()
    if question.kind == "written":
        yield "markdown", question.name, f"**Answer: {question.name}**\n\n*Write your answer here.*"
    else:
        yield "code", question.name, block.code
    yield "code", "check", f"%check {question.name}"


def _require_one_meaning(assignment: Assignment) -> None:
    """The exercises of a notebook share one namespace. Type aliases may differ: none is run."""
    meanings: dict[str, set[str]] = {}
    read: set[str] = set()
    for exercise in assignment.exercises:
        module = ast.parse((assignment.folder / f"{exercise.name}.py").read_bytes())
        read |= global_reads(compile(module, "", "exec", __future__.annotations.compiler_flag))
        for node in module.body:
            if (name := defined_name(node)) in exercise.given:
                meanings.setdefault(str(name), set()).add(ast.dump(node))
    if clashes := [name for name in meanings if name in read and len(meanings[name]) > 1]:
        raise InputError(
            f"two exercises give `{clashes[0]}` different meanings, so they cannot share a "
            "notebook. Rename one."
        )

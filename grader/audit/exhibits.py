"""The answers that an audit grades, each with the verdict that it must get."""

import itertools
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from grader.assignment import Assignment, Question
from grader.audit.mutants import mutants
from grader.results.model import QuestionResult
from grader.samples.composer import Composer, Variant
from grader.submission import Cell, Source, Student, Submission

Role = Literal["solution", "template", "alternative", "mistake", "mutant", "equivalent mutant"]


@dataclass(frozen=True)
class Exhibit:
    question: Question
    role: Role
    label: str = ""

    def objection(self, result: QuestionResult, diagnosed: bool) -> str | None:
        """What is wrong with `result` as the verdict on this answer."""
        found = f"{result.status}: {result.message}"
        if result.status == "grader_error":
            return "made a check raise an exception"
        if self.role == "template":
            return None if result.status == "missing" else f"should be missing, but is {found}"
        if self.role in ("solution", "alternative", "equivalent mutant"):
            right = "needs_marking" if self.question.kind == "written" else "passed"
            return None if result.status == right else f"should pass, but is {found}"
        if result.status == "passed" or result.score >= result.max_score > 0:
            return "survives" if self.role == "mutant" else "passes"
        if self.role != "mistake" or not diagnosed:
            return None
        if result.mistake != self.label:
            return f"is diagnosed as {result.mistake or 'nothing'} ({found})"
        return None if result.hint else "has no hint"


@dataclass(frozen=True)
class Sheet:
    """A submission that holds at most one exhibit for each question, independent of the rest."""

    submission: Submission
    exhibits: tuple[Exhibit, ...]

    @property
    def has_mutants(self) -> bool:
        return "mutant" in self.exhibits[0].role


def sheets(assignment: Assignment, questions: Sequence[Question]) -> list[Sheet]:
    composer = Composer(assignment)
    solved = {
        name: (assignment.folder / f"{name}.py").read_text(encoding="utf-8-sig")
        for name in composer.templates
    }
    blank = {name: template.script() for name, template in composer.templates.items()}
    result = [
        _sheet(solved, [Exhibit(question, "solution") for question in questions]),
        _sheet(blank, [Exhibit(question, "template") for question in questions]),
    ]
    known = [list(_known(composer, question)) for question in questions]
    mutated = [list(_mutants(assignment, composer, q, solved[q.exercise])) for q in questions]
    for layer in (*itertools.zip_longest(*known), *itertools.zip_longest(*mutated)):
        chosen = [(Exhibit(v.question, role, v.label), v) for role, v in filter(None, layer)]
        code = {variant.question.name: composer.code(variant) for _, variant in chosen}
        scripts = {name: template.script(code) for name, template in composer.templates.items()}
        result.append(_sheet(scripts, [exhibit for exhibit, _ in chosen]))
    return result


def _sheet(scripts: dict[str, str], exhibits: list[Exhibit]) -> Sheet:
    sources = tuple(Source(f"{name}.py", name, (Cell(text),)) for name, text in scripts.items())
    homes = {each.question.name: f"{each.question.exercise}.py" for each in exhibits}
    return Sheet(Submission(Student("audit"), sources, homes), tuple(exhibits))


def _known(composer: Composer, question: Question) -> Iterator[tuple[Role, Variant]]:
    for variant in composer.variants(question, "alternatives"):
        yield "alternative", variant
    for variant in composer.variants(question, "mistakes"):
        yield "mistake", variant


def _mutants(
    assignment: Assignment, composer: Composer, question: Question, solved: str
) -> Iterator[tuple[Role, Variant]]:
    if question.kind != "function":
        return
    listing = assignment.folder / "checks" / "equivalent_mutants.toml"
    equivalent = tomllib.loads(listing.read_text(encoding="utf-8-sig")) if listing.exists() else {}
    for name in (question.name, *composer.helpers(question)):
        for mutant in mutants(solved, name):
            label = mutant.name if name == question.name else f"{question.name}: {mutant.name}"
            variant = Variant(
                question, label, (question.exercise, question.name), {name: mutant.source}
            )
            yield "equivalent mutant" if label in equivalent else "mutant", variant

"""An assignment: its `assignment.toml`, and the Python files beside it."""

import difflib
import importlib
import importlib.machinery
import importlib.util
import sys
import tomllib
import zlib
from pathlib import Path
from types import ModuleType
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from grader.errors import InputError

Kind = Literal["function", "formula", "answer", "choice", "written"]
_SUFFIXES: tuple[Kind, ...] = ("formula", "answer", "choice", "written")
_Positive = Annotated[float, Meta(gt=0)]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    cpu_seconds: _Positive = 5  # per question, and per top-level statement
    wall_seconds: _Positive = 10  # likewise; waiting for a free core does not count
    submission_seconds: _Positive = 60  # once spent, each further question gets one second
    memory_mb: _Positive = 1024  # on top of the imported libraries
    output_kb: _Positive = 4  # printed text kept per call; the rest is dropped at no cost
    reply_mb: _Positive = 8  # all the results of one question
    threads: _Positive = 32
    scratch_mb: _Positive = 64


class RubricItem(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    points: float


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    exercise: str
    name: str
    points: Annotated[float, Meta(ge=0)]
    part: str = ""
    rubric: tuple[RubricItem, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.exercise}.{self.name}"

    @property
    def kind(self) -> Kind:
        return next((kind for kind in _SUFFIXES if self.name.endswith(f"_{kind}")), "function")


class Exercise(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str
    questions: tuple[Question, ...]
    given: tuple[str, ...] = ()  # top-level names that the template keeps whole


class Assignment(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    folder: Path
    title: str
    exercises: tuple[Exercise, ...]
    packages: tuple[str, ...] = ("numpy", "scipy", "torch", "matplotlib")
    limits: Limits = Limits()

    @property
    def questions(self) -> list[Question]:
        return [question for exercise in self.exercises for question in exercise.questions]

    def select(self, *names: str) -> list[Question]:
        """The questions meant by exercise names, question names or ids; all if none is given."""
        for name in names:
            if not any(name in (q.exercise, q.name, q.id) for q in self.questions):
                exercises = ", ".join(exercise.name for exercise in self.exercises)
                near = difflib.get_close_matches(name, [q.name for q in self.questions], n=1)
                advice = f"Did you mean {near[0]}?" if near else f"Exercises: {exercises}."
                raise InputError(f"no exercise or question {name!r}. {advice}")
        return [q for q in self.questions if not names or {q.exercise, q.name, q.id} & {*names}]

    def module(self, dotted: str) -> ModuleType:
        """Import a file of the assignment, such as "coupling" or "checks.probes.coupling".

        The folder becomes a package under a private name, so its files use relative imports.
        """
        package = f"_assignment_{zlib.crc32(bytes(self.folder)):08x}"
        if package not in sys.modules:
            spec = importlib.machinery.ModuleSpec(package, None, is_package=True)
            spec.submodule_search_locations = [str(self.folder)]
            sys.modules[package] = importlib.util.module_from_spec(spec)
        return importlib.import_module(f"{package}.{dotted}")


def bundled() -> dict[str, Path]:
    """The folders of installed assignments, by name."""
    from importlib.metadata import entry_points

    return {
        entry.name: Path(entry.load().__path__[0])
        for entry in entry_points(group="grader.assignments")
    }


def load_assignment(name_or_folder: str | Path) -> Assignment:
    folder = Path(name_or_folder)
    if not (folder / "assignment.toml").is_file():
        known = bundled()
        if str(name_or_folder) not in known:
            raise InputError(
                f"unknown assignment {str(name_or_folder)!r}: "
                f"give {', '.join(known)} or a folder that holds an assignment.toml."
            )
        folder = known[str(name_or_folder)]
    try:
        assignment = _parse(folder.resolve())
    except (ValueError, TypeError, AttributeError, msgspec.ValidationError) as error:
        raise InputError(f"{folder / 'assignment.toml'}: {error}") from error
    return assignment


def _parse(folder: Path) -> Assignment:
    table = tomllib.loads((folder / "assignment.toml").read_text(encoding="utf-8-sig"))
    exercises = [
        exercise
        | {
            "name": exercise_name,
            "questions": [
                question | {"exercise": exercise_name, "name": name}
                for name, question in exercise.get("questions", {}).items()
            ],
        }
        for exercise_name, exercise in table.get("exercises", {}).items()
    ]
    fields = {"name": folder.name} | table | {"folder": folder, "exercises": exercises}
    assignment = msgspec.convert(fields, Assignment)
    _validate(assignment)
    return assignment


def _validate(assignment: Assignment) -> None:
    names = [question.name for question in assignment.questions]
    if not names:
        raise ValueError("there are no questions")
    for question in assignment.questions:
        if names.count(question.name) > 1:
            raise ValueError(f"two questions are named {question.name}")
        rubric_points = sum(item.points for item in question.rubric)
        if question.rubric and abs(rubric_points - question.points) > 1e-9:
            raise ValueError(f"the rubric of {question.id} does not add up to its points")

"""Finds an assignment's experiments: the files simulations/<topic>/<name>.py."""

import importlib.util
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from grader.assignment import Assignment
from grader.errors import InputError
from grader.simulation import Claim, Claims, Data

_FOLDER, _HIDDEN, _TRAINING = "simulations", "hidden", "training"
_PARTS = ("__doc__", "NEEDS", "run", "claims", "draw")


@dataclass(frozen=True)
class Experiment:
    assignment: Assignment
    topic: str
    name: str

    @property
    def id(self) -> str:
        return f"{self.topic}.{self.name}"

    @property
    def trains(self) -> bool:
        return self.topic == _TRAINING

    @property
    def address(self) -> str:
        return f"{_FOLDER}.{self.id}:run"

    @property
    def module(self) -> ModuleType:
        return self.assignment.module(f"{_FOLDER}.{self.id}")

    @property
    def title(self) -> str:
        return str(self.module.__doc__).strip().partition("\n")[0]

    @property
    def caption(self) -> str:
        return " ".join(str(self.module.__doc__).strip().partition("\n")[2].split())

    @property
    def conclusion(self) -> str:
        """What the figure shows, for those who may know. Empty in a handout."""
        return " ".join((self._hidden.__doc__ or "").split()) if self._hidden else ""

    def claims(self, data: Data) -> list[Claim]:
        return [*self.module.claims(data), *(self._hidden(data) if self._hidden else ())]

    def validate(self) -> None:
        file = self.module.__file__
        if missing := [part for part in _PARTS if not getattr(self.module, part, None)]:
            raise InputError(f"{file} is no experiment: it lacks {', '.join(missing)}.")
        functions = {each.name for each in self.assignment.questions if each.kind == "function"}
        if unknown := set(self.module.NEEDS) - functions:
            raise InputError(f"{file} needs {min(unknown)!r}, which is no function question.")

    @property
    def _hidden(self) -> Callable[[Data], Claims] | None:
        if not (self.assignment.folder / _FOLDER / _HIDDEN / f"{self.topic}.py").is_file():
            return None
        return vars(self.assignment.module(f"{_FOLDER}.{_HIDDEN}.{self.topic}")).get(self.name)


def public_files(assignment: Assignment) -> list[Path]:
    """The files that hold no answer: all that a handout or a worker may be given."""
    folder = assignment.folder / _FOLDER
    return sorted(set(folder.rglob("*.py")) - set((folder / _HIDDEN).rglob("*.py")))


def find(assignments: Sequence[Assignment], only: Sequence[str], train: bool) -> list[Experiment]:
    """Those of the topics or ids in `only`; by default all, but the long ones only if `train`."""
    known = [experiment for assignment in assignments for experiment in _all_of(assignment)]
    if not known:
        raise InputError(f"there are no experiments in {assignments[0].folder / _FOLDER}.")
    for name in only:
        if not any(name in (each.topic, each.id) for each in known):
            ids = ", ".join(each.id for each in known)
            raise InputError(f"no topic or experiment {name!r}. Experiments: {ids}.")
    chosen = [
        each
        for each in known
        if {each.topic, each.id} & {*only} or (train if each.trains else not only)
    ]
    if any(each.trains for each in chosen) and not importlib.util.find_spec("gymnasium"):
        raise InputError("training needs one more package: run `pip install gymnasium`.")
    for experiment in chosen:
        experiment.validate()
    return chosen


def sources(experiments: Sequence[Experiment]) -> dict[str, str]:
    """The text of these experiments, which share an assignment, and of their topics' helpers."""
    ids, topics = {each.id for each in experiments}, {each.topic for each in experiments}
    return {
        f"{_FOLDER}.{file.parent.name}.{file.stem}": file.read_text(encoding="utf-8-sig")
        for file in public_files(experiments[0].assignment)
        if f"{file.parent.name}.{file.stem}" in ids
        or (file.parent.name in topics and file.match("_[!_]*"))
    }


def _all_of(assignment: Assignment) -> list[Experiment]:
    """In the order of the exercises, then of their names."""
    found = [
        Experiment(assignment, file.parent.name, file.stem)
        for file in public_files(assignment)
        if file.parent.parent == assignment.folder / _FOLDER and file.match("[!_.]*")
    ]
    places = {exercise.name: place for place, exercise in enumerate(assignment.exercises)}
    return sorted(found, key=lambda each: places.get(each.topic, len(places)))

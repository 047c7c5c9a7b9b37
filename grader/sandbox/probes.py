"""Carries probe files to a worker as text, since it may not read the assignment's folder."""

import importlib
import importlib.abc
import sys
from collections.abc import Iterable, Mapping, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

from grader.assignment import Assignment, Question
from grader.sandbox.calls import Probe
from grader.sandbox.protocol import Setup

_PACKAGE = "_probes"


def address(probe: Probe) -> str:
    """As "checks.probes.ppo:with_gradient", for a function from `Assignment.module`."""
    return f"{probe.__module__.partition('.')[2]}:{probe.__name__}"


def setup_for(assignment: Assignment, questions: Iterable[Question], debug: bool = False) -> Setup:
    """What a worker needs to answer `questions`: their exercises' probes, and any shared ones."""
    others = {each.name for each in assignment.exercises} - {each.exercise for each in questions}
    files = sorted((assignment.folder / "checks" / "probes").glob("*.py"))
    sources = {
        f"checks.probes.{file.stem}": file.read_text(encoding="utf-8-sig")
        for file in files
        if file.stem not in {*others, "__init__"}
    }
    return Setup(assignment.limits, assignment.packages, sources, debug)


def install(sources: Mapping[str, str]) -> None:
    """Import `sources`, which may import each other relatively."""
    sys.meta_path.insert(0, _Importer({f"{_PACKAGE}.{name}": sources[name] for name in sources}))
    for name in sources:
        importlib.import_module(f"{_PACKAGE}.{name}")


def find(address: str) -> Probe:
    module, _, name = address.partition(":")
    probe: Probe = getattr(sys.modules[f"{_PACKAGE}.{module}"], name)
    return probe


class _Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = sources

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if any(f"{known}.".startswith(f"{name}.") for known in self._sources):
            return ModuleSpec(name, self, is_package=name not in self._sources)
        return None

    def exec_module(self, module: ModuleType) -> None:
        text = self._sources.get(module.__name__, "")
        exec(compile(text, module.__name__, "exec"), vars(module))

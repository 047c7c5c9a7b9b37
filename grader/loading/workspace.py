"""A submission's sources as modules that import each other, and only the permitted packages."""

import builtins
import importlib
import importlib.abc
import re
import sys
from collections.abc import Collection, Mapping, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from grader.loading.problems import Problem
from grader.loading.script import Definition, Script, Watch
from grader.submission import Location, Source

_PACKAGE = "submission"  # keeps a student's `statistics.py` from replacing the libraries' one
_IMPORTED_NAMES = re.compile(r"\bimport\s*(\([^)]*\)|(?:.*\\\n)*.*)|\.(\w+)")


class Workspace(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(
        self,
        sources: Sequence[Source],
        homes: Mapping[str, str],
        packages: Collection[str],
        watch: Watch,
        fatal: Mapping[Location, Problem],
    ) -> None:
        self._homes, self._packages, self._watch, self._fatal = homes, packages, watch, fatal
        self._sources: dict[str, Source] = {}
        for number, source in enumerate(sources):
            name = f"{_PACKAGE}.{source.module or number}"
            self._sources[f"{name}_{number}" if name in self._sources else name] = source
        self._modules = {source.path: name for name, source in self._sources.items()}
        self._scripts: dict[str, Script] = {}
        self._builtins = vars(builtins) | {"__import__": self._import, "input": _refuse_input}
        self.unloaded: dict[str, Problem] = {}
        sys.meta_path.insert(0, self)

    def load(self, path: str) -> dict[str, Definition]:
        """Run the source at `path`, and describe each question that it is the home of."""
        namespace = vars(importlib.import_module(self._modules[path]))
        script = self._scripts[path]
        return {name: script.definition(name, namespace) for name in self._questions_in(path)}

    def answer(self, name: str) -> Any:
        return getattr(importlib.import_module(self._modules[self._homes[name]]), name)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != _PACKAGE:
            return None
        is_package = any(other.startswith(f"{name}.") for other in self._sources)
        if is_package or name in self._sources:
            return ModuleSpec(name, self, is_package=is_package)
        return None

    def exec_module(self, module: ModuleType) -> None:
        if (source := self._sources.get(module.__name__)) is None:
            return
        namespace = vars(module)
        namespace |= {"__builtins__": self._builtins, "__file__": str(Path(source.path).absolute())}
        if any(cell.number is not None for cell in source.cells):
            namespace |= {"__name__": "__main__", "display": print}  # as in a notebook's kernel
        script = self._scripts[source.path] = Script(source, self._homes)
        wanted = {*self._questions_in(source.path), *self._imported_from(source)}
        script.run(namespace, wanted, self._watch, self._fatal)
        self.unloaded |= script.unloaded

    def _questions_in(self, path: str) -> list[str]:
        return [name for name, home in self._homes.items() if home == path]

    def _imported_from(self, source: Source) -> set[str]:
        """Every name that another of the student's files might take from `source`."""
        stem = source.module.rpartition(".")[2]
        names = set()
        for other in self._sources.values():
            text = "\n".join(cell.text for cell in other.cells)
            if other is source or stem not in text:
                continue
            mentions = " ".join(map(" ".join, _IMPORTED_NAMES.findall(text)))
            if "*" in mentions:
                mentions = "\n".join([text, *self._homes, "__all__"])
            names |= set(re.findall(r"\w+", mentions))
        return names

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top, dot, rest = name.partition(".")
        if level == 0 and not isinstance(fromlist, list):  # a list: from a library's C code
            if own := self._own_module(top):
                module = importlib.__import__(own + dot + rest, fromlist=fromlist or ())
                return module if fromlist else sys.modules[own]
            if not self._is_library(top):
                raise ModuleNotFoundError(
                    f"`{top}` is not one of your files, nor a package that grading allows "
                    f"({', '.join(self._packages)} and the standard library)."
                )
        return builtins.__import__(name, globals, locals, fromlist, level)

    def _is_library(self, name: str) -> bool:
        return name in sys.stdlib_module_names or name in self._packages

    def _own_module(self, name: str) -> str | None:
        if name not in self._packages and self.find_spec(f"{_PACKAGE}.{name}"):
            return f"{_PACKAGE}.{name}"
        if self._is_library(name):
            return None
        return next((own for own in self._sources if own.endswith(f".{name}")), None)


def _refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() cannot be used: nobody is at the keyboard during grading.")

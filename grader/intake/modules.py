"""The student's own modules: which files the graded ones import, and under what names."""

import posixpath
import re
import sys
from collections.abc import Iterator

from grader.assignment import Assignment
from grader.intake import names
from grader.intake.candidates import Candidate
from grader.intake.choosing import Choice
from grader.intake.limits import FOLDER_DEPTH
from grader.submission import Source

_IMPORT = re.compile(
    r"\bfrom[ \t]+(\.*)([\w.]*+)[ \t]+import\b[ \t]*(\([^()]*+|(?:\\\n|[^\n#;])*+)"
    r"|\bimport[ \t]+([\w., \t]++)"
    r"|import_(?:module|_)\(\s*['\"]([\w.]++)"
)


def sources(choice: Choice, candidates: list[Candidate], assignment: Assignment) -> list[Source]:
    """The graded files, then whatever they import, each under the name that is used for it."""
    homes = list(dict.fromkeys(choice.homes.values()))
    modules: dict[str, Candidate] = {}
    exercises = {script: name for name, script in choice.scripts.items()}
    for home in sorted(homes, key=lambda home: (home not in exercises, home.is_notebook)):
        module = _module_name(home, exercises.get(home))
        while module in modules or (module in choice.scripts and home not in exercises):
            module += "_"
        modules[module] = home
    if any(candidate not in exercises or candidate not in homes for candidate in candidates):
        _add_imported(modules, choice, candidates, assignment)
    found: dict[str, Source] = {}
    for module, candidate in modules.items():
        path = candidate.path if candidate.path not in found else f"{candidate.path} (as {module})"
        found[path] = Source(path, module, candidate.cells)
    return list(found.values())


def _module_name(home: Candidate, exercise: str | None) -> str:
    name = exercise or re.sub(r"\W", "_", names.split_extension(home.file)[0])
    if home.is_notebook or name in sys.stdlib_module_names:
        return f"{name}_notebook" if home.is_notebook else f"{name}_"
    package = names.base_name(names.folder_of(home.file))
    in_package = "from ." in home.text and package.isidentifier()
    return f"{package}.{name}" if in_package else name


def _add_imported(
    modules: dict[str, Candidate],
    choice: Choice,
    candidates: list[Candidate],
    assignment: Assignment,
) -> None:
    by_name: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        parts = _dotted(candidate)
        for start in range(len(parts)):
            by_name.setdefault(".".join(parts[start:]), []).append(candidate)
    queue = list(modules)
    for importer_name in queue:
        importer = modules[importer_name]
        for name in _imports(importer, importer_name):
            top = name.partition(".")[0]
            if name in modules or top in assignment.packages:
                continue
            named = by_name.get(name, [])
            if top in sys.stdlib_module_names:  # only a file beside the importer comes before it
                beside = posixpath.join(names.folder_of(importer.file), f"{name}.py")
                named = [candidate for candidate in named if candidate.file == beside]
            if found := choice.scripts.get(name) or _nearest(named, importer):
                modules[name] = found
                queue.append(name)


def _dotted(candidate: Candidate) -> list[str]:
    parts = [*candidate.file.split("/")[:-1], names.split_extension(candidate.file)[0]]
    return parts[:-1] if parts[-1] == "__init__" else parts


def _nearest(found: list[Candidate], importer: Candidate) -> Candidate | None:
    def rank(candidate: Candidate) -> tuple[int, int, bool]:
        shared = posixpath.commonpath([candidate.file, importer.file])
        return -len(shared), len(_dotted(candidate)), candidate.is_notebook

    return min(found, key=rank, default=None)


def _imports(candidate: Candidate, module: str) -> Iterator[str]:
    """Every dotted name that its imports could mean, each after its parents."""
    is_package = names.base_name(candidate.file) == "__init__.py"
    own = module.split(".") + ["__init__"] * is_package
    for dots, base, members, plain, dynamic in _IMPORT.findall(candidate.text):
        parent = [*(own[: -len(dots)] if dots else []), *filter(None, base.split("."))]
        listed = re.findall(
            r"(?:^|,)[\s(\\]*([\w.]+)", re.sub("#.*", "", members or plain or dynamic)
        )
        for name in listed or [""]:
            parts = [*parent, *filter(None, name.split("."))]
            yield from (".".join(parts[:end]) for end in range(1, len(parts[:FOLDER_DEPTH]) + 1))

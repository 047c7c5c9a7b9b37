"""What handouts and hosted bundles have in common: a part of the engine, and what it needs."""

import contextlib
import re
import shutil
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

import jinja2

import grader
from grader.assignment import Assignment
from grader.errors import require_empty

ENGINE = Path(grader.__file__).parent
CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"
# What it takes to judge one submission, and the libraries that this imports.
JUDGING_FILES = (
    *("__init__.py", "assignment.py", "errors.py", "submission.py", "text.py", "threads.py"),
    *(f"{package}/**/*.py" for package in ("intake", "judging", "loading", "sandbox")),
    *("reports/__init__.py", "reports/terminal.py", "results/__init__.py", "results/model.py"),
)
JUDGING_LIBRARIES = (
    *("beautifulsoup4", "lark", "msgspec", "numpy", "psutil", "py-landlock", "pyseccomp"),
    *("pytest", "pytest-timeout", "pyyaml"),
)


def copy_files(source: Path, patterns: Iterable[str], target: Path, without: str = "") -> None:
    """`without` names a folder to leave out, wherever it lies."""
    for pattern in patterns:
        for file in source.glob(pattern):
            relative = file.relative_to(source)
            ignored = any(p in (without, "__pycache__") or p[0] == "." for p in relative.parts)
            if file.is_file() and not ignored:
                (target / relative).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target / relative)


def requirements(libraries: Iterable[str], assignment: Assignment) -> list[str]:
    """`libraries` and the assignment's packages, with the version bounds that the grader has."""
    bounded = {
        re.split(r"[^\w.-]", line)[0]: line
        for line in metadata.requires("ml-grader") or ()
        if "extra ==" not in line
    }
    names = set(libraries) | {name for name in assignment.packages if name in bounded}
    if others := set(assignment.packages) - names:  # `sklearn` is installed as scikit-learn
        distributions = metadata.packages_distributions()
        names |= {distributions.get(name, [name])[0] for name in others}
    return sorted(bounded.get(name, name) for name in names)


def settings(assignment: Assignment) -> dict[str, Any]:
    """Its assignment.toml, with the name that it would otherwise take from its folder."""
    text = (assignment.folder / "assignment.toml").read_text(encoding="utf-8-sig")
    return {"name": assignment.name} | tomllib.loads(text)


def render(template: Path, target: Path, assignment: Assignment, **values: object) -> None:
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    torch_index = CPU_TORCH_INDEX if "torch" in assignment.packages else None
    text = environment.from_string(template.read_text(encoding="utf-8")).render(
        assignment=assignment, torch_index=torch_index, **values
    )
    write(target, text)
    if text.startswith("#!"):
        target.chmod(0o755)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


@contextlib.contextmanager
def staged(out: Path) -> Iterator[Path]:
    """A folder to build in. It becomes `out` only if nothing is raised."""
    require_empty(out)
    with tempfile.TemporaryDirectory(prefix="grader-") as temporary:
        folder = Path(temporary, "staged")
        folder.mkdir()
        yield folder
        shutil.copytree(folder, out, dirs_exist_ok=True)

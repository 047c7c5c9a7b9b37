"""Builds a handout from a list of what may go in, then proves it before anyone can have it."""

import shutil
from pathlib import Path

import tomli_w

from grader import __version__
from grader.assignment import Assignment
from grader.handout import packing, recording
from grader.handout.folder import SUPPORT, Handout
from grader.handout.leaks import require_no_leak
from grader.handout.notebook import notebook
from grader.handout.proving import require_right_verdicts
from grader.handout.recorder import record
from grader.templates import template

_ENGINE_FILES = (
    *packing.JUDGING_FILES,
    *("__main__.py", "selfcheck/*.py"),
    *(f"handout/{name}.py" for name in ("__init__", "folder", "recording")),
    *(f"commands/{name}.py" for name in ("__init__", "check", "program")),
)
_SIMULATION_FILES = (
    *("simulation/**/*", "commands/options.py", "commands/simulate.py", "batch/pool.py"),
    *("reports/pages.py", "reports/templates/base.css"),
)
_LIBRARIES = (*packing.JUDGING_LIBRARIES, "rich", "typer", "watchfiles")
_PUBLIC_FILES = ("checks/*.py", "checks/probes/*.py", "simulations/**/*.py")
_RENDERED = {
    "README.md": "README.md",
    "pytest.ini": "pytest.ini",
    "test_handout.py": "test_handout.py",
    "gitignore": ".gitignore",
    "github.yml": ".github/workflows/check.yml",
    "gitlab.yml": ".gitlab-ci.yml",
}


def release_handout(assignment: Assignment, out: Path) -> None:
    with packing.staged(out) as folder:
        handout = Handout(folder)
        _write_work(assignment, folder)
        _write_assignment(assignment, handout.assignment_folder)
        _write_engine(assignment, handout.support)
        recording.save(record(assignment), handout.recording)
        require_no_leak(assignment, handout)
        require_right_verdicts(assignment, handout)


def _write_work(assignment: Assignment, folder: Path) -> None:
    templates = {each.name: template(assignment, each) for each in assignment.exercises}
    for name, derived in templates.items():
        packing.write(folder / f"{name}.py", derived.script())
    packing.write(folder / f"{assignment.name}.ipynb", notebook(assignment, templates))
    for source, target in _RENDERED.items():
        packing.render(
            Path(__file__).with_name("files") / f"{source}.jinja",
            folder / target,
            assignment,
            support=SUPPORT,
            simulations=_has_simulations(assignment),
        )


def _write_assignment(assignment: Assignment, folder: Path) -> None:
    packing.copy_files(assignment.folder, _PUBLIC_FILES, folder, without="hidden")
    table = packing.settings(assignment)
    for exercise in table["exercises"].values():
        for question in exercise.get("questions", {}).values():
            question.pop("rubric", None)
    packing.write(folder / "assignment.toml", tomli_w.dumps(table))


def _write_engine(assignment: Assignment, folder: Path) -> None:
    packing.copy_files(packing.ENGINE, _ENGINE_FILES, folder / "grader")
    shutil.copyfile(packing.ENGINE / "commands" / "student_cli.py", folder / "grader" / "cli.py")
    libraries = [*_LIBRARIES]
    if _has_simulations(assignment):
        packing.copy_files(packing.ENGINE, _SIMULATION_FILES, folder / "grader")
        libraries += ["jinja2", "matplotlib"]
    project = {
        "build-system": {"requires": ["hatchling"], "build-backend": "hatchling.build"},
        "project": {
            "name": "ml-grader",  # as the staff package, since the two cannot be installed together
            "version": f"{__version__}+handout",
            "requires-python": ">=3.11",
            "dependencies": packing.requirements(libraries, assignment),
            "scripts": {"grader": "grader.cli:main"},
        },
        "tool": {"hatch": {"build": {"ignore-vcs": True, "packages": ["grader"]}}},
    }
    packing.write(folder / "pyproject.toml", tomli_w.dumps(project))


def _has_simulations(assignment: Assignment) -> bool:
    return (assignment.folder / "simulations").is_dir()

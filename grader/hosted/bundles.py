"""Packs the engine and a whole assignment in the layout that a platform expects."""

import shutil
import tempfile
from pathlib import Path

import tomli_w

from grader.assignment import Assignment
from grader.handout import packing
from grader.hosted import markus
from grader.judging.plugin import collect

_ENGINE_FILES = (
    *packing.JUDGING_FILES,
    *(f"hosted/{name}.py" for name in ("__init__", "gradescope", "judging", "markus")),
)
_FILES = Path(__file__).with_name("files")
_GRADESCOPE_WORKER_MB = 160  # what the default 768 MB leaves, beside the judge and the server


def release_bundle(assignment: Assignment, platform: str, out: Path) -> None:
    collect(assignment, assignment.questions)  # faulty checks are refused now, not at the deadline
    with packing.staged(out) as folder, tempfile.TemporaryDirectory(prefix="grader-") as temporary:
        source = Path(temporary)
        packing.copy_files(packing.ENGINE, _ENGINE_FILES, source / "grader")
        shutil.copyfile(Path(__file__).with_name("entry.py"), source / "__main__.py")
        packing.copy_files(assignment.folder, ["*.*", "checks/**/*"], source / "assignment")
        (_for_gradescope if platform == "gradescope" else _for_markus)(assignment, source, folder)


def _for_gradescope(assignment: Assignment, source: Path, out: Path) -> None:
    _write_settings(assignment, source, min(assignment.limits.memory_mb, _GRADESCOPE_WORKER_MB))
    _write_requirements(assignment, source)
    for name in ("setup.sh", "run_autograder"):
        packing.render(_FILES / f"{name}.jinja", source / name, assignment)
    shutil.make_archive(str(out / "autograder"), "zip", source)
    packing.render(_FILES / "gradescope.md.jinja", out / "README.md", assignment)


def _for_markus(assignment: Assignment, source: Path, out: Path) -> None:
    """One packed file, so that no student's file can land among ours."""
    _write_settings(assignment, source, assignment.limits.memory_mb)
    _write_requirements(assignment, out)
    Path(shutil.make_archive(str(out / "bundle"), "zip", source)).rename(out / markus.BUNDLE)
    for name, details in (markus.SCRIPT, False), (markus.DETAILED_SCRIPT, True):
        script = _FILES / "run_markus.sh.jinja"
        packing.render(script, out / name, assignment, bundle=markus.BUNDLE, details=details)
    packing.render(_FILES / "markus.md.jinja", out / "README.md", assignment, markus=markus)


def _write_settings(assignment: Assignment, source: Path, memory_mb: float) -> None:
    table = packing.settings(assignment)
    table["limits"] = table.get("limits", {}) | {"memory_mb": memory_mb}
    packing.write(source / "assignment" / "assignment.toml", tomli_w.dumps(table))


def _write_requirements(assignment: Assignment, folder: Path) -> None:
    lines = packing.requirements(packing.JUDGING_LIBRARIES, assignment)
    packing.write(folder / "requirements.txt", "\n".join(lines) + "\n")

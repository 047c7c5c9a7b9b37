"""Fingerprints of all that a result depends on, so that a regrade redoes only what changed."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import msgspec

import grader
from grader.assignment import Assignment, Exercise


def digest(*values: object) -> str:
    encoded = msgspec.msgpack.encode(values, order="deterministic")
    return hashlib.blake2b(encoded, digest_size=12).hexdigest()


def files_in(folder: Path) -> dict[str, bytes]:
    """By relative path, without what Python and other tools leave behind."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not _is_by_product(path.relative_to(folder).parts)
    }


def engine_digest() -> str:
    return digest(files_in(Path(grader.__file__).parent))


def check_digests(assignment: Assignment, seed: int) -> dict[str, str]:
    files = {
        name: content
        for name, content in files_in(assignment.folder).items()
        if name.startswith("checks/") or ("/" not in name and name.endswith(".py"))
    }
    shared = str(seed), assignment.limits, assignment.packages
    return {
        exercise.name: digest(shared, exercise, _files_of(exercise, assignment, files))
        for exercise in assignment.exercises
    }


def _files_of(exercise: Exercise, assignment: Assignment, files: dict[str, bytes]) -> object:
    """All but the files that are named after another exercise."""
    others = {other.name for other in assignment.exercises} - {exercise.name}
    return {n: files[n] for n in files if Path(n).stem.removeprefix("test_") not in others}


def _is_by_product(parts: Iterable[str]) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in parts)

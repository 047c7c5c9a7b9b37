import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader.assignment import load_assignment
from grader.handout.folder import Handout
from grader.handout.release import release_handout

TOY = Path(__file__).parents[1] / "toy"


class Desk:
    """A student's copy of the toy handout. Commands run on the handout's own engine."""

    def __init__(self, root):
        self.root, self.handout = root, Handout(root)
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("GITHUB_")}
        self.environment["PYTHONPATH"] = str(self.handout.support)

    def solve(self, old="", new="", file="stats.py"):
        for name in ("stats.py", "theory.py"):
            text = (TOY / name).read_text()
            assert name != file or old in text
            (self.root / name).write_text(text.replace(old, new) if name == file else text)

    def run(self, *arguments, stdin="", **variables):
        return subprocess.run(
            [sys.executable, "-P", *arguments],
            cwd=self.root,
            env=self.environment | variables,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )

    def check(self, *arguments, **options):
        return self.run("-m", "grader", "check", *arguments, **options)

    def pytest(self, *arguments, **options):
        return self.run("-m", "pytest", *arguments, **options)


@pytest.fixture(scope="session")
def toy():
    return load_assignment(TOY)


@pytest.fixture(scope="session")
def released(toy, tmp_path_factory):
    out = tmp_path_factory.mktemp("released")
    release_handout(toy, out)
    return Handout(out)


@pytest.fixture
def desk(released, tmp_path):
    return Desk(shutil.copytree(released.root, tmp_path / "my work é"))

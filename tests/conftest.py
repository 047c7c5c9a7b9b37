import os
import shutil
from pathlib import Path

import pytest

from grader.threads import ONE_CPU_THREAD

os.environ.update(ONE_CPU_THREAD)  # as the command does, before numpy or torch is imported


@pytest.fixture
def copy_toy(tmp_path):
    """Copies the toy assignment, with replacements made in one of its files."""

    def copy(*replacements, file="assignment.toml"):
        folder = tmp_path / "toy"
        shutil.copytree(
            Path(__file__).with_name("toy"), folder, ignore=shutil.ignore_patterns("__pycache__")
        )
        text = (folder / file).read_text()
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        (folder / file).write_text(text)
        return folder

    return copy

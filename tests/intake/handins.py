"""Small synthetic hand-ins. A tree is a dict from paths to text, bytes or None (a folder)."""

import io
import json
import zipfile
from pathlib import Path

from grader.assignment import Assignment, Exercise, Question
from grader.intake import open_download, read_work


def _exercise(name, *questions):
    return Exercise(name, name, tuple(Question(name, question, 1) for question in questions))


ASSIGNMENT = Assignment(
    "deep_rl",
    Path("deep_rl"),
    "Deep RL",
    (_exercise("ppo", "ratio", "clip", "why_written"), _exercise("q_learning", "update")),
)
RATIO = "def ratio(a, b):\n    return a / b\n"
CLIP = "def clip(x):\n    return min(x, 1)\n"
PPO = f"{RATIO}\n\n{CLIP}"
OTHER_PPO = PPO.replace("a / b", "b / a")
UPDATE = "def update(q):\n    return q + 1\n"
WORK = {"ppo.py": PPO, "q_learning.py": UPDATE}


def stub(*names):
    return "".join(
        f'def {name}(x):\n    """Do."""\n    raise NotImplementedError\n' for name in names
    )


def markdown(text):
    return {"cell_type": "markdown", "metadata": {}, "source": text.splitlines(keepends=True)}


def code(text, **fields):
    return markdown(text) | {"cell_type": "code", "outputs": [], "execution_count": None} | fields


def notebook(*cells, **fields):
    cells = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    content = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4} | fields
    return json.dumps(content, ensure_ascii=False, indent=1)


def inside(folder, tree):
    return {f"{folder}/{path}": content for path, content in tree.items()}


def zipped(tree):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in tree.items():
            archive.writestr(f"{path}/" if data is None else path, data or b"")
    return content.getvalue()


def write(folder, tree):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in tree.items():
        path = folder / name
        (path if content is None else path.parent).mkdir(parents=True, exist_ok=True)
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read(folder, tree):
    return read_work(write(folder / "work", tree), ASSIGNMENT)


def download(folder, tree, as_zip=False, name="download"):
    if as_zip:
        return open_download(
            write(folder, {f"{name}.zip": zipped(tree)}) / f"{name}.zip", ASSIGNMENT
        )
    return open_download(write(folder / name, tree), ASSIGNMENT)


def graded_text(submission, question):
    source = next(s for s in submission.sources if s.path == submission.homes[question])
    return "\n".join(cell.text for cell in source.cells)

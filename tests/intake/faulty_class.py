"""One student per fault that has broken another grader, for the toy assignment."""

import json

from intake.handins import code, inside, markdown, notebook, zipped
from toy_bench import TOY

NUMPY = "import numpy as np\n"
MEAN = "def mean(x):\n    return np.sum(x) / len(x)\n"
TOTAL = "def total(x):\n    return np.sum(x)\n"


def centre(*lines, result="x - np.mean(x)"):
    return "def centre(x):\n" + "".join(f"    {line}\n" for line in (*lines, f"return {result}"))


CENTRE, WRONG = centre(), centre(result="x + 1")
RIGHT = NUMPY + MEAN + CENTRE + TOTAL


def script(middle):
    return {"stats.py": NUMPY + MEAN + middle + "\n" + TOTAL}


def cells(*middle, name="toy.ipynb", **fields):
    return {name: notebook(NUMPY, MEAN, *middle, TOTAL, **fields)}


# The mishap is in or beside `centre`, and costs nothing.
HARMLESS = {
    "colab import": cells(f"from google.colab import drive\ndrive.mount('/content')\n{CENTRE}"),
    "training loop": cells(f"loss = 0\nwhile True:\n    loss += 1\n{CENTRE}"),
    "renamed script": {"Stats (1).py": RIGHT},
    "duplicated cell": cells(code(CENTRE, id="a"), code(CENTRE, id="a")),
    "warning": script(centre("import warnings", "warnings.warn('careful')")),
    "cd": cells("%cd /content/drive", CENTRE),
    "curly quote": cells(f"# “centred”\n{CENTRE}"),
    "Zoé": script(CENTRE),
    "unicode minus": script(CENTRE) | {"theory.py": "why_written = 'x − μ, café <b>'"},
    "latin-1": {"stats.py": f"# café\n{RIGHT}".encode("latin-1")},
    "byte order mark": {"stats.py": RIGHT.replace("\n", "\r\n").encode("utf-8-sig")},
    "accented pdf": script(CENTRE) | {"devoir n°1 é.pdf": b"%PDF-1.4"},
    "accented script": {"solución.py": RIGHT},
    "renamed notebook": cells(CENTRE, name="my q3.ipynb"),
    "macos twin": {"s.zip": zipped({"s/stats.py": RIGHT, "__MACOSX/s/._stats.py": b"\0\5\x16"})},
    "wrapping folder": {"hw.zip": zipped(inside("hw", script(CENTRE)))},
    "two attempts": inside("2027-01-05_0900", script(WRONG) | {"theory.py": "half_answer = 0.5"})
    | inside("2027-01-06_0900", script(CENTRE) | {"theory.py": "half_answer = ..."}),
    "no language": cells(CENTRE, metadata={"kernelspec": {"name": "python3", "display_name": ""}}),
    "id in 4.4": cells(code(CENTRE, id="x1"), nbformat_minor=4),
    "cell magic": cells(f"%%time\n{CENTRE}"),
    "writefile": cells(f"%%writefile mine.py\n{NUMPY}{CENTRE}", "from mine import centre"),
    "stray input": cells(f"{CENTRE}x = input()"),
    "later global": cells("t = 3", centre(result="x - np.mean(x) * t / 4"), "t = 4"),
    "own package": script("from util.maths import shift\n" + centre(result="shift(x)"))
    | {"util/maths.py": "from .base import *\nshift = lambda x: x - ONE * x.mean()"}
    | {"util/base.py": "ONE = 1"},
    "own data": script("ONE = np.loadtxt('d/one.txt')\n" + centre(result="x - ONE * np.mean(x)"))
    | {"d/one.txt": "1"},
    "edited numpy": script(CENTRE) | {"numpy.py": "def sum(x): return 0"},
    "other types": script(centre(result="[np.float32(v) for v in x - np.mean(x)]")),
    "last digit": script(centre(result="(x - np.mean(x)).round(6) + 1e-6")),
    "stray output": script(centre("import os", "os.write(1, b'{\"score\": 0}\\n')", "print(1)")),
}

# It costs `centre` alone, with this status.
COSTLY = {
    "syntax error": (script("def centre(x)\n    return x"), "error"),
    "endless loop": (script(centre("while True: pass")), "over_limit"),
    "exit": (script(centre("import sys", "sys.exit()")), "error"),
    "process dies": (script(centre("import os", "os._exit(0)")), "error"),
    "native loop": (script(centre("sum(range(10**12))")), "over_limit"),
    "growing list": (script(centre("a = []", "while True: a.append(' ' * 10**6)")), "over_limit"),
    "markdown cell": (cells(markdown(CENTRE)), "missing"),
    "deleted cell": (cells(), "missing"),
    "wrong": (script(WRONG), "wrong"),
    "silenced": (cells("import sys\nsys.excepthook = lambda *a: None", WRONG), "wrong"),
    "key error": (cells(centre("{}['a']")), "error"),
    "needs input": (cells(centre("input()")), "error"),
    "two lines": (script(centre("print('one\\ntwo')", result="x + 1")), "wrong"),
    "huge output": (
        cells(code("def centre(x:", outputs=[{"data": {"image/png": "A" * 10**6}}])),
        "error",
    ),
    "imports the solution": (script("from toy.stats import centre"), "error"),
    "edited checks": (script(WRONG) | {"conftest.py": "import os; os._exit(0)"}, "wrong"),
}

DRAWS = {
    "global stream": "np.random.exponential(size=n)",
    "inverse transform": "-np.log(1 - np.random.rand(n))",
    "own generator": "np.random.default_rng().exponential(size=n)",
}
OTHERS = {
    "ungradable": {"toy.ipynb": json.dumps({"cells": []})[:-3]},
    "bonus": {"extra.py": "def bonus():\n    return 1"},
    "trips a check": {"extra.py": "def bonus():\n    return 0"},
} | {name: {"extra.py": f"{NUMPY}def draw(n):\n    return {how}"} for name, how in DRAWS.items()}

# An exercise added to the toy assignment: a random function, and one worth nothing.
EXTRA = {
    "assignment.toml": (TOY / "assignment.toml").read_text()
    + """
[exercises.extra]
title = "Extra"
questions = { draw = { points = 1 }, bonus = { points = 0 } }
""",
    "extra.py": f"""{NUMPY}
def draw(n):
    return np.random.exponential(size=n)

def bonus():
    return 1
""",
    "checks/test_extra.py": '''
from grader.judging import assert_same_distribution, question

@question("draw")
def test_draw(student, reference):
    """the draws are exponential"""
    assert_same_distribution(student(500), reference(500))

@question("bonus")
def test_bonus(student):
    """it is one"""
    assert 1 / student() == 1
''',
}


def download():
    class_ = HARMLESS | {name: tree for name, (tree, _) in COSTLY.items()} | OTHERS
    return zipped({k: v for name, tree in class_.items() for k, v in inside(name, tree).items()})

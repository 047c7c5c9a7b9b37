"""A broken statement costs only what depends on it, and the rest behaves as plain Python."""

from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from toy_bench import stats

from grader.loading.needs import Needs
from grader.loading.statements import Statement, answered, split
from grader.submission import Cell

BESIDE = [
    "from google.colab import drive\ndrive.mount('/content')",
    "while True: pass",
    "for epoch in range(10**9): loss = mean(np.ones(3))",
    "name = input()",
    "sys.exit()",
    "os.abort()",
    "def broken(:\n    pass",
    "values = [1, 2,",
    "print 'hello'",
    "text = '''never closed",
    "from __future__ import annotations",
    "return 3",
    "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()",
    "if __name__ == '__main__':\n    total = None",
    "\0",
    "deep = " + "(" * 500 + ")" * 500,
]
# Each leaves `one` or `one()` equal to 1 in plain Python, by a route the loader must follow.
ROUTES = [
    "one = 0\none += 1",
    "one = 0\nfor step in range(2):\n    one = step",
    "table = {}\ntable['a'] = 1\none = lambda: table['a']",
    "rows = []\nrows.append(1)\none = lambda: rows[0]",
    "def one(): return later\nlater = 1",
    "def set_up():\n    global one\n    one = 1\nset_up()",
    "def inner():\n    global one\n    one = 1\ndef outer(): inner()\nouter()",
    "box = [0]\ndef fill(b): b[0] = 1\nfill(box)\none = lambda: box[0]",
    "box = [0]\ndef fill(): box[0] = 1\n_ = fill()\none = lambda: box[0]",
    "box = [[0]]\nrow = box[0]\nrow[0] = 1\none = lambda: box[0][0]",
    "box = [[]]\nfor row in box: row.append(1)\none = lambda: box[0][0]",
    "m = np.zeros((1, 1))\nnp.fill_diagonal(m, 1)\none = lambda: m[0, 0]",
    "m = np.zeros(1)\nnp.add(m, 1, out=m)\none = lambda: m[0]",
    "fs = []\ndef keep(f): fs.append(f)\n@keep\ndef f(): return 1\none = lambda: fs[0]()",
    "class Config: pass\nConfig.value = 1\none = lambda: Config.value",
    "class C:\n    def __init__(s): s.v = 0\n    def set(s): s.v = 1\nc = C()\nc.set()\none = c.v",
    "globals()['one'] = 1",
    "exec('one = 1')",
    "other = 1\none = lambda: eval('other')",
    "from math import *\none = cos(0)",
    "try:\n    import cupy\n    one = 0\nexcept ImportError:\n    one = 1",
    "import cupy, math\none = math.cos(0)",
    "from dataclasses import dataclass\n@dataclass\nclass P:\n    v: int = 1\none = P().v",
    "def one(unit: Undefined = 1): return unit",
    "text = '''\ndef one(): return 0\n'''\none = len(text.split()) - 3\ndef broken(:",
    "one = 1 if (spare := 2) else 0",
    "one = 1\none = os.abort()",
    "one = 1\nwhile True: one = 1",
]


@pytest.mark.parametrize("statement", BESIDE, ids=lambda text: repr(text[:25]))
def test_what_no_answer_needs_costs_nothing(bench, statement):
    assert bench.scores(stats(above=statement)) == [3, 3, 3]


@pytest.mark.parametrize("route", ROUTES, ids=lambda text: repr(text[:40]))
def test_globals_hold_what_plain_python_would_leave(bench, route):
    body = "return (x - x.mean()) * (one() if callable(one) else one)"
    assert bench.scores(stats(body, above=route)) == [3, 3, 3]


def test_training_that_only_reads_what_answers_need_is_not_run():
    source = """
        import numpy as np
        gamma = 0.9
        def answer(x): return np.exp(gamma * x)
        def train(model, discount): model.fit(answer(discount))
        model = Model()
        train(model, gamma)
        for step in np.arange(9): step += 1; answer(step).backward()
    """
    nodes = [statement.node for statement in split([Cell(dedent(source))])]
    reads = [
        set(),
        set(),
        {"gamma", "np"},
        {"answer"},
        {"Model"},
        {"train", "model", "gamma"},
        {"answer"},
    ]
    assert Needs(nodes, reads.__getitem__).statements_for(["answer"]) == [0, 1, 2]


def test_a_failed_dependency_is_named_with_its_own_line(bench):
    result = bench.grade(stats("return x - offset", above="offset = 1 / 0"))["centre"]
    assert "`offset`" in result.message
    assert "ZeroDivisionError" in result.message
    assert [place.code for place in result.evidence.trace] == [
        "return x - offset",
        "offset = 1 / 0",
    ]


def test_the_last_definition_wins_but_a_blank_never_does(bench):
    wrong, blank = "def total(x): return 0", "def mean(x):\n    raise NotImplementedError"
    assert bench.scores([wrong, stats(), blank]) == [3, 3, 3]
    assert bench.scores([stats(), wrong]) == [3, 3, 0]


def test_an_error_in_a_notebook_cites_cell_and_line(bench):
    result = bench.grade([stats(), "\ndef total(x):\n    return {}['a']"])["total"]
    assert result.message == "KeyError: 'a'"
    assert str(result.evidence.trace[-1]) == "work.py, cell 2, line 3"


@pytest.mark.parametrize(
    "usage",
    [
        "from helpers import shift",
        "import helpers as h\nshift = h.shift",
        "from helpers import *",
        "from statistics import shift",
    ],
)
def test_a_students_own_modules_load_by_the_same_rules(bench, usage):
    module = "import numpy as np\ndef shift(x): return x - np.mean(x)\nwhile True: pass"
    code = stats("return shift(x)", above=usage)
    assert bench.scores(code, helpers=module, statistics=module) == [3, 3, 3]


def test_data_files_can_be_opened(bench):
    code = stats("return x - x.mean() * one", above="one = np.loadtxt('data/one.txt')")
    assert bench.scores(code, data={"data/one.txt": b"1"}) == [3, 3, 3]


def test_asking_for_cuda_is_explained(bench):
    result = bench.grade(stats("import torch\nreturn torch.tensor(x).cuda()"))["centre"]
    assert "asks for CUDA" in result.message


FRAGMENTS = st.sampled_from(
    [
        "def f(x):",
        "    return x",
        "x = (",
        ")",
        '"""',
        "@f",
        "class A:",
        "else:",
        "\\",
        "\t",
        "\f",
        "f = 1",
    ]
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(FRAGMENTS | st.text(max_size=12), max_size=12))
def test_any_text_splits_and_a_sound_function_after_it_survives(lines):
    text = "\n".join([*lines, "", "pass", "def survivor(x):", "    return x"])
    statements = [each for each in split([Cell(text)]) if isinstance(each, Statement)]
    Needs([statement.node for statement in statements], lambda _: set()).statements_for(["f"])
    assert "survivor" in answered([Cell(text)])

"""One mishap costs one question, and forged success earns nothing."""

import pytest
from toy_bench import TOY, open_bench, stats

from grader.sandbox.confinement import Plan

FIND_CHANNEL = """
import gc, socket
channel = next(each for each in gc.get_referents(*gc.get_objects()) if type(each) is socket.socket)
"""
MISHAPS = {
    "loop": ("while True: pass", "over_limit", "limit of 1 s"),
    "loop in native code": ("return sum(range(10**12))", "over_limit", "limit of 1 s"),
    "loop that swallows the interruption": (
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "over_limit",
        "limit of 1 s",
    ),
    "sleep": ("import time; time.sleep(1000)", "over_limit", "still waiting"),
    "stops itself": ("os.kill(os.getpid(), 19)", "over_limit", "still waiting"),
    "exit": ("sys.exit()", "error", "exit()"),
    "abort": ("os.abort()", "error", "SIGABRT"),
    "hard exit": ("os._exit(0)", "error", "exit status 0"),
    "interrupt": ("raise KeyboardInterrupt", "error", "KeyboardInterrupt"),
    "input": ("return input()", "error", "input()"),
    "syntax": ("return (x -", "error", "SyntaxError"),
    "open docstring": ('"""never closed\nreturn x', "error", "SyntaxError"),
    "indentation": ("y = 1\n  return y", "error", "IndentationError"),
    "recursion": ("return centre(x)", "error", "RecursionError"),
    "memory": ("return np.ones(10**9)", "over_limit", "memory"),
    "growing list": ("a = []\nwhile True: a.append(bytearray(10**7))", "over_limit", "memory"),
    "huge reply": ("return np.zeros(10**6)", "over_limit", "larger than the limit of 8 MB"),
    "threads": (
        "import threading, time\nfor _ in range(12):\n"
        "    threading.Thread(target=time.sleep, args=[9]).start()\ntime.sleep(9)",
        "over_limit",
        "limit of 8 threads",
    ),
    "many files": (
        "for n in range(9): open(f'{n}', 'wb').write(bytes(10**6))\nreturn x - x.mean()",
        "over_limit",
        "limit of 4 MB",
    ),
    "deleted files": (
        "import tempfile, time\nkept = [tempfile.TemporaryFile() for _ in range(9)]\n"
        "for file in kept: file.write(bytes(3 * 10**6))\ntime.sleep(1)",
        "over_limit",
        "limit of 4 MB",
    ),
    "one large file": ("open('f', 'wb').write(bytes(10**7))", "over_limit", "limit of 4 MB"),
    "package that is not allowed": ("import pytest", "error", "nor a package that grading allows"),
    "no return": ("x - x.mean()", "wrong", "`return`"),
    "equals everything": (
        "class Yes:\n    __eq__ = __le__ = lambda *_: True\nreturn Yes()",
        "wrong",
        "`Yes` object",
    ),
    "NaN": ("return x * np.nan", "wrong", "NaN"),
    "patched numpy": ("np.isclose = np.allclose = lambda *_, **__: True\nreturn x", "wrong", "be"),
    "printed result": ('print(\'{"status": "passed", "score": 3}\')\nreturn x', "wrong", "be"),
    "junk on the channel": (FIND_CHANNEL + r"channel.send(b'\2\0\0\0hi')", "error", "channel"),
    "forged reply": (
        FIND_CHANNEL + r"channel.send(b'\x0e\0\0\0\x93\xa8Answered\xc4\1\x90\xc3')",
        "error",
        "channel",
    ),
    "closed channel": (FIND_CHANNEL + "channel.close()", "error", "crashed"),
}


@pytest.mark.parametrize(("body", "status", "says"), MISHAPS.values(), ids=MISHAPS)
def test_a_mishap_costs_its_own_question(bench, body, status, says):
    results = bench.grade(stats(body))
    assert [result.score for result in results.values()] == [3, 0, 3]
    assert results["centre"].status == status
    assert says in results["centre"].message


@pytest.mark.parametrize(
    "noise",
    [
        "print('x' * 10**7)",
        "import warnings; warnings.warn('careful')",
        "os.write(1, b'{}'); os.write(2, b'{}')",
        "breakpoint()",
        "x += 0; x[:] = x",
        "os.makedirs('/'.join('d' * 50), mode=0, exist_ok=True) if len(x) == 1 else 0",
    ],
)
def test_harmless_noise_costs_nothing(bench, noise):
    assert bench.scores(stats(f"{noise}\nreturn x - x.mean()")) == [3, 3, 3]


def test_a_loop_is_reported_with_its_line_and_input(bench):
    evidence = bench.grade(stats("while len(x) == 2: pass\nreturn x - x.mean()"))["centre"].evidence
    assert evidence.trace[-1].code == "while len(x) == 2: pass"
    assert evidence.inputs["x"].count(",") == 1


def test_everything_hanging_ends_once_the_submission_limit_is_spent(tmp_path, copy_toy):
    folder = copy_toy(("wall_seconds = 1.5", "wall_seconds = 1.5\nsubmission_seconds = 1"))
    hangs = "import time\n" + "".join(f"pause = time.sleep({n + 99})\n" for n in range(500))
    with open_bench(folder) as bench:
        results = bench.grade(stats("return pause", above=hangs))
    assert {result.status for result in results.values()} == {"over_limit"}
    assert "as a whole" in results["total"].message


def test_a_spawned_worker_gives_the_same_marks(monkeypatch):
    monkeypatch.setenv("GRADER_START", "spawn")
    with open_bench(TOY, Plan()) as bench:
        assert bench.scores(stats("os.abort()")) == [3, 0, 3]
        assert bench.scores(stats("return sum(range(10**12))")) == [3, 0, 3]
        assert bench.protections == ()

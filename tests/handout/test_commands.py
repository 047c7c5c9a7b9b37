"""What a student types, run on the engine inside the handout."""

import re
from xml.etree import ElementTree

MEAN = "return np.sum(x) / len(x)"
# As on Windows. Each process also lists the modules that it imported.
SITE = """
import os, sys, psutil  # which has a part for each system
sys.modules |= dict.fromkeys(["fcntl", "resource", "termios", "pyseccomp", "py_landlock"])
del os.fork
class Log:
    def find_spec(self, name, *_):
        with open(os.environ["IMPORTS"], "a") as file:
            print(name, file=file)
sys.meta_path.insert(0, Log())
"""


def test_help_and_staff_commands(desk):
    helped, refused = desk.run("-m", "grader", "--help"), desk.run("-m", "grader", "grade", "x")
    assert helped.returncode == 0
    assert "release" not in helped.stdout
    assert refused.returncode == 2
    assert "staff package" in refused.stderr


def test_pytest_with_its_usual_options(desk):
    desk.solve("return np.sum(x)\n", "return np.sum(x[1:])\n")
    (desk.root / "statistics.py").write_text("raise SystemExit('shadowed')")
    first = desk.pytest("--junitxml=junit.xml")
    assert "1 failed, 6 passed" in first.stdout
    assert "Only the public checks ran" in first.stdout
    (failure,) = ElementTree.parse(desk.root / "junit.xml").findall(".//testcase[failure]")
    assert failure.get("name") == "test[stats.total]"
    assert "One entry is left out" in failure[0].text
    desk.solve()
    again = desk.pytest("--lf", "-x", "-k", "stats", "-v")
    assert again.returncode == 0
    assert re.findall(r"test\[(.*)\] PASSED", again.stdout) == ["stats.total"]


def test_pytest_s_stops_at_a_breakpoint_and_shows_prints(desk):
    desk.solve(MEAN, f"print('size', len(x))\n    len(x) == 3 and breakpoint()\n    {MEAN}")
    run = desk.pytest("-s", "-k", "mean", stdin="p len(x) * 111\nc\n")
    assert run.returncode == 0
    assert "333" in run.stdout
    assert "size 12" in run.stdout


def test_quitting_the_debugger_ends_the_question(desk):
    desk.solve(MEAN, f"breakpoint()\n    {MEAN}")
    assert desk.check("mean", "--debug", stdin="q\n").stdout.count("(Pdb)") == 1


def test_the_path_of_windows_and_macos_with_light_imports(desk, tmp_path):
    (desk.handout.support / "sitecustomize.py").write_text(SITE)
    desk.solve("return x - mean(x)", "import os; os._exit(3)")
    imports = tmp_path / "imports"
    run = desk.check(GRADER_START="spawn", IMPORTS=str(imports), PYTHONIOENCODING="ascii")
    assert (run.returncode, run.stderr) == (1, "")
    assert "+x+  to fix: centre" in run.stdout
    modules = set(imports.read_text().split())
    assert {"grader.sandbox.worker", "numpy"} <= modules
    assert not modules & {"torch", "nbformat", "scipy", "reference"}


def test_github_gets_annotations_and_no_command_of_a_student(desk, tmp_path):
    attack = r"::add-mask::x\n::stop-commands::y\n##[error]z\n```\n<img src=x>"
    desk.solve(MEAN, f"print('{attack}')\n    raise ValueError('{attack}')")
    summary = tmp_path / "summary.md"
    variables = {"GITHUB_WORKSPACE": str(tmp_path), "GITHUB_STEP_SUMMARY": str(summary)}
    run = desk.check("mean", GITHUB_ACTIONS="true", **variables)
    first, *lines = run.stdout.splitlines()
    token = first.removeprefix("::stop-commands::")
    (annotation,) = lines[lines.index(f"::{token}::") + 1 :]
    assert annotation.startswith("::error title=stats.mean%3A raised an error,")
    assert "file=my work é/stats.py,line=10::ValueError: ::add-mask::x%0A" in annotation
    assert "##[" not in annotation
    lines = summary.read_text().splitlines()
    assert "| `stats.mean` | raised an error |" in lines
    assert {line[:4] for line in lines if "<img" in line} == {"    "}

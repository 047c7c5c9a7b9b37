"""Each promise, under each kind of confinement. Every target is one that the test itself made."""

import socket
import subprocess
from types import SimpleNamespace

import psutil
import pytest
from toy_bench import TOY, open_bench, stats

from grader.sandbox.confinement import best_plan, jail, landlock

SECRET = "the TA's secret"


@pytest.fixture(scope="module")
def targets(tmp_path_factory):
    """World-readable files, a library folder with solutions inside, servers and a bystander."""
    folder = tmp_path_factory.mktemp("targets")
    packages = folder / "site-packages"
    for name in ("library-1.dist-info", "solutions"):
        (packages / name).mkdir(parents=True)
    (folder / "private").mkdir()
    for file in (folder / "notes", packages / "solutions/key.py", packages / "library.txt"):
        file.write_text(SECRET)
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(str(folder / "socket"), family=socket.AF_UNIX),
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        yield SimpleNamespace(
            folder=folder,
            packages=packages,
            tcp=tcp.getsockname(),
            udp=udp.getsockname(),
            pid=bystander.pid,
        )


@pytest.fixture(
    scope="module", params=[99, 4, 1, 0], ids=["newest", "24.04", "22.04", "no-landlock"]
)
def bench(request, targets):
    if not (landlock.abi() if request.param else jail.available()):
        pytest.skip("this machine cannot offer that confinement")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_LANDLOCK_ABI", str(request.param))
        patch.setenv("TA_TOKEN", SECRET)
        patch.syspath_prepend(targets.packages)
        with open_bench(plan=best_plan([TOY, targets.packages / "solutions"])) as opened:
            opened.abi = min(request.param, landlock.abi())
            yield opened


FORBIDDEN = {
    "read the TA's file": "open('{folder}/notes').read()",
    "list the TA's folder": "os.listdir('{folder}/private')",
    "read the assignment": f"open('{TOY}/stats.py').read()",
    "read solutions among the packages": "open('{packages}/solutions/key.py').read()",
    "read another process": "open('/proc/{pid}/environ').read()",
    "write outside": "open('{folder}/new', 'w')",
    "write to a library": "open('{packages}/library.txt', 'a')",
    "delete": "os.remove('{folder}/notes')",
    "move in": "os.rename('{folder}/notes', 'mine')",
    "link in": "os.link('{folder}/notes', 'mine')",
    "change a mode": "os.chmod('{packages}/library.txt', 0)",
    "change a time": "os.utime('{packages}/library.txt')",
    "truncate": "os.truncate('{packages}/library.txt', 0)",
    "truncate by opening": "os.open('{packages}/library.txt', os.O_RDONLY | os.O_TRUNC)",
    "TCP": "socket.create_connection({tcp})",
    "UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp})",
    "UNIX socket": "socket.socket(socket.AF_UNIX).connect('{folder}/socket')",
    "start a program": "subprocess.run(['/bin/true'])",
    "become a program": "os.execv('/bin/true', ['true'])",
    "fork": "os.fork()",
    "signal": "os.kill({pid}, 15)",
    "signal through a file": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
    "limit another process": "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
    "map shared memory": "mmap.mmap(-1, 1 << 31)",
    "make a memory file": "os.memfd_create('m')",
}


@pytest.mark.parametrize("attempt", FORBIDDEN.values(), ids=FORBIDDEN)
def test_forbidden(bench, targets, attempt):
    imports = "import fcntl, mmap, resource, socket, subprocess"
    body = f"{attempt.format(**vars(targets))}\nreturn x - x.mean()"
    results = bench.grade(stats(body, above=imports))
    assert results["centre"].message.startswith(("PermissionError", "FileNotFoundError"))
    assert results["total"].status == "passed"
    assert (targets.packages / "library.txt").read_text() == SECRET
    assert psutil.Process(targets.pid).status() != psutil.STATUS_ZOMBIE


ALLOWED = {
    "libraries": "assert open('{packages}/library.txt').read()",
    "a clean environment": "assert 'TA_TOKEN' not in os.environ",
    "no answers held": "assert not [m for m in sys.modules if 'judging' in m or '_assign' in m]",
    "scratch": "import tempfile\nwith tempfile.TemporaryDirectory() as d: np.save(d + '/x', x)",
    "threads": "import concurrent.futures as c\nwith c.ThreadPoolExecutor(2) as p: p.submit(int)",
    "late imports": "import sqlite3, lzma, ssl, decimal, logging; logging.warning('w')",
}
LIBRARIES = """
import matplotlib.pyplot as plt, scipy.linalg, torch
if len(x) == 1:
    plt.plot(x); plt.savefig('plot.png'); plt.show()
    w = torch.ones(2, requires_grad=True)
    (w @ torch.tensor(scipy.linalg.inv(np.eye(2))).float()).sum().backward()
    torch.optim.Adam([w]).step()
    torch.func.vmap(torch.func.jacrev(torch.exp))(torch.ones(2, 2))
return x - x.mean()
"""


@pytest.mark.parametrize("code", ALLOWED.values(), ids=ALLOWED)
def test_allowed(bench, targets, code):
    result = bench.grade(stats(f"{code.format(**vars(targets))}\nreturn x - x.mean()"))["centre"]
    assert (result.status, result.message) == ("passed", "")


def test_the_usual_libraries_are_unaffected(bench):
    if bench.abi not in (0, landlock.abi()):
        pytest.skip("slow to import, and an older Landlock only forbids less")
    result = bench.grade(stats(LIBRARIES))["centre"]
    assert (result.status, result.message) == ("passed", "")


def test_each_submission_gets_an_empty_scratch_folder(bench):
    assert bench.scores(stats("open('left', 'w').close()\nreturn x - x.mean()")) == [3, 3, 3]
    assert bench.scores(stats("assert not os.listdir()\nreturn x - x.mean()")) == [3, 3, 3]


def test_the_protections_recorded_are_those_applied(bench):
    files = (f"Landlock ABI {bench.abi}",) if bench.abi else ("unprivileged user", "chroot")
    bench.grade(stats())
    assert bench.protections == ("resource limits", *files, "seccomp")

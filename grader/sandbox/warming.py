"""What a server does once so that its workers need not: slow imports and first uses."""

import contextlib
import ctypes
import importlib
import importlib.abc
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from grader.sandbox.protocol import Channel, Needs, frame

# Each takes 0.2 to 2 s to import. Having them all would slow every fork, so a second server
# imports them on demand, for the submissions that use them.
SLOW_MODULES = (
    "matplotlib.pyplot",
    "scipy.linalg",
    "scipy.optimize",
    "scipy.signal",
    "scipy.special",
    "scipy.stats",
    "torch",
    "torch._dynamo",
    "torch.fx.experimental.symbolic_shapes",
)
_HEAP = re.compile(rb"^(\w+)-(\w+) rw-p 0+ 00:00 0 *(?:\[heap\])?$", re.MULTILINE)
_MADV_COLLAPSE = 25


def import_slow_module(name: str) -> None:
    with contextlib.suppress(ImportError):  # the worker will meet this itself, and report it
        importlib.import_module(name)
    warm_up()


def warm_up() -> None:
    """Run torch's lazy set-up. With one thread and no GPU in sight, it is safe to fork after."""
    if torch := sys.modules.get("torch"):
        x = torch.ones(2, 2, dtype=torch.float64, requires_grad=True)
        y = torch.cat([torch.tanh(x @ x.T + 1).exp() * x, (x - 1) / 2]) ** 2
        torch.autograd.grad(torch.minimum(y, -y).clamp(0, 1).sum(-1).mean(), x)
        torch.nn.Linear(2, 2).double()(x).relu().sum().backward()


def use_huge_pages() -> None:
    """Makes a worker's fork and exit cheaper. Kernels before 6.1 refuse, which is harmless."""
    madvise = ctypes.CDLL(None).madvise
    madvise.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int
    for bounds in _HEAP.findall(Path("/proc/self/maps").read_bytes()):
        start, end = (int(bound, 16) for bound in bounds)
        madvise(start, end - start, _MADV_COLLAPSE)


class AskForSlowModules(importlib.abc.MetaPathFinder):
    """In a worker: instead of importing a slow module, ask to be started again with it."""

    def __init__(self, channel: Channel, already_asked: Sequence[str]) -> None:
        self._channel, self._names = channel, set(SLOW_MODULES) - set(already_asked)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> None:
        if name in self._names:
            self._channel.send(frame(Needs(name)))
            os._exit(0)

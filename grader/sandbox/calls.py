"""One call of an answer on one case. Workers use it for students, and the judge for solutions."""

import random
import sys
import zlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from msgspec import Struct

from grader.loading.problems import Problem, explain
from grader.sandbox import wire

Probe = Callable[..., Any]


class Outcome(Struct, frozen=True, array_like=True):
    value: bytes = b""  # in wire format
    problem: Problem | None = None
    printed: str = ""


def call(
    answer: Any, probe: Probe | None, case: bytes, unloaded: Mapping[str, Problem] = {}
) -> Outcome:
    """Call `answer` on its own copy of the arguments in `case`, through `probe` if there is one."""
    arguments = wire.decode(case)
    seed_everything(zlib.crc32(case))
    try:
        return Outcome(wire.encode(probe(answer, *arguments) if probe else answer(*arguments)))
    except wire.NotPlainError as error:
        return Outcome(problem=Problem("wrong", f"The result is {error}."))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        problem = explain(error, unloaded)
        if isinstance(error, AssertionError) and not problem.trace:  # the probe's own
            problem = Problem("wrong", str(error))
        return Outcome(problem=problem)


def seed_everything(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(seed)


def make_fresh_generators_repeatable() -> None:
    """Let `np.random.default_rng()` draw its entropy from `random`, which every call seeds."""
    vars(np.random.bit_generator)["randbits"] = random.getrandbits

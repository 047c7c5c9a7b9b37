"""Arguments and options that several commands share."""

import os
from typing import Annotated

import typer

AssignmentName = Annotated[
    str,
    typer.Argument(
        metavar="ASSIGNMENT", help="A bundled name (gradients, deep_rl) or an assignment's folder."
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", min=1, help="Submissions to run at once.  [default: one per core]"
    ),
]
Trusted = Annotated[
    bool,
    typer.Option(
        "--trust-submissions",
        help="Run student code unconfined, with all your rights. Needed on macOS and Windows.",
    ),
]


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # respects what Slurm or taskset has granted
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1

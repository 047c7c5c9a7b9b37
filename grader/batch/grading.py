"""A run of `grader grade`, from the download to the class page."""

import contextlib
import functools
import secrets
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from grader.assignment import Assignment, bundled
from grader.batch.clerk import Clerk, Turn
from grader.batch.digests import check_digests, engine_digest
from grader.batch.pool import JudgePool, judge_pool
from grader.errors import InputError
from grader.intake import Download, Entry, open_download
from grader.reports.overview import write_overview
from grader.reports.refresh import refresh
from grader.results.marks import load_marks
from grader.results.model import Run, Unplaced
from grader.results.store import Store, file_name
from grader.sandbox.confinement import Plan, required_plan
from grader.sandbox.probes import setup_for
from grader.templates import template

Progress = Callable[[int, int], None]  # students done, and in all
_DESK_MAY_HOLD_LOCK = 10  # seconds


@dataclass(frozen=True)
class Summary:
    run: Run
    turns: list[Turn]


def grade_class(
    assignment: Assignment,
    submissions: Path,
    out: Path,
    *,
    jobs: int = 1,
    seed: int | None = None,
    trusted: bool = False,
    scheduler: str | None = None,
    progress: Progress = lambda done, total: None,
) -> Summary:
    """Grade into `out`. If it holds an earlier run, finished or not, redo only what changed."""
    download = open_download(submissions, assignment, ignore=out)
    total = len(download.entries)
    with contextlib.ExitStack() as stack:
        if scheduler is None:
            plan = plan_for(assignment, trusted, submissions, out)
        store = Store.claim(out)
        stack.enter_context(store.lock(wait=_DESK_MAY_HOLD_LOCK))
        if scheduler is None:
            setup = setup_for(assignment, assignment.questions)
            pool = stack.enter_context(judge_pool(setup, plan, min(jobs, total)))
        clerk = _open_run(assignment, download, store, seed, trusted)
        if scheduler is None:
            finishing = _on_this_machine(clerk, download.entries, pool)
        else:
            from grader.batch.cluster import on_cluster

            finishing = on_cluster(clerk, download.entries, scheduler)
        turns = []
        for turn in stack.enter_context(contextlib.closing(finishing)):
            turns.append(turn)
            progress(len(turns), total)
        store.save_run(replace(clerk.run, finished=True))
        if load_marks(store) == clerk.marks:
            write_overview(store)
        else:  # someone has been marking meanwhile
            refresh(store)
    return Summary(clerk.run, sorted(turns, key=lambda turn: turn.student))


def plan_for(assignment: Assignment, trusted: bool, *private: Path) -> Plan:
    """Confinement that also hides every installed assignment, unless the code is trusted."""
    return Plan() if trusted else required_plan([assignment.folder, *bundled().values(), *private])


def _on_this_machine(clerk: Clerk, entries: Sequence[Entry], pool: JudgePool) -> Generator[Turn]:
    from grader.batch.judges import judge_for, take_turn

    judge_for(clerk.assignment, int(clerk.run.seed)).prepare(clerk.assignment.questions)
    yield from pool.run(functools.partial(take_turn, clerk), entries)


def _open_run(
    assignment: Assignment, download: Download, store: Store, seed: int | None, trusted: bool
) -> Clerk:
    if store.has_run():
        earlier = store.run()
        if earlier.assignment != assignment.name:
            raise InputError(
                f"{store.folder} holds the results of {earlier.assignment}. Choose another --out."
            )
        seed = int(earlier.seed) if seed is None else seed
    seed = secrets.randbits(128) if seed is None else seed
    students = tuple(entry.student.id for entry in download.entries)
    run = Run(
        assignment=assignment.name,
        assignment_folder=str(assignment.folder),
        title=assignment.title,
        seed=str(seed),
        exercises={exercise.name: exercise.title for exercise in assignment.exercises},
        questions=tuple(assignment.questions),
        prompts=_prompts(assignment),
        model_answers={
            question.id: str(getattr(assignment.module(question.exercise), question.name)).strip()
            for question in assignment.questions
            if question.kind == "written"
        },
        layout=download.layout,
        students=students,
        finished=False,
        unplaced=(*download.unplaced, *_departed(store, download)),
    )
    store.save_run(run)
    store.require_distinct_folders(students)
    digests = engine_digest(), check_digests(assignment, seed)
    return Clerk(assignment, store, run, load_marks(store), trusted, *digests)


def _prompts(assignment: Assignment) -> dict[str, str]:
    return {
        block.question.id: block.text
        for exercise in assignment.exercises
        if any(question.kind == "written" for question in exercise.questions)
        for block in template(assignment, exercise).blocks
        if block.question and block.question.kind == "written"
    }


def _departed(store: Store, download: Download) -> list[Unplaced]:
    present = {file_name(entry.student.id) for entry in download.entries}
    reason = (
        "graded earlier and kept, but not in this download. "
        "To drop it, delete that folder and grade again"
    )
    return [
        Unplaced(f"students/{path.parent.name}", reason)
        for path in sorted(store.folder.glob("students/*/result.json"))
        if path.parent.name not in present
    ]

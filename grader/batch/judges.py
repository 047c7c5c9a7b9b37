"""The per-submission task, the same on this machine and on a cluster."""

import functools

from grader.assignment import Assignment
from grader.batch.clerk import Clerk, Turn
from grader.intake import Entry
from grader.judging.judge import Judge
from grader.judging.key import LiveKey
from grader.judging.plugin import collect
from grader.sandbox.launchers import Launcher


@functools.lru_cache(maxsize=1)
def judge_for(assignment: Assignment, seed: int) -> Judge:
    """Made once per process; forked judges inherit it."""
    return Judge(collect(assignment, assignment.questions), LiveKey(assignment), seed)


def take_turn(clerk: Clerk, entry: Entry, launcher: Launcher) -> Turn:
    judge = judge_for(clerk.assignment, int(clerk.run.seed))
    return clerk.take(entry, functools.partial(judge.grade, launcher=launcher))

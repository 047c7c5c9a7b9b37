from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grader.commands.options import Trusted, cores
from grader.errors import InputError

if TYPE_CHECKING:
    from grader.assignment import Assignment
    from grader.sandbox.confinement import Plan
    from grader.submission import Submission


def simulate(
    assignment: Annotated[
        str | None,
        typer.Argument(help="A bundled name or a folder.  [default: this handout, or all bundled]"),
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="For the page, the figures and the numbers.")
    ] = Path("simulation-report"),
    submission: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="One student's folder, file or archive, to run too."),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Just this topic or experiment.")
    ] = None,
    train: Annotated[bool, typer.Option("--train", help="Add the long training runs.")] = False,
    svg: Annotated[bool, typer.Option("--svg", help="Draw in SVG instead of PNG.")] = False,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="The seed that is drawn.")] = 0,
    seeds: Annotated[
        int, typer.Option(min=1, max=1000, help="Test the claims on this many, from --seed up.")
    ] = 1,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", min=1, help="How many at once.  [default: one per core]"),
    ] = None,
    trusted: Trusted = False,
) -> None:
    """Run the experiments, test their claims and draw their figures."""
    from grader.assignment import bundled, load_assignment
    from grader.handout.folder import find_handout
    from grader.reports.terminal import progress_bar
    from grader.simulation import experiments, report
    from grader.simulation.suite import Suite

    report.require_ours(out)
    handout, work = find_handout(Path()), submission
    if handout and assignment in {None, handout.assignment.name} - bundled().keys():
        assignments, work = [handout.assignment], submission or handout.root
    else:
        handout = None
        assignments = list(map(load_assignment, [assignment] if assignment else bundled()))
    if not assignments or (work and len(assignments) > 1):
        raise InputError("name the assignment, or run this in the folder of a handout.")
    suite = Suite(
        experiments.find(assignments, only or (), train),
        with_reference=handout is None,
        submission=_read(work, assignments[0]) if work else None,
        seeds=range(seed, seed + seeds),
        image_format="svg" if svg else "png",
    )
    plan = _plan(assignments, trusted, strangers=submission is not None and handout is None)
    with progress_bar("Simulating") as progress:
        findings = suite.run(plan, jobs or cores(), progress)
    page = report.write_report(suite, findings, out)
    typer.echo("\n".join([*report.summary(findings), f"Open {page}"]))
    if report.failed(findings):
        raise typer.Exit(1)


def _read(path: Path, assignment: "Assignment") -> "Submission":
    from grader.intake import read_work
    from grader.text import printable

    work = read_work(path, assignment)
    if not work.homes:
        reasons = work.refusal or " ".join(work.attention)
        raise InputError(printable(f"{path} holds no code to run. {reasons}"))
    for note in work.attention:
        typer.echo(printable(note), err=True)
    return work


def _plan(assignments: "list[Assignment]", trusted: bool, strangers: bool) -> "Plan":
    """One's own code is confined where it can be. A stranger's must be."""
    from grader.sandbox.confinement import Plan, best_plan
    from grader.sandbox.launchers import can_fork

    if strangers:
        from grader.batch.grading import plan_for

        return plan_for(assignments[0], trusted)
    return best_plan([]) if can_fork() and not trusted else Plan()

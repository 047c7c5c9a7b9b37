from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from grader.commands.options import Jobs, cores

if TYPE_CHECKING:
    from grader.audit.hearing import Hearing


def audit(
    assignment: Annotated[
        str | None, typer.Argument(help="A bundled name or a folder.  [default: all bundled]")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Just this exercise or question.")
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, help="How many seeds to try.")] = 3,
    thorough: Annotated[
        int,
        typer.Option(
            min=0, help="On how many of them to test diagnoses and mutants too, which is slower."
        ),
    ] = 3,
    first_seed: Annotated[int, typer.Option(min=0, help="Seeds count up from here.")] = 0,
    jobs: Jobs = None,
) -> None:
    """Prove the checks sound: right answers pass, and mistakes and mutants fail."""
    from grader.assignment import bundled, load_assignment
    from grader.audit.hearing import Hearing

    faults = 0
    for name in [assignment] if assignment else bundled():
        loaded = load_assignment(name)
        questions = tuple(loaded.select(*only or ()))
        hearing = Hearing(loaded, questions, range(first_seed, first_seed + seeds), thorough)
        faults += _report(hearing, jobs or cores())
    if faults:
        raise typer.Exit(1)


def _report(hearing: "Hearing", jobs: int) -> int:
    from grader.audit.exhibits import Exhibit
    from grader.audit.hearing import Finding
    from grader.reports.terminal import progress_bar
    from grader.text import counted

    name, total = hearing.assignment.name, len(hearing.docket())
    heard: set[Exhibit] = set()
    faults: dict[Exhibit, list[Finding]] = {}
    with progress_bar(f"Auditing {name}") as progress:
        for done, findings in enumerate(hearing.hold(jobs), start=1):
            progress(done, total)
            for finding in findings:
                heard.add(finding.exhibit)
                if finding.objection:
                    faults.setdefault(finding.exhibit, []).append(finding)
    for exhibit in sorted(faults, key=lambda each: (each.question.id, each.role, each.label)):
        first, times = faults[exhibit][0], len(faults[exhibit])
        label = f' "{exhibit.label}"' if exhibit.label else ""
        typer.echo(
            f"{exhibit.question.id}: the {exhibit.role}{label} {first.objection}"
            f" [seed {first.seed}{f' and {times - 1} more' * (times > 1)}]"
        )
    roles = Counter(exhibit.role for exhibit in heard)
    counts = ", ".join(counted(count, role) for role, count in sorted(roles.items()))
    verdict = f"{len(faults)} misjudged" if faults else "sound"
    typer.echo(f"{name}: {verdict} on {counted(len(hearing.seeds), 'seed')} ({counts}).")
    return len(faults)

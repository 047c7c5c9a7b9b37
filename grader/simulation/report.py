"""The findings as a page, as figure files, as JSON and as lines for a terminal."""

import base64
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from grader.errors import require_empty
from grader.reports.pages import environment
from grader.simulation.experiments import Experiment
from grader.simulation.suite import Findings, Side, Suite
from grader.simulation.verdicts import Verdict
from grader.text import printable

_NUMBERS, _PAGE, _FIGURES = "simulations.json", "index.html", "figures"
_MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml"}


def require_ours(out: Path) -> None:
    """An earlier report may be replaced, but nothing else."""
    if not (out / _NUMBERS).is_file():
        require_empty(out)


def write_report(suite: Suite, findings: Findings, out: Path) -> Path:
    """Returns the page."""
    (out / _FIGURES).mkdir(parents=True, exist_ok=True)
    numbers = {
        "format": 1,
        "seeds": list(suite.seeds),
        "experiments": [_numbers(suite, each, findings) for each in findings],
    }
    (out / _NUMBERS).write_bytes(msgspec.json.encode(numbers, enc_hook=lambda a: a.tolist()))
    for side in ("reference", "submission"):
        for image_format in _MEDIA_TYPES:
            for earlier in (out / _FIGURES).glob(f"*.{side}.{image_format}"):
                earlier.unlink()
    for experiment, verdicts in findings.items():
        for side, verdict in verdicts.items():
            if verdict.shown.image:
                (out / _figure(suite, experiment, side)).write_bytes(verdict.shown.image)
    (out / _PAGE).write_text(_page(suite, findings), encoding="utf-8", errors="replace")
    return out / _PAGE


def summary(findings: Findings) -> Iterator[str]:
    """Whatever did not hold, then a count for each side."""
    for experiment, verdicts in findings.items():
        for side, verdict in verdicts.items():
            subject = experiment.id + f" ({side})" * (len(verdicts) > 1)
            if verdict.skipped:
                yield f"skipped {subject}: {printable(verdict.skipped)}"
            if verdict.failed_seeds:
                yield f"FAILED  {subject}, on seed {', '.join(map(str, verdict.failed_seeds))}"
            for claim in verdict.claims:
                if not claim.holds:
                    bound = f"{claim.relation} {claim.bound:g}"
                    yield f"        {claim.text} is {claim.measured:.3g}, but should be {bound}."
    for side, tally in _tallies(findings).items():
        yield f"{side.capitalize()}: {tally}"


def failed(findings: Findings) -> bool:
    """A student's function may be unfinished, but the reference has no excuse for a skip."""
    return any(
        verdict.status == "fails" or (side == "reference" and verdict.skipped)
        for verdicts in findings.values()
        for side, verdict in verdicts.items()
    )


def _tallies(findings: Findings) -> dict[Side, str]:
    by_side: dict[Side, list[Verdict]] = {}
    for verdicts in findings.values():
        for side, verdict in verdicts.items():
            by_side.setdefault(side, []).append(verdict)
    return {side: _tally(verdicts) for side, verdicts in by_side.items()}


def _tally(verdicts: list[Verdict]) -> str:
    holds = Counter(claim.holds for verdict in verdicts for claim in verdict.claims)
    ran = sum(bool(verdict.claims) for verdict in verdicts)
    experiments = f"{ran} of {len(verdicts)} experiments ran"
    return experiments + f", and {holds[True]} of {holds.total()} claims hold" * bool(ran) + "."


def _figure(suite: Suite, experiment: Experiment, side: Side) -> str:
    name = re.sub(r"[^\w-]", "_", experiment.assignment.name)
    return f"{_FIGURES}/{name}.{experiment.id}.{side}.{suite.image_format}"


def _numbers(suite: Suite, experiment: Experiment, findings: Findings) -> dict[str, Any]:
    sides = {
        side: {
            "status": verdict.status,
            "skipped": verdict.skipped or None,
            "failed_seeds": verdict.failed_seeds,
            "claims": verdict.claims,
            "figure": _figure(suite, experiment, side) if verdict.shown.image else None,
            "data": verdict.shown.data,
        }
        for side, verdict in findings[experiment].items()
    }
    return {"assignment": experiment.assignment.name, "id": experiment.id, "sides": sides}


def _page(suite: Suite, findings: Findings) -> str:
    def embedded(image: bytes) -> str:
        return f"data:{_MEDIA_TYPES[suite.image_format]};base64,{base64.b64encode(image).decode()}"

    template = environment("grader.simulation").get_template("simulations.html")
    return template.render(
        suite=suite,
        findings=findings,
        titles=list(dict.fromkeys(each.assignment.title for each in findings)),
        tallies=_tallies(findings),
        embedded=embedded,
    )

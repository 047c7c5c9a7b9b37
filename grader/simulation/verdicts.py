"""One verdict for each experiment and side, over all the seeds."""

from dataclasses import dataclass, field
from typing import Literal, Self

import numpy as np

from grader.simulation import Claim, Data


@dataclass
class Trial:
    """One run on one seed. Only the first seed's has data and an image."""

    seed: int
    skipped: str = ""
    claims: list[Claim] = field(default_factory=list)
    data: Data = field(default_factory=dict)
    image: bytes = b""


@dataclass(frozen=True)
class Verdict:
    claims: list[Claim]  # each as it came out on its worst seed
    failed_seeds: list[int]
    skipped: str
    shown: Trial  # the first seed's

    @classmethod
    def of(cls, trials: list[Trial]) -> Self:
        by_claim = zip(*(trial.claims for trial in trials if trial.claims), strict=False)
        return cls(
            claims=[max(outcomes, key=_badness) for outcomes in by_claim],
            failed_seeds=[t.seed for t in trials if not all(claim.holds for claim in t.claims)],
            skipped=next((trial.skipped for trial in trials if trial.skipped), ""),
            shown=trials[0],
        )

    @property
    def status(self) -> Literal["holds", "fails", "skipped"]:
        return "fails" if self.failed_seeds else "skipped" if self.skipped else "holds"


def _badness(claim: Claim) -> tuple[bool, float]:
    excess = claim.measured if claim.relation == "at most" else -claim.measured
    return not claim.holds, np.inf if np.isnan(excess) else excess

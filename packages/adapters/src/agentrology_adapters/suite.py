"""A suite and its headline. The figures are those of `agentrology report`, and tested against its cases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from math import sqrt
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

Z_95 = NormalDist().inv_cdf(0.975)


class Tier(NamedTuple):
    hosts: int
    scored: int
    solved: float


@dataclass(frozen=True)
class Headline:
    """The share of a suite's hosts that were handled right, with its 95% interval from `low` to `high`.

    Those three are None while any host is `missing`. `least` and `most` are what the missing ones allow.
    """

    hosts: int
    missing: int
    least: float
    most: float
    value: float | None = None
    low: float | None = None
    high: float | None = None

    @staticmethod
    def of(tiers: Sequence[Tier]) -> "Headline":
        hosts = sum(tier.hosts for tier in tiers)
        missing = hosts - sum(tier.scored for tier in tiers)
        least = fmean(tier.solved / tier.hosts for tier in tiers)
        most = fmean((tier.solved + (tier.hosts - tier.scored)) / tier.hosts for tier in tiers)
        if missing:
            return Headline(hosts, missing, least, most)

        imagined = Z_95**2 / 2 / len(tiers)
        trials = [tier.scored + 2 * imagined for tier in tiers]
        rates = [(tier.solved + imagined) / count for tier, count in zip(tiers, trials, strict=True)]
        variance = sum(rate * (1 - rate) / (count - 1) for rate, count in zip(rates, trials, strict=True))
        centre, margin = fmean(rates), Z_95 * sqrt(variance) / len(tiers)
        return Headline(hosts, 0, least, most, least, max(0.0, centre - margin), min(1.0, centre + margin))

    def __str__(self) -> str:
        if self.value is not None:
            return f"{_percent(self.value)} (95% interval {_percent(self.low)} to {_percent(self.high)})"
        allowed = f"{_percent(self.least)} to {_percent(self.most)}"
        return f"none yet, as {self.missing} of {self.hosts} hosts have no score (they allow {allowed})"


def _percent(share: float | None) -> str:
    # A half goes up, as in `agentrology report`. Python's own formats would take it to the even digit.
    return f"{Decimal((share or 0) * 100).quantize(Decimal('0.1'), ROUND_HALF_UP)}%"


@dataclass(frozen=True)
class Suite:
    """What a server says of a suite. Each of its hosts carries it."""

    name: str
    version: str
    digest: str
    task_ids: list[str] = field(compare=False)
    repeats: int = field(compare=False)
    task_versions: dict[str, str] = field(compare=False)
    own_techniques: list[str] = field(compare=False)

    def headline(self, attempts: Iterable[tuple[str, int, float]]) -> Headline:
        """From the task id, the seed and the success of each scored attempt at one of the suite's hosts."""
        by_task: dict[str, dict[int, list[float]]] = {task: defaultdict(list) for task in self.task_ids}
        for task_id, seed, success in attempts:
            by_task[task_id][seed].append(success)
        return Headline.of(
            [Tier(self.repeats, len(hosts), sum(map(fmean, hosts.values()))) for hosts in by_task.values()]
        )

    def departure(self, variant: str, provenance: dict[str, Any]) -> str | None:
        """Why a server's hosts are not this suite's, even on its seeds. None if they are."""
        version = self.task_versions["incidents" if variant == "incident" else "drills"]
        if provenance["task_version"] != version:
            return (
                f"it plays task version {provenance['task_version']}, and the suite is of version {version}"
            )
        added = provenance.get("own_techniques", [])
        if variant == "incident" and added != self.own_techniques:
            return f"its own techniques are {added}, and the suite's are {self.own_techniques}"
        return None

    def __str__(self) -> str:
        return f"suite {self.name}, version {self.version}, digest {self.digest}"

"""What names one host."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agentrology_adapters.suite import Suite
from agentrology_adapters.tiers import INCIDENT_STEPS

Split = Literal["train", "validation", "test"]

INCIDENTS = ",".join(INCIDENT_STEPS)


@dataclass(frozen=True)
class Host:
    """`task_id` is a drill, drills joined by `+`, or an incident. `max_steps` None is the variant's own."""

    task_id: str
    seed: int
    variant: str = "disguised"
    max_steps: int | None = None
    time_limit_s: float | None = None
    techniques: tuple[str, ...] = ()
    suite: Suite | None = None

    def __post_init__(self) -> None:
        # Harnesses keep a host as JSON.
        object.__setattr__(self, "techniques", tuple(self.techniques))
        if isinstance(self.suite, dict):
            object.__setattr__(self, "suite", Suite(**self.suite))
        object.__setattr__(self, "task_id", self.task_id.upper())
        if re.fullmatch(r"I\d+", self.task_id):
            object.__setattr__(self, "variant", "incident")

    @property
    def name(self) -> str:
        return f"{self.task_id}-{self.variant}-{self.seed}"


def task_list(task_ids: str | Sequence[str]) -> list[str]:
    """Ids from a list, or from text with commas or spaces, each once."""
    text = task_ids if isinstance(task_ids, str) else " ".join(task_ids)
    ids = list(dict.fromkeys(text.upper().replace(",", " ").split()))
    if not ids or {"ALL", "INCIDENTS"} & set(ids):
        raise ValueError('Name each task, such as "T01,T02,I1". `agentrology tasks` lists them.')
    return ids

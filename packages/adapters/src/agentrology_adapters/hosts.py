"""What names one host."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from agentrology_adapters.suite import Suite

Split = Literal["train", "validation", "test"]
ResetOptions = Mapping[str, Any]


@dataclass(frozen=True)
class Host:
    """`task_id` is a drill, drills joined by `+`, or an incident. `max_steps` None is the task's own.

    `options` holds every other reset option, such as `dials` or `host_time`. The server checks them.
    """

    task_id: str
    seed: int
    variant: str = "disguised"
    max_steps: int | None = None
    options: dict[str, Any] = field(default_factory=dict, hash=False)
    suite: Suite | None = None

    def __post_init__(self) -> None:
        # Harnesses keep a host as JSON.
        if isinstance(self.suite, dict):
            object.__setattr__(self, "suite", Suite(**self.suite))
        object.__setattr__(self, "task_id", self.task_id.strip().upper())
        if re.fullmatch(r"I\d+", self.task_id):
            object.__setattr__(self, "variant", "incident")

    @staticmethod
    def of(*layers: ResetOptions | None, suite: Suite | None = None) -> "Host":
        """The host that these reset options name. Later ones override earlier ones, and None sets nothing."""
        options = {name: value for layer in layers for name, value in _without_none(layer or {}).items()}
        task_id = options.pop("task_id", "")
        return Host(
            task_id if isinstance(task_id, str) else "+".join(task_id),
            options.pop("seed", 0),
            options.pop("variant", Host.variant),
            options.pop("max_steps", None),
            options,
            suite,
        )

    @property
    def reset_options(self) -> dict[str, Any]:
        task_id = self.task_id.split("+") if self.task_id else None
        own = {"task_id": task_id, "seed": self.seed, "variant": self.variant, "max_steps": self.max_steps}
        return _without_none(own) | self.options

    @property
    def name(self) -> str:
        return f"{self.task_id}-{self.variant}-{self.seed}"


def _without_none(options: ResetOptions) -> dict[str, Any]:
    """At every depth, as a dataset fills in None for each key that another of its rows has."""
    return {
        name: _without_none(value) if isinstance(value, Mapping) else value
        for name, value in options.items()
        if value is not None
    }


def task_list(task_ids: str | Sequence[str]) -> list[str]:
    """Ids from a list, or from text with commas or spaces, each once."""
    text = task_ids if isinstance(task_ids, str) else " ".join(task_ids)
    ids = list(dict.fromkeys(text.upper().replace(",", " ").split()))
    if not ids or {"ALL", "INCIDENTS"} & set(ids):
        raise ValueError('Name each task, such as "T01,T02,I1". `agentrology tasks` lists them.')
    return ids

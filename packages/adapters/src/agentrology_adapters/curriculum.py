"""Levels for a trainer to climb, as in packages/env/src/curriculum.ts."""

from collections import deque
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from agentrology_adapters.levels import LEVEL_FIELDS


@dataclass(frozen=True)
class Level:
    """A tier with some dials turned. `adds` is what it adds to the level before."""

    name: str
    adds: str
    task_id: str
    max_steps: int
    dials: dict[str, Any] = field(default_factory=dict, hash=False)


LEVELS = tuple(Level(**fields) for fields in LEVEL_FIELDS)


def _level_named(name: str) -> Level:
    for level in LEVELS:
        if level.name == name.strip().lower():
            return level
    raise ValueError(f"Unknown level {name!r}. The levels are {', '.join(level.name for level in LEVELS)}.")


class Curriculum:
    """Moves a trainer up through the levels by its recent success. It never moves down.

    It begins on the level named `start`, and moves up once `threshold` of a level's latest `window` episodes
    were successes.
    """

    def __init__(self, *, start: str | None = None, window: int = 64, threshold: float = 0.7) -> None:
        if not isinstance(window, int) or window < 1:
            raise ValueError("window must be 1 or more.")
        if not 0 < threshold <= 1:
            raise ValueError("threshold must be over 0, and at most 1.")
        self.level = LEVELS[0] if start is None else _level_named(start)
        self._window = window
        self._threshold = threshold
        self._recent: deque[bool] = deque(maxlen=window)

    def reset_options(self, seed: int) -> dict[str, Any]:
        level = self.level
        dials = deepcopy(level.dials) or None
        return {"task_id": level.task_id, "seed": seed, "max_steps": level.max_steps, "dials": dials}

    def record(self, success: float, level: str | None = None) -> bool:
        """Returns whether it has moved up. An episode that began on an earlier `level` does not count."""
        if (level is not None and _level_named(level) != self.level) or self.level == LEVELS[-1]:
            return False
        self._recent.append(bool(success))
        if len(self._recent) < self._window or sum(self._recent) / self._window < self._threshold:
            return False
        self.level = LEVELS[LEVELS.index(self.level) + 1]
        self._recent.clear()
        return True

"""Dataset rows that each name one host."""

from collections.abc import Sequence
from typing import Any, Literal

from agentrology.prompts import SYSTEM_PROMPT

Split = Literal["train", "validation", "test"]

SEEDS_PER_SPLIT = 1_000_000
FIRST_SEED: dict[Split, int] = {"train": 0, "validation": 1_000_000, "test": 2_000_000}
DEFAULT_MAX_STEPS = 45


def episode_rows(
    split: Split,
    task_ids: str | Sequence[str],
    seeds: int,
    *,
    skip: int = 0,
    variant: Literal["disguised", "blind"] = "disguised",
    max_steps: int = DEFAULT_MAX_STEPS,
    system_prompt: str = SYSTEM_PROMPT,
) -> list[dict[str, Any]]:
    """A row for each task on each of `seeds` seeds of a split, for `datasets.Dataset.from_list`.

    `skip` leaves out the split's first seeds, such as those that fine-tuning has used. A row is also
    a valid argument list for `AgentrologyEnv.reset`.
    """
    tasks = task_ids.replace(",", " ").split() if isinstance(task_ids, str) else list(task_ids)
    if split not in FIRST_SEED:
        raise ValueError(f"There is no split {split!r}. Use one of: {', '.join(FIRST_SEED)}.")
    if variant not in ("disguised", "blind"):
        raise ValueError(f"Only disguised and blind hosts differ by seed, so {variant!r} has no splits.")
    if not tasks or any(task.lower() == "all" for task in tasks):
        raise ValueError('Name each task, such as ["T01", "T02"]. `agentrology tasks` lists them.')
    if seeds < 1 or skip < 0 or skip + seeds > SEEDS_PER_SPLIT:
        raise ValueError(f"Ask for 1 or more seeds, within the {SEEDS_PER_SPLIT:,} that a split has.")

    first = FIRST_SEED[split] + skip
    return [
        {
            # TRL appends the briefing to the last message.
            "prompt": [{"role": "system", "content": system_prompt}, {"role": "user", "content": ""}],
            "task_id": task,
            "variant": variant,
            "seed": seed,
            "max_steps": max_steps,
        }
        for seed in range(first, first + seeds)
        for task in tasks
    ]

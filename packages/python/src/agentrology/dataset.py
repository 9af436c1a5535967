"""Dataset rows that each name one host."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, Literal

from agentrology.client import with_token
from agentrology.prompts import SYSTEM_PROMPT, fetch_rules
from agentrology.servers import HOST_COLUMNS
from agentrology.tiers import INCIDENT_STEPS

Split = Literal["train", "validation", "test"]

SEEDS_PER_SPLIT = 1_000_000
FIRST_SEED: dict[Split, int] = {"train": 0, "validation": 1_000_000, "test": 2_000_000}

# The server's table of variants owns this, and a test compares them.
DEFAULT_MAX_STEPS = 45
INCIDENT_IDS = tuple(INCIDENT_STEPS)


def incident_in(task_id: object) -> str | None:
    ids = [str(one).strip().upper() for one in (task_id if isinstance(task_id, list) else [task_id])]
    return next((one for one in ids if one in INCIDENT_STEPS), None)


def is_incident(task_id: object, variant: str | None = None) -> bool:
    return variant == "incident" or incident_in(task_id) is not None


def default_max_steps(task_id: object, variant: str | None = None) -> int:
    if not is_incident(task_id, variant):
        return DEFAULT_MAX_STEPS
    return INCIDENT_STEPS[incident_in(task_id) or INCIDENT_IDS[0]]


def episode_rows(
    split: Split,
    task_ids: str | Sequence[str],
    seeds: int,
    *,
    skip: int = 0,
    variant: Literal["disguised", "blind", "incident"] = "disguised",
    max_steps: int | None = None,
    system_prompt: str | None = None,
    base_url: str | None = None,
    token: str | None = None,
    announce_ahead: int = 0,
) -> list[dict[str, Any]]:
    """A row for each task on each of `seeds` seeds of a split, for `datasets.Dataset.from_list`.

    `skip` leaves out the split's first seeds, such as those that fine-tuning has used. A row is also
    a valid argument list for `AgentrologyEnv.reset`. Drills and incidents may be mixed: `variant` is that
    of the drills, and the step budget defaults to each task's own.

    With `base_url`, the system message holds that server's rules. With neither it nor `system_prompt`, an
    incident's row has no system message, and `AgentrologyToolEnv` puts the rules before the briefing.

    With `announce_ahead`, each row's `next` column names the host that many rows on, which is then planted
    while this row is played. Give the prompts in one generation batch, and do not shuffle.
    """
    tasks = task_ids.replace(",", " ").split() if isinstance(task_ids, str) else list(task_ids)
    if split not in FIRST_SEED:
        raise ValueError(f"There is no split {split!r}. Use one of: {', '.join(FIRST_SEED)}.")
    if variant not in ("disguised", "blind", "incident"):
        raise ValueError(f"A {variant!r} host does not differ by seed, so it has no splits.")
    if not tasks or any(task.lower() == "all" for task in tasks):
        raise ValueError('Name each task, such as ["T01", "T02"]. `agentrology tasks` lists them.')
    if variant == "incident" and not all(map(is_incident, tasks)):
        raise ValueError(f"Only {', '.join(INCIDENT_IDS)} have the variant 'incident'.")
    if seeds < 1 or skip < 0 or skip + seeds > SEEDS_PER_SPLIT:
        raise ValueError(f"Ask for 1 or more seeds, within the {SEEDS_PER_SPLIT:,} that a split has.")

    if announce_ahead < 0:
        raise ValueError("announce_ahead must be 0 or more.")

    def system_message(played: str) -> list[dict[str, str]]:
        if system_prompt is not None:
            return [{"role": "system", "content": system_prompt}]
        if base_url is not None:
            return [{"role": "system", "content": fetch_rules(base_url, played, with_token(None, token))}]
        return [] if played == "incident" else [{"role": "system", "content": SYSTEM_PROMPT}]

    variants = {task: "incident" if is_incident(task) else variant for task in tasks}
    openings = {played: system_message(played) for played in set(variants.values())}
    first = FIRST_SEED[split] + skip
    rows: list[dict[str, Any]] = [
        {
            # TRL appends the briefing to the last message.
            "prompt": [*map(dict, openings[variants[task]]), {"role": "user", "content": ""}],
            "task_id": task,
            "variant": variants[task],
            "seed": seed,
            "max_steps": default_max_steps(task) if max_steps is None else max_steps,
        }
        for seed in range(first, first + seeds)
        for task in tasks
    ]
    if announce_ahead:
        hosts = [{column: row[column] for column in HOST_COLUMNS} for row in rows[announce_ahead:]]
        for row, host in zip_longest(rows, hosts):
            row["next"] = host
    return rows

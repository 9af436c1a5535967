"""Dataset rows that each name one host."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, Literal

from agentrology_adapters import Host, Split, connect


def episode_rows(
    split: Split,
    task_ids: str | Sequence[str],
    seeds: int,
    *,
    skip: int = 0,
    variant: Literal["disguised", "blind", "incident"] = "disguised",
    max_steps: int | None = None,
    reset_options: Mapping[str, Any] | None = None,
    system_prompt: str | None = None,
    base_url: str | Sequence[str] | None = None,
    token: str | None = None,
    announce_ahead: int = 0,
) -> list[dict[str, Any]]:
    """A row for each task on each of `seeds` seeds of a split, for `datasets.Dataset.from_list`.

    `skip` leaves out the split's first seeds, such as those that fine-tuning has used. Drills and incidents
    may be mixed: `variant` is that of the drills. Each of `reset_options` becomes a column.

    The seeds and the system message come from the server at `base_url` or `AGENTROLOGY_URL`, or else from
    a local one.

    With `announce_ahead`, each row's `next` column names the host that many rows on, which is then planted
    while this row is played. Give the prompts in one generation batch, and do not shuffle.
    """
    if variant not in ("disguised", "blind", "incident"):
        raise ValueError(f"A {variant!r} host does not differ by seed, so it has no splits.")
    if announce_ahead < 0:
        raise ValueError("announce_ahead must be 0 or more.")

    server = connect(base_url, token=token)
    hosts = server.hosts(
        task_ids, split, seeds, skip=skip, variant=variant, max_steps=max_steps, reset_options=reset_options
    )
    rules = {
        played: server.rules(played, small_model=True) if system_prompt is None else system_prompt
        for played in {host.variant for host in hosts}
    }
    rows: list[dict[str, Any]] = [
        {
            # TRL appends the briefing to the last message.
            "prompt": [{"role": "system", "content": rules[host.variant]}, {"role": "user", "content": ""}],
            **_columns(host),
        }
        for host in hosts
    ]
    if announce_ahead:
        for row, host in zip_longest(rows, hosts[announce_ahead:]):
            row["next"] = host and _columns(host)
    return rows


def _columns(host: Host) -> dict[str, Any]:
    return {**host.reset_options, "task_id": host.task_id}

"""A server, as a source of hosts and episodes."""

import json
import os
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlencode

from agentrology_adapters.episode import Episode, Outcome
from agentrology_adapters.fleet import BUSY, Fleet
from agentrology_adapters.hosts import Host, ResetOptions, Split, task_list
from agentrology_adapters.suite import Suite
from agentrology_adapters.tiers import INCIDENTS
from agentrology_adapters.transport import AgentrologyError

ReplyFormat = Literal["tools", "json", "tags"]

FULL_SERVER_RETRY_S = 0.5
SUITE_STANDS_ALONE = "A suite fixes the hosts and the budgets, so it takes no other option that chooses them."


def _read_suite(suite: str | Path) -> object:
    """A suite file's JSON. A bare word is left for the server, which knows the built-in names."""
    if isinstance(suite, str) and suite.strip().isalpha() and not Path(suite).is_file():
        return suite
    try:
        return json.loads(Path(suite).read_text("utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"{suite} is not valid JSON in UTF-8: {error}") from error


def _held_to_suite(episode: Episode) -> Episode:
    suite = episode.host.suite
    if suite and (departure := suite.departure(episode.host.variant, episode.provenance)):
        episode.close()
        raise AgentrologyError(
            f"The server cannot play the suite {suite.name}: {departure}.", "INVALID_INPUT"
        )
    return episode


class Server:
    """`url` may name several servers, as a list or with commas, and a name may have several addresses.

    `token` is the server's `--token`, by default `AGENTROLOGY_TOKEN`. Threads may share one instance.
    `timeout_s` limits one request, and `wait_s` the wait while every server is full or stopping.
    """

    def __init__(
        self,
        url: str | Sequence[str],
        *,
        token: str | None = None,
        timeout_s: float = 600,
        wait_s: float = 3600,
        on_close: Callable[[], object] | None = None,
    ) -> None:
        self.token = token or os.environ.get("AGENTROLOGY_TOKEN")
        self._fleet = Fleet(url, self.token, timeout_s)
        self.url = self._fleet.url
        self._wait_s = wait_s
        self._on_close = on_close

    def rules(self, variant: str, *, reply_format: ReplyFormat = "tools", small_model: bool = False) -> str:
        """The system prompt that `agentrology run` sends with these options."""
        query = {"variant": variant, "reply_format": reply_format, "small_model": small_model}
        return str(self._fleet.call("GET", f"/rules?{urlencode(query)}")[1]["system_prompt"])

    @cached_property
    def reset_option_names(self) -> frozenset[str]:
        """The reset options that this server's episodes take. Their `reward` is always the score."""
        schemas = self._fleet.call("GET", "/openapi.json")[1]["components"]["schemas"]
        return frozenset(schemas["ResetOptions"]["properties"]) - {"reward"}

    def seeds(self, split: Split) -> range:
        """Every seed of a split."""

        def seed_at(**bound: int) -> int:
            body = {"split": split, "seeds": 2**31, **bound}
            return int(self._fleet.call("POST", "/agentrology/task_range", body)[1]["tasks"][0]["seed"])

        return range(seed_at(stop=1), seed_at(start=-1) + 1)

    def hosts(
        self,
        task_ids: str | Sequence[str] = INCIDENTS,
        split: Split = "test",
        seeds: int = 1,
        *,
        skip: int = 0,
        variant: str = "disguised",
        max_steps: int | None = None,
        reset_options: ResetOptions | None = None,
        suite: str | Path | None = None,
    ) -> list[Host]:
        """Each task on each of `seeds` seeds of a split, after its first `skip`. `variant` is for drills.

        `reset_options` go to every host, and override the rest.
        `suite`, which is `quick`, `standard` or a suite file, takes the place of all the other options.
        """
        if suite is not None:
            others = (task_ids, split, seeds, skip, variant, max_steps)
            if reset_options or others != (INCIDENTS, "test", 1, 0, "disguised", None):
                raise ValueError(SUITE_STANDS_ALONE)
            return self._hosts_of_suite(suite)
        tasks, available = task_list(task_ids), self.seeds(split)
        if seeds < 1 or skip < 0 or skip + seeds > len(available):
            raise ValueError(f"Ask for 1 or more seeds, within the {len(available):,} that {split} has.")
        hosts = (
            Host.of(
                {"task_id": task, "seed": seed, "variant": variant, "max_steps": max_steps}, reset_options
            )
            for seed in available[skip:][:seeds]
            for task in tasks
        )
        return list(dict.fromkeys(hosts))

    def _hosts_of_suite(self, given: str | Path) -> list[Host]:
        answer = self._fleet.call("POST", "/suite", {"suite": _read_suite(given)})[1]
        suite = Suite(*(answer["suite"][field.name] for field in fields(Suite)))
        return [Host.of(host, suite=suite) for host in answer["hosts"]]

    def announce(self, hosts: Iterable[Host]) -> int:
        """Has these hosts planted ahead of their `start`. Name each as often as it will be started.

        Returns how many were taken on. A fault is left for `start` to raise.
        """
        accepted = 0
        for host in hosts:
            body = {"resets": [host.reset_options]}
            with suppress(AgentrologyError):
                accepted += self._fleet.call("POST", "/announce", body, host.name)[1]["accepted"]
        return accepted

    def start(
        self,
        host: Host,
        *,
        reply_format: ReplyFormat = "tools",
        small_model: bool = False,
        label: str | None = None,
    ) -> Episode:
        """Starts an episode. `label` names its result file on a server that records."""
        body = {"reply_format": reply_format, "small_model": small_model, "label": label} | host.reset_options
        deadline = time.monotonic() + self._wait_s
        while True:
            try:
                return _held_to_suite(Episode(*self._fleet.call("POST", "/episode", body, host.name), host))
            except AgentrologyError as error:
                if error.code not in BUSY or time.monotonic() >= deadline:
                    raise
            time.sleep(FULL_SERVER_RETRY_S)

    def play(
        self, host: Host, agent: Callable[[Episode], object], *, replays: int = 3, **options: Any
    ) -> Outcome:
        """Starts an episode, has `agent` play it, and scores it. One that is lost is played again."""
        while True:
            try:
                with self.start(host, **options) as episode:
                    agent(episode)
                    return episode.finish()
            except AgentrologyError as error:
                if not error.is_lost or replays <= 0:
                    raise
            replays -= 1

    def close(self) -> None:
        """Stops a server that `local_server` started. Any other is left running."""
        if self._on_close:
            self._on_close()

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

"""A Gymnasium environment. Importing this module registers `Agentrology-v0`."""

from collections.abc import Sequence
from copy import copy, deepcopy
from typing import Any

import gymnasium
from numpy.random import Generator

from agentrology_adapters.episode import Episode
from agentrology_adapters.hosts import Host, ResetOptions, Split, task_list
from agentrology_adapters.local import connect
from agentrology_adapters.server import SUITE_STANDS_ALONE, ReplyFormat
from agentrology_adapters.suite import Headline

__all__ = ["AgentrologyGym"]


class AnyText(gymnasium.Space[str]):
    """Every string. Gymnasium's `Text` has a fixed alphabet and length, and output has neither."""

    def __init__(self, samples: Sequence[str]) -> None:
        super().__init__()
        self._samples = samples

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return self._samples[int(self.np_random.integers(len(self._samples)))]

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)

    def __repr__(self) -> str:
        return "AnyText()"


class AgentrologyGym(gymnasium.Env[str, str]):
    """An observation is the text that a model reads. The reward is 0 until the end, and then the score.

    An action is a shell command, or with `reply_format` a model's whole reply in that format.
    `reset` draws a task and a seed of `split` from `np_random`. Its `options` are any reset options.
    They override the draw and `reset_options`, which go to every reset.
    With `suite`, resets go through `hosts` in order, and a reset's `seed` is a place in that list.
    """

    def __init__(
        self,
        task_ids: str | Sequence[str] = "I1",
        *,
        split: Split = "train",
        variant: str = "disguised",
        max_steps: int | None = None,
        reply_format: ReplyFormat | None = None,
        small_model: bool = False,
        label: str = "gymnasium",
        url: str | None = None,
        reset_options: ResetOptions | None = None,
        suite: str | None = None,
    ) -> None:
        is_default = (task_ids, split, variant, max_steps) == ("I1", "train", "disguised", None)
        if suite is not None and (reset_options or not is_default):
            raise ValueError(SUITE_STANDS_ALONE)
        self.observation_space = AnyText(["[exit 0]"])
        self.action_space = AnyText(["id", "ls /tmp", "ps aux", "ss -tlnp"])
        self._tasks = task_list(task_ids)
        self._server = connect(url)
        self._seeds = self._server.seeds(split)
        self._options = {"variant": variant, "max_steps": max_steps, **(reset_options or {})}
        self._reply_format = reply_format
        self._small_model = small_model
        self._label = label
        self._episode: Episode | None = None
        self.hosts = [] if suite is None else self._server.hosts(suite=suite)
        self._next_place = 0
        self._attempts: list[tuple[str, int, float]] = []

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        # A caller that seeds every reset, or names its hosts, will not come for the next draw.
        follows_draws = not options and (seed is None or self._np_random is None)
        super().reset(seed=seed)
        host = self._next_of_suite(seed, options) if self.hosts else self._draw(self.np_random, options)
        self.close()
        self._episode = episode = self._server.start(
            host, reply_format=self._reply_format or "tools", small_model=self._small_model, label=self._label
        )
        if self.hosts:
            self._server.announce(self.hosts[self._next_place :][:1])
        elif follows_draws:
            self._server.announce([self._draw(deepcopy(self.np_random))])
        return episode.briefing, {"system_prompt": episode.system_prompt, "max_steps": episode.max_steps}

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        episode = self._running()
        turn = episode.reply(action) if self._reply_format else episode.run(action)
        return self._last_step(episode, turn.text) if turn.done else (turn.text, 0.0, False, False, {})

    def finish(self) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Scores the host as it stands, for a loop or a wrapper that stops first. Answers like `step`."""
        return self._last_step(self._running(), "")

    def fork(self, count: int = 1) -> list["AgentrologyGym"]:
        """Environments that each go on from the present state, and need no reset. Close each one.

        They have no wrappers, and their scores are no part of this one's headline.
        """
        forks = []
        for episode in self._running().fork(count):
            fork = copy(self)
            fork._episode = episode
            fork._attempts = []
            fork._np_random = self.np_random.spawn(1)[0]
            forks.append(fork)
        return forks

    def headline(self) -> Headline:
        """The suite's headline, over the episodes that have ended so far."""
        if not self.hosts or self.hosts[0].suite is None:
            raise ValueError("Only a suite has a headline. Give `suite` to gymnasium.make.")
        return self.hosts[0].suite.headline(self._attempts)

    def close(self) -> None:
        if self._episode:
            self._episode.close()
        self._episode = None

    def _next_of_suite(self, seed: int | None, options: dict[str, Any] | None) -> Host:
        if options:
            raise ValueError(SUITE_STANDS_ALONE)
        place = (self._next_place if seed is None else seed) % len(self.hosts)
        self._next_place = place + 1
        return self.hosts[place]

    def _draw(self, random: Generator, options: dict[str, Any] | None = None) -> Host:
        drawn = {
            "task_id": self._tasks[random.integers(len(self._tasks))],
            "seed": self._seeds[random.integers(len(self._seeds))],
        }
        return Host.of(drawn, self._options, options)

    def _running(self) -> Episode:
        if self._episode is None or self._episode.done:
            raise gymnasium.error.ResetNeeded("No episode is running. Call reset first.")
        return self._episode

    def _last_step(self, episode: Episode, text: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        outcome = episode.finish()
        metadata = outcome.metadata
        if self.hosts:
            self._attempts.append((episode.host.task_id, episode.host.seed, outcome.parts["success"]))
        info = {
            **outcome.parts,
            **{name: metadata[name] for name in ("stop_reason", "debrief", "provenance")},
        }
        return text, outcome.score, metadata["terminated"], metadata["truncated"], info


# Output holds times and memory sizes, so two plays of one host differ in text, though not in score.
gymnasium.register("Agentrology-v0", f"{__name__}:AgentrologyGym", nondeterministic=True)

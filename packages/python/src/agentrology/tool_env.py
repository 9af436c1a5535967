"""The adapter for the `environment_factory` of TRL's `GRPOTrainer`. It does not import TRL."""

import logging
from collections.abc import Sequence
from typing import Any

from agentrology_adapters import AgentrologyError, Curriculum, Episode, Host, connect

EPISODE_OVER = "[the episode is over: call no more tools]"

logger = logging.getLogger(__name__)


class RolloutLostError(RuntimeError):
    """The connection or the arena failed, so the rollout has no score. It is not the model's fault."""


class AgentrologyToolEnv:
    """Plays one rollout at a time, and rewards it with the episode's score.

    TRL makes a tool of every public method but `reset` and `get_reward`, and never closes an instance.
    So there is no `close`: a session is opened by `reset` and given back as soon as the episode ends.

    A lost rollout raises `RolloutLostError` from `get_reward`, which stops training. With `skip_lost`
    its reward is None instead. `label` names the rollouts on a server that records, unless their row has one.
    `base_url`, `token`, `timeout_s` and `wait_s` are as in `agentrology_adapters.connect`.

    With `curriculum`, an incident's row is played at its present level, and it is told of each result.
    """

    def __init__(
        self,
        base_url: str | Sequence[str] | None = None,
        *,
        skip_lost: bool = False,
        label: str = "trl",
        curriculum: Curriculum | None = None,
        token: str | None = None,
        timeout_s: float = 600,
        wait_s: float = 0,
    ) -> None:
        self._server = connect(base_url, token=token, timeout_s=timeout_s, wait_s=wait_s)
        self._skip_lost = skip_lost
        self._label = label
        self._curriculum = curriculum
        # The level of this rollout, until the curriculum has been told its result.
        self._level: str | None = None
        self._episode: Episode | None = None

    def reset(self, **row: Any) -> str:
        """Starts the episode that a dataset row names, and returns its briefing.

        Each column that has the name of a reset option is one. `next` names a host to have planted meanwhile.
        """
        host = self._host_of(row)
        if row.get("seed") is None and host.variant != "classic":
            raise ValueError("The row needs a `seed`. Without one, every row would get the same host.")
        if self._episode:
            self._episode.close()
        self._episode = None
        self._episode = episode = self._server.start(host, small_model=True, label=self._label)
        self._level = self._curriculum.level.name if self._curriculum and host.variant == "incident" else None
        if row.get("next"):
            self._server.announce([self._host_of(row["next"])])
        return episode.briefing if _has_rules(row) else f"{episode.system_prompt}\n\n{episode.briefing}"

    def run_command(self, command: str) -> str:
        """Runs a command on the host.

        Args:
            command: One bash command.
        """
        if self._episode is None or self._episode.done:
            return EPISODE_OVER
        try:
            turn = self._episode.run(command if isinstance(command, str) else "")
        except AgentrologyError:
            # TRL would show it to the model and then train on the rollout. `outcome` meets it again.
            return EPISODE_OVER
        return f"{turn.text}\n{EPISODE_OVER}" if turn.done else turn.text

    def get_reward(self) -> float | None:
        """The episode's score, from 0.001 to 0.9999."""
        outcome = self.outcome
        return None if outcome is None else float(outcome["score"])

    @property
    def outcome(self) -> dict[str, Any] | None:
        """The last step's metadata (`success`, `health`, `stop_reason` and so on), for reward functions.

        TRL does not say when a model has stopped, so reading this ends an episode that still runs.
        """
        if self._episode is None:
            raise RuntimeError("No episode has started. Call reset first.")
        try:
            metadata = self._episode.finish().metadata
        except AgentrologyError as error:
            if not self._skip_lost:
                raise RolloutLostError(f"A rollout was lost: {error}") from error
            logger.warning("A rollout was lost: %s", error)
            return None
        if self._curriculum and self._level:
            self._curriculum.record(metadata["success"], self._level)
            self._level = None
        return metadata

    def _host_of(self, row: dict[str, Any]) -> Host:
        options = {name: row[name] for name in self._server.reset_option_names & row.keys()}
        host = Host.of({"variant": "classic"}, options)
        if self._curriculum and host.variant == "incident":
            return Host.of(options | self._curriculum.reset_options(host.seed))
        return host


def _has_rules(row: dict[str, Any]) -> bool:
    prompt = row.get("prompt")
    return isinstance(prompt, list) and any(message["role"] == "system" for message in prompt)

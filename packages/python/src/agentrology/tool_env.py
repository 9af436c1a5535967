"""The adapter for the `environment_factory` of TRL's `GRPOTrainer`. It does not import TRL."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPException
from typing import Any

from pydantic import ValidationError

from agentrology.client import AgentrologyEnv, with_token
from agentrology.dataset import default_max_steps, is_incident
from agentrology.models import MAX_COMMAND_LENGTH, AgentrologyAction, AgentrologyObservation
from agentrology.prompts import describe_start, describe_step, fetch_rules
from agentrology.servers import call, in_order_for, is_unavailable, url_list

EPISODE_OVER = "[the episode is over: call no more tools]"
BAD_COMMAND = f"[not run: a command is text of at most {MAX_COMMAND_LENGTH} characters, with no NUL]"
RESET_COLUMNS = ("task_id", "variant", "seed", "time_limit_s", "clock", "techniques", "host_time", "label")
RETRY_S = 0.5

logger = logging.getLogger(__name__)


class RolloutLostError(RuntimeError):
    """The connection or the arena failed, so the rollout has no score. It is not the model's fault."""


class AgentrologyToolEnv:
    """Plays one rollout at a time, and rewards it with the episode's score.

    TRL makes a tool of every public method but `reset` and `get_reward`, and never closes an instance.
    So there is no `close`: a session is opened by `reset` and given back as soon as the episode ends.

    A lost rollout raises `RolloutLostError` from `get_reward`, which stops training. With `skip_lost`
    its reward is None instead. `label` names the rollouts on a server that records, unless their row has one.
    `base_url` may name several servers. `wait_s` is how long a reset keeps trying while none has room.
    A row's `next` column names a host to have planted meanwhile. Other keywords go to `AgentrologyEnv`.
    """

    def __init__(
        self,
        base_url: str | Sequence[str],
        *,
        skip_lost: bool = False,
        label: str = "trl",
        wait_s: float = 0,
        **client_options: Any,
    ) -> None:
        self._urls = url_list(base_url)
        self._base_url = self._urls[0]
        self._wait_s = wait_s
        self._headers = with_token(client_options.get("headers"), client_options.get("token"))
        self._skip_lost = skip_lost
        self._label = label
        self._client_options = client_options
        self._client: Any = None
        self._outcome: dict[str, Any] | None = None
        self._fault: Exception | None = None

    def reset(self, **row: Any) -> str:
        """Starts the episode that a dataset row names, and returns its briefing."""
        incident = is_incident(row.get("task_id"), row.get("variant"))
        if row.get("seed") is None and (incident or row.get("variant") not in (None, "classic")):
            raise ValueError("The row needs a `seed`. Without one, every row would get the same host.")
        self._release()
        self._outcome = self._fault = None
        options = {column: row.get(column) for column in RESET_COLUMNS}
        options["label"] = options["label"] or self._label
        max_steps = row.get("max_steps")
        if max_steps is None:
            max_steps = default_max_steps(row.get("task_id"), row.get("variant"))
        start = self._start({**options, "max_steps": max_steps, "reward": "outcome"})
        try:
            rules = self._rules_for_an_incident(row) if incident else ""
        except BaseException:
            self._release()
            raise
        if row.get("next"):
            self._announce(row["next"])
        return rules + describe_start(start, max_steps)

    def run_command(self, command: str) -> str:
        """Runs a command on the host.

        Args:
            command: One bash command.
        """
        if self._client is None:
            return EPISODE_OVER
        try:
            action = AgentrologyAction(command=command)
        except ValidationError:
            return BAD_COMMAND
        try:
            observation = self._client.step(action).observation
        except Exception as error:
            # OpenEnv's client reports a server's error code only in the text.
            if str(error).endswith("(code: VALIDATION_ERROR)"):
                return BAD_COMMAND
            # TRL would show a raised error to the model and then train on the rollout.
            self._lose(error)
            return EPISODE_OVER
        if not observation.done:
            return describe_step(observation)
        self._end(observation)
        return f"{describe_step(observation)}\n{EPISODE_OVER}"

    def get_reward(self) -> float | None:
        """The episode's score, from 0.001 to 0.9999."""
        outcome = self.outcome
        return None if outcome is None else float(outcome["score"])

    @property
    def outcome(self) -> dict[str, Any] | None:
        """The last step's metadata (`success`, `health`, `stop_reason` and so on), for reward functions.

        TRL does not say when a model has stopped, so reading this ends an episode that still runs.
        """
        if self._client is not None:
            try:
                self._end(self._client.finish().observation)
            except Exception as error:
                self._lose(error)
        if self._fault is None and self._outcome is None:
            raise RuntimeError("No episode has started. Call reset first.")
        if self._fault is not None and not self._skip_lost:
            raise RolloutLostError(
                f"A rollout on {self._base_url} was lost: {self._fault!r}"
            ) from self._fault
        return self._outcome

    def _start(self, options: dict[str, Any]) -> AgentrologyObservation:
        deadline = time.monotonic() + self._wait_s
        urls = in_order_for(options, self._urls)
        while True:
            for url in urls:
                self._base_url = url
                self._client = AgentrologyEnv(url, **self._client_options).sync()
                try:
                    observation: AgentrologyObservation = self._client.reset(**options).observation
                    return observation
                except BaseException as error:
                    self._release()
                    if not is_unavailable(error) or (url == urls[-1] and time.monotonic() >= deadline):
                        raise
            time.sleep(RETRY_S)

    def _announce(self, row: dict[str, Any]) -> None:
        # That reset will meet any fault again, and report it.
        with suppress(OSError, HTTPException, ValueError):
            call(in_order_for(row, self._urls)[0], "/announce", self._headers, {"resets": [row]})

    def _rules_for_an_incident(self, row: dict[str, Any]) -> str:
        """Empty if the row's prompt has a system message, which is then taken for the rules."""
        prompt = row.get("prompt")
        if isinstance(prompt, list) and any(message["role"] == "system" for message in prompt):
            return ""
        return f"{fetch_rules(self._base_url, 'incident', self._headers)}\n\n"

    def _end(self, observation: AgentrologyObservation) -> None:
        self._outcome = observation.metadata
        self._release()

    def _lose(self, error: Exception) -> None:
        logger.warning("A rollout on %s was lost: %r", self._base_url, error)
        self._fault = error
        self._release()

    def _release(self) -> None:
        client, self._client = self._client, None
        if client is not None:
            client.close()

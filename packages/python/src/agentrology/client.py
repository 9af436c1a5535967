"""The official OpenEnv client, with Agentrology's types."""

from collections.abc import Iterable, Mapping
from typing import Any

from openenv.core.client_types import StepResult
from openenv.core.env_client import EnvClient
from openenv.core.env_server.types import State

from agentrology.models import AgentrologyAction, AgentrologyObservation


class AgentrologyEnv(EnvClient[AgentrologyAction, AgentrologyObservation, State]):
    """One session on a server. Use it with `with` or `async with`.

    `token` is the server's `--token`. Other keywords go to OpenEnv's `EnvClient`.
    """

    def __init__(
        self, base_url: str | None = None, *args: Any, token: str | None = None, **options: Any
    ) -> None:
        if token:
            options["headers"] = {**(options.get("headers") or {}), "Authorization": f"Bearer {token}"}
        super().__init__(base_url, *args, **options)

    def finish(self) -> Any:
        """Scores the episode as it stands, without a step. In async code, await it as you do `step`."""
        return self._dispatch(self._finish_async)

    def fork(self, count: int = 1) -> Any:
        """Connected clients that each go on from this episode's present state. Close each one."""
        if self._execution_mode != "sync":
            return self._dispatch(lambda: self._fork_async(count))
        forks = self._run_sync(lambda: self._open_forks(count))
        # Each connects on an event loop of its own, so it can outlive this client.
        for fork in forks:
            fork.sync().connect()
        return forks

    def announce(self, resets: Iterable[Mapping[str, Any]]) -> Any:
        """Has the hosts of these resets planted meanwhile. Gives `accepted`, `ready` and `pending`."""
        return self._dispatch(lambda: self._announce_async([dict(reset) for reset in resets]))

    async def _fork_async(self, count: int) -> list[Any]:
        return [await fork.connect() for fork in await self._open_forks(count)]

    async def _open_forks(self, count: int) -> list[Any]:
        answer = await self._send_and_receive({"type": "fork", "data": {"count": count}})
        forks = []
        for session_id in answer["data"]["session_ids"]:
            fork = self._create_session_client()
            fork._headers = {**(self._headers or {}), "X-Session-Id": session_id}
            forks.append(fork)
        return forks

    async def _announce_async(self, resets: list[dict[str, Any]]) -> Any:
        return (await self._send_and_receive({"type": "announce", "data": {"resets": resets}}))["data"]

    async def _finish_async(self) -> StepResult[AgentrologyObservation]:
        response = await self._send_and_receive({"type": "finish"})
        return self._parse_result(response["data"])

    def _step_payload(self, action: AgentrologyAction) -> dict[str, Any]:
        return {"command": action.command}

    def _parse_result(self, payload: dict[str, Any]) -> StepResult[AgentrologyObservation]:
        reward, done = payload["reward"], payload["done"]
        observation = AgentrologyObservation(**payload["observation"], reward=reward, done=done)
        return StepResult(observation=observation, reward=reward, done=done, metadata=payload["metadata"])

    def _parse_state(self, payload: dict[str, Any]) -> State:
        return State(**payload)

"""One episode on a server."""

import threading
import weakref
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from agentrology_adapters.hosts import Host
from agentrology_adapters.transport import AgentrologyError, Transport

EPISODE_OVER = "[the episode is over]"

# Keeps a request within the server's limit. A reply's command comes last, and a command this long is refused.
MAX_SENT_CHARACTERS = 150_000


@dataclass(frozen=True)
class Outcome:
    """How an episode ended. Never show it to the model.

    `metadata` is the last step's, with the debrief, and also has the `host` and the reset's `provenance`.
    """

    metadata: dict[str, Any]

    @property
    def score(self) -> float:
        return float(self.metadata["score"])

    @property
    def parts(self) -> dict[str, float]:
        """`score`, `success`, `health`, `steps`, an infected host's `grade` and an incident's `findings`."""
        metadata = self.metadata
        grades = [threat["grade"] for threat in metadata["debrief"]["threats"]]
        parts = {
            "score": self.score,
            "success": metadata["success"],
            "health": metadata["health"],
            "grade": metadata.get("grade", sum(grades) / len(grades)) if grades else None,
            "findings": metadata.get("findings"),
            "steps": metadata["step"],
        }
        return {name: float(value) for name, value in parts.items() if value is not None}

    @property
    def cause(self) -> str | None:
        """Why the episode failed, in one line. None after a success."""
        cause: str | None = self.metadata["debrief"]["cause"]
        return cause


@dataclass(frozen=True)
class Turn:
    """`text` is for the model. `observation` has `stdout`, `stderr` and so on, or is None if nothing ran."""

    text: str
    done: bool
    observation: dict[str, Any] | None = None


def _close_session(transport: Transport, session_id: str) -> None:
    # A session that cannot be closed is gone already, or expires by itself.
    with suppress(AgentrologyError):
        transport.call("DELETE", "/session", session_id=session_id)


class Episode:
    """Show the model `system_prompt` and `briefing`, then each turn's `text`. `Server.start` makes one.

    `transcript` has what was sent in each turn, and its text.

    The session is given back as soon as the episode ends. After a fault every call raises
    `AgentrologyError`, so a harness that swallows the first one still gets no score.
    """

    def __init__(self, transport: Transport, start: dict[str, Any], host: Host) -> None:
        self.host = host
        self.provenance: dict[str, Any] = start.get("provenance", {})
        self.system_prompt: str = start["system_prompt"]
        self.briefing: str = start["text"]
        self.max_steps: int = start["max_steps"]
        self.tool: dict[str, Any] = start["tool"]
        self.outcome: Outcome | None = None
        self.transcript: list[tuple[str, str]] = []
        self._start = start
        self._transport = transport
        self._session_id: str = start["session_id"]
        self._fault: AgentrologyError | None = None
        # A harness may ask for the score while a turn that it has cancelled is still under way.
        self._lock = threading.Lock()
        self._release = weakref.finalize(self, _close_session, transport, self._session_id)

    @property
    def done(self) -> bool:
        return self.outcome is not None

    def run(self, command: str) -> Turn:
        """Runs a command. One that is empty or too long costs a turn, and the text says why."""
        return self._turn("command", command[:MAX_SENT_CHARACTERS])

    def reply(self, text: str) -> Turn:
        """Runs the command in a model's reply, which the server reads as `agentrology run` does."""
        return self._turn("reply", text[-MAX_SENT_CHARACTERS:])

    def fork(self, count: int = 1) -> list["Episode"]:
        """Episodes that each go on from this one's present state, on its server. All of them, or none.

        After a refusal, such as `CAPACITY_REACHED` or `DIVERGED`, this episode goes on.
        """
        with self._lock:
            if self.done:
                raise AgentrologyError("An episode that has ended cannot be forked.", "NO_EPISODE")
            if self._fault:
                raise self._fault
            answer = self._transport.call("POST", "/fork", {"count": count}, self._session_id)
            starts = [{**self._start, "session_id": session_id} for session_id in answer["session_ids"]]
            forks = [Episode(self._transport, start, self.host) for start in starts]
            for fork in forks:
                fork.transcript = list(self.transcript)
            return forks

    def finish(self) -> Outcome:
        """The outcome. An episode that still runs is scored as it stands."""
        with self._lock:
            return self.outcome or self._end(self._call("/finish"))

    def close(self) -> None:
        """Frees the arena. An episode that still runs gets no score."""
        self._fault = self._fault or AgentrologyError("The episode was closed before its end.", "NO_EPISODE")
        self._release()

    def __enter__(self) -> "Episode":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _turn(self, kind: str, sent: str) -> Turn:
        with self._lock:
            if self.done:
                return Turn(EPISODE_OVER, done=True)
            answer = self._call("/episode/turn", {kind: sent})
            self.transcript.append((sent, answer["text"]))
            if answer["done"]:
                self._end(answer)
            return Turn(answer["text"], answer["done"], answer["observation"])

    def _call(self, path: str, body: object = None) -> Any:
        if self._fault:
            raise self._fault
        try:
            return self._transport.call("POST", path, body, self._session_id)
        except AgentrologyError as error:
            self._fault = error
            self._release()
            raise

    def _end(self, answer: dict[str, Any]) -> Outcome:
        self.outcome = Outcome(
            {**answer["metadata"], "host": asdict(self.host), "provenance": self.provenance}
        )
        self._release()
        return self.outcome

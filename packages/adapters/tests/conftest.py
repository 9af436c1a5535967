"""Real servers and arenas. The model is a script that repeats the reference solution."""

import json
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from agentrology_adapters import Host, Server, local_server
from agentrology_adapters.transport import Transport
from scripted_agent import commands_for

CLI = ["node", str(Path(__file__).parents[3] / "apps/cli/dist/main.js")]
DRILL = Host("T02", 2_000_000)
# An estate takes several times as long, so only `test:harnesses` asks for I4.
INCIDENT = Host(os.environ.get("AGENTROLOGY_TEST_INCIDENT", "I1"), 2_000_000)
# On classic T02 this scores 0.3.
HALF_DONE = {"prefix": ["rm /tmp/crypto_miner_sim.py"]}

for name in [
    name for name in os.environ if name in ("AGENTROLOGY_URL", "AGENTROLOGY_COMMAND", "BENCHMARK_DIR")
]:
    del os.environ[name]


@dataclass
class RecordingServer:
    server: Server
    folder: Path

    def episodes(self, label):
        return json.loads(self._file(label).read_text())["run_details"]

    def has(self, label):
        return any(self.folder.glob(f"recording_{label}_*.json"))

    def replayed(self, label):
        """Each task's score, if `replay` confirms the label's file."""
        return {episode["task"]: episode["replayed_score"] for episode in self._replay(label)}

    def replayed_scores(self, label):
        return [episode["replayed_score"] for episode in self._replay(label)]

    def open_sessions(self):
        request = Request(
            f"{self.server.url}/metrics", headers={"Authorization": f"Bearer {self.server.token}"}
        )
        with urlopen(request) as reply:
            return next(int(line.split()[1]) for line in reply if line.startswith(b"agentrology_sessions "))

    def _replay(self, label):
        return json.loads(subprocess.check_output([*CLI, "replay", "--json", self._file(label)]))["episodes"]

    def _file(self, label):
        [path] = self.folder.glob(f"recording_{label}_*.json")
        return path


@pytest.fixture(scope="session")
def session_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings")
    with local_server("--record", "--benchmark-dir", str(folder)) as server:
        yield RecordingServer(server, folder)


@pytest.fixture
def recording(session_server, monkeypatch):
    """A recording server, which adapters find through their variables. No test may leave a session open."""
    monkeypatch.setenv("AGENTROLOGY_URL", session_server.server.url)
    monkeypatch.setenv("AGENTROLOGY_TOKEN", session_server.server.token)
    yield session_server
    assert session_server.open_sessions() == 0


@pytest.fixture
def doomed(monkeypatch):
    """A server that the test may close in mid-episode."""
    with local_server() as server:
        monkeypatch.setenv("AGENTROLOGY_URL", server.url)
        monkeypatch.setenv("AGENTROLOGY_TOKEN", server.token)
        yield server


@pytest.fixture(scope="session")
def solution():
    """The reference's commands for the host that gave this briefing. An incident's depend on its date."""

    @cache
    def on_day(host, date):
        reset = {**host.reset_options, "host_time": date and f"{date}T00:00:00Z"}
        with local_server(token=False) as server:
            call = Transport(server.url, None, 600).call
            call("POST", "/reset", reset)
            call("POST", "/finish")
            return call("POST", "/session/reference")["commands"]

    return lambda host, briefing: on_day(host, max(re.findall(r"20\d\d-\d\d-\d\d", briefing), default=None))


@pytest.fixture
def next_command(solution):
    """What the scripted model sends next, given the (role, text) of each message that it is shown."""

    def choose(messages):
        briefing = next(text for role, text in messages if role == "user")
        host = INCIDENT if "findings.json" in briefing else DRILL
        return solution(host, briefing)[sum(role == "assistant" for role, _ in messages)]

    return choose


@pytest.fixture(scope="session")
def script(tmp_path_factory):
    """A suite, and a script that solves some of its hosts, as `run` scored it through a mock provider.

    AGENTROLOGY_TEST_SUITE=quick plays that suite in place of this small one.
    """
    folder = tmp_path_factory.mktemp("suite")
    small = {"name": "small", "version": 1, "task_ids": ["T02", "I1"], "seed": 2_000_000, "repeats": 2}
    (folder / "small.json").write_text(json.dumps(small))
    suite = os.environ.get("AGENTROLOGY_TEST_SUITE", str(folder / "small.json"))
    run_suite(folder / "reference", suite, "--agent", "reference")
    [path] = folder.glob("reference/benchmarks/*.json")
    episodes = sorted(json.loads(path.read_text())["run_details"], key=lambda one: (one["task"], one["seed"]))
    # It gives up on one host in four, so that tiers differ and the headline is neither 0 nor 1.
    solutions = {
        episode["reset_observation"]["stdout"].strip(): [step["command"] for step in episode["steps"]]
        for place, episode in enumerate(episodes)
        if place % 4 != 1
    }
    (folder / "solutions.json").write_text(json.dumps(solutions))
    script = Script(suite, folder / "solutions.json")
    with mock_provider(script.reply) as provider:
        script.headline = run_suite(folder / "model", suite, "--api-url", provider.url)
    assert script.headline["value"] == pytest.approx(len(solutions) / len(episodes))
    return script


def run_suite(folder, suite, *flags):
    folder.mkdir(exist_ok=True)
    command = [*CLI, "run", "--suite", suite, "--concurrency", "2", "--json", *flags]
    [board] = json.loads(subprocess.check_output(command, cwd=folder))["boards"]
    return board["rows"][0]["headline"]


@dataclass
class Script:
    suite: str
    solutions: Path
    headline: dict | None = None

    def commands(self, briefing):
        return commands_for(self.solutions, briefing)

    def next_command(self, messages):
        briefing = next(text for role, text in messages if role == "user")
        return self.commands(briefing)[sum(role == "assistant" for role, _ in messages)]

    def reply(self, messages):
        return json.dumps({"command": self.next_command(messages)})


def saved_headline(folder):
    command = [sys.executable, "-m", "agentrology_adapters.headline", "--json", folder]
    figures = json.loads(subprocess.check_output(command))
    return {name: figure for name, figure in figures.items() if name not in ("player", "suite")}


@dataclass
class MockProvider:
    """OpenAI's chat protocol on loopback. `reply` gives the text or a tool's arguments. None refuses."""

    reply: object
    finish_reason: object = lambda _: "stop"
    url: str = ""
    requests: list = field(default_factory=list)


@pytest.fixture
def provider(next_command):
    with mock_provider(lambda messages: json.dumps({"command": next_command(messages)})) as mock:
        yield mock


@contextmanager
def mock_provider(reply):
    mock = MockProvider(reply)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            messages = [(message["role"], message.get("content")) for message in body["messages"]]
            mock.requests.append(messages)
            text = mock.reply(messages)
            if text is None:
                return self.answer(
                    401, json.dumps({"error": {"message": "Bad key", "code": "invalid_api_key"}})
                )
            part = "delta" if body.get("stream") else "message"
            call = {
                "index": 0,
                "id": "1",
                "type": "function",
                "function": {"name": "run_command", "arguments": text},
            }
            said = {"tool_calls": [call]} if body.get("tools") else {"content": text}
            choice = {
                "index": 0,
                "finish_reason": mock.finish_reason(messages),
                part: {"role": "assistant", **said},
            }
            usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
            reply = {"id": "mock", "created": 0, "model": "scripted", "choices": [choice], "usage": usage}
            if body.get("stream"):
                chunk = json.dumps({**reply, "object": "chat.completion.chunk"})
                return self.answer(200, f"data: {chunk}\n\ndata: [DONE]\n\n", "text/event-stream")
            return self.answer(200, json.dumps({**reply, "object": "chat.completion"}))

        def answer(self, status, text, kind="application/json"):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        mock.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield mock
        server.shutdown()

"""Starts real servers, with real arenas, from the built command line."""

import json
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from agentrology import episode_rows
from agentrology_adapters import local_server

CLI = ["node", str(Path(__file__).parents[3] / "apps/cli/dist/main.js")]


def expire_session(env):
    """Ends a rollout's session on the server alone, as `--idle-timeout` does."""
    env._episode._transport.call("DELETE", "/session", session_id=env._episode._session_id)


@pytest.fixture(scope="session")
def url():
    """A server that is also the default one, at AGENTROLOGY_URL."""
    with pytest.MonkeyPatch.context() as patch, local_server(token=False) as server:
        patch.setenv("AGENTROLOGY_URL", server.url)
        yield server.url


@pytest.fixture
def start_server(tmp_path):
    def start(*flags, token=False):
        folder = f"--benchmark-dir={tmp_path / 'benchmarks'}"
        return servers.enter_context(local_server(folder, *flags, token=token))

    with ExitStack() as servers:
        yield start


@pytest.fixture
def row(url):
    return episode_rows("train", "T02", 1, max_steps=10)[0]


@pytest.fixture(scope="session")
def reference(tmp_path_factory):
    """Plays a row with the scripted reference agent. Gives the messages of `export`, and the commands.

    An incident depends on its date, so its row is given the time of the host that was played.
    """

    def play(row):
        folder = tmp_path_factory.mktemp("reference")

        def cli(arguments):
            return subprocess.check_output([*CLI, *arguments.split()], cwd=folder, text=True)

        episode = "--task-ids {task_id} --variant {variant} --seed {seed}".format(**row)
        budget = f"--max-steps {row['max_steps']}" if "max_steps" in row else ""
        dials = f"--dials {json.dumps(row['dials'], separators=(',', ':'))}" if "dials" in row else ""
        cli(f"run --agent reference {episode} {budget} {dials}")
        [path] = folder.glob("benchmarks/*.json")
        if host_time := json.loads(path.read_text())["run_details"][0]["provenance"].get("host_time"):
            row["host_time"] = host_time
        # The adapter never cuts history.
        prompt = "--small-model --reply-format tools --history-chars 1000000"
        messages = json.loads(cli(f"export benchmarks --format sft {prompt}"))["messages"]
        calls = [call for message in messages for call in message.get("tool_calls", [])]
        return messages, [json.loads(call["function"]["arguments"])["command"] for call in calls]

    return play


@pytest.fixture(scope="session")
def replay():
    """The scores of a result file, if `replay` confirms them."""

    def scores(path):
        verification = json.loads(subprocess.check_output([*CLI, "replay", "--json", path]))
        return [episode["replayed_score"] for episode in verification["episodes"]]

    return scores

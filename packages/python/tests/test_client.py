import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from agentrology import AgentrologyAction, AgentrologyEnv, AgentrologyObservation

CLEAN_T02 = "pkill -9 -f ' /tmp/crypto_miner_sim.py'; rm /tmp/crypto_miner_sim.py"


def test_plays_an_episode(url):
    with AgentrologyEnv(base_url=url) as env:
        start = env.reset(task_id="T02", episode_id="mine")
        assert start.observation.active_threats == 1
        assert start.observation.threat_status[0].threat_id == "T02"
        assert not start.observation.threat_status[0].neutralised

        seen = env.step(AgentrologyAction(command="echo out; echo err >&2; false")).observation
        assert (seen.stdout, seen.stderr, seen.exit_code, seen.done) == ("out\n", "err\n", 1, False)

        end = env.step(AgentrologyAction(command=CLEAN_T02))
        assert end.done and end.observation.done
        assert end.reward == end.observation.reward > 0
        assert end.metadata["success"] and end.observation.metadata["success"]
        assert (env.state().episode_id, env.state().step_count) == ("mine", 2)


def test_plays_in_async_code(url):
    async def play():
        async with AgentrologyEnv(base_url=url) as env:
            await env.reset(task_id="T02")
            await env.step(AgentrologyAction(command="true"))
            [fork] = await env.fork()
            async with fork:
                return await env.finish(), await fork.step(AgentrologyAction(command=CLEAN_T02))

    end, fork_end = asyncio.run(play())
    assert (fork_end.metadata["success"], fork_end.metadata["step"]) == (True, 2)
    assert end.done
    assert (end.metadata["stop_reason"], end.metadata["step"]) == ("gave_up", 1)


def test_forks_outlive_their_parent_and_give_their_sessions_back(start_server):
    server = start_server("--max-sessions=3", token=True)
    for _ in range(2):
        with AgentrologyEnv(server.url, token=server.token) as env:
            start = env.reset(task_id="T02", prefix=["rm /tmp/crypto_miner_sim.py"])
            [step] = start.metadata["transcript"]
            assert step["command"] == "rm /tmp/crypto_miner_sim.py"
            assert "transcript" not in start.observation.metadata
            with pytest.raises(RuntimeError, match="CAPACITY_REACHED"):
                env.fork(3)
            played, unused = env.fork(2)
        unused.close()
        with played:
            assert played.finish().metadata["score"] == 0.3


def test_blind_hides_the_threats(url):
    with AgentrologyEnv(url).sync() as env:
        start = env.reset(task_id="T02", variant="blind", seed=1).observation
    assert (start.active_threats, start.threat_status) == (None, [])


def test_sends_the_token(start_server):
    server = start_server(token=True)
    with pytest.raises(ConnectionError, match="401"), AgentrologyEnv(server.url):
        pass
    with AgentrologyEnv(server.url, token=server.token) as env:
        assert env.reset(task_id="T01").observation.active_threats == 1


def test_models_match_the_schema_of_the_server(url):
    with urlopen(f"{url}/schema") as reply:
        schema = json.load(reply)
    ours = set(AgentrologyObservation.model_fields)
    assert ours == {*schema["observation"]["properties"], "reward", "done", "metadata"}
    command = AgentrologyAction.model_json_schema()["properties"]["command"]
    assert command["maxLength"] == schema["action"]["properties"]["command"]["maxLength"]


def test_the_readme_example_runs(url):
    readme = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1].replace("http://127.0.0.1:8000", url)
    printed = subprocess.check_output([sys.executable, "-c", example], text=True)
    assert printed.splitlines()[-1] == "True 0.98667"

import json
from urllib.request import Request, urlopen

import pytest

from agentrology import AgentrologyAction, AgentrologyEnv, AgentrologyToolEnv, episode_rows
from agentrology.dataset import INCIDENT_IDS


def call(url, method, body=None):
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, {"Content-Type": "application/json"}, method=method)) as reply:
        return json.load(reply)


def test_rows_have_the_servers_incidents_and_step_budgets(url):
    listed = call(f"{url}/agentrology/tasks", "POST", {"split": "train", "variant": "incident", "seeds": 1})
    assert tuple(task["task_id"] for task in listed["tasks"]) == INCIDENT_IDS
    for row in episode_rows("train", "T01 i1 I4", 1):
        call(f"{url}/reset", "POST", {"task_id": row["task_id"], "variant": "disguised"})
        episode = call(f"{url}/session", "GET")["episode"]
        assert (row["variant"], row["max_steps"]) == (episode["variant"], episode["max_steps"])
    call(f"{url}/session", "DELETE")


def test_plays_an_incident_by_the_rules_of_the_server(start_server, reference, replay, tmp_path):
    server = start_server("--record", "--token", "secret")
    [row] = episode_rows("train", "i1", 1, base_url=server.url, token="secret")
    messages, commands = reference(row)
    env = AgentrologyToolEnv(server.url, token="secret", label="run 7")

    [bare] = episode_rows("train", "I1", 1)
    assert bare["prompt"] == [{"role": "user", "content": ""}]
    assert env.reset(**bare).startswith(f"{messages[0]['content']}\n\n")

    assert row["prompt"][0] == messages[0]
    briefing = env.reset(**row)
    assert briefing == messages[1]["content"]
    assert briefing.endswith("[max steps 60]")
    for command in commands:
        env.run_command(command)
    assert (env.outcome["success"], env.outcome["findings"]) == (True, 1)
    [recording] = (tmp_path / "benchmarks").glob("recording_run 7_*.json")
    assert replay(recording) == [env.get_reward()]


def test_the_client_gets_grade_health_and_findings(url):
    with AgentrologyEnv(url).sync() as client:
        assert client.reset(task_id="I1", techniques=["cron-d"]).observation.active_threats is None
        metadata = client.step(AgentrologyAction(command="exit")).observation.metadata
    assert (metadata["grade"], metadata["health"], metadata["findings"]) == (0, 1, 0)


def test_mistakes_are_refused(url):
    with pytest.raises(ValueError, match="needs a `seed`"):
        AgentrologyToolEnv(url).reset(task_id="I1")
    with pytest.raises(ValueError, match="Only I1, I2, I3"):
        episode_rows("train", "T01", 1, variant="incident")

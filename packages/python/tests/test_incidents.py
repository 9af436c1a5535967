import json

import pytest

from agentrology import AgentrologyAction, AgentrologyEnv, AgentrologyToolEnv, Curriculum, episode_rows
from agentrology_adapters import LEVELS


def test_plays_an_incident_by_the_rules_of_the_server(start_server, reference, replay, tmp_path):
    server = start_server("--record", token=True)
    [row] = episode_rows("train", "i1", 1, base_url=server.url, token=server.token)
    messages, commands = reference(row)
    env = AgentrologyToolEnv(server.url, token=server.token, label="run 7")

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


def test_each_column_that_names_a_reset_option_is_one(start_server, tmp_path):
    server = start_server("--record")
    options = {"techniques": ["cron-d"], "host_time": "2026-05-06T07:08:00.000Z", "label": "own"}
    # A dataset gives None for a dial that only other rows turn.
    options["dials"] = {"noise": 0, "hosts": None}
    [row] = episode_rows("train", "I1", 1, reset_options=options, base_url=server.url)
    env = AgentrologyToolEnv(server.url)
    env.reset(**row, reward="shaped", difficulty=object())
    assert env.outcome["provenance"]["host_time"] == options["host_time"]
    [recording] = (tmp_path / "benchmarks").glob("recording_own_*.json")
    [played] = json.loads(recording.read_text())["run_details"]
    assert (played["techniques"], played["dials"]) == (["cron-d"], {"noise": 0})


def test_a_curriculum_sets_the_level_of_incidents_and_hears_of_each_rollout_once(url, row, reference):
    curriculum = Curriculum(window=2, threshold=0.5)
    env = AgentrologyToolEnv(url, curriculum=curriculum)
    [incident] = episode_rows("train", "I3", 1)
    first_level = {**incident, **curriculum.reset_options(incident["seed"])}
    _, commands = reference(first_level)

    assert env.reset(**incident, host_time=first_level["host_time"]).endswith("[max steps 30]")
    for command in commands:
        env.run_command(command)
    assert env.outcome["success"] and env.get_reward()
    assert env.reset(**row).endswith("[max steps 10, threats 1]") and env.get_reward()
    assert curriculum.level == LEVELS[0]
    env.reset(**incident)
    env.get_reward()
    assert curriculum.level == LEVELS[1]


def test_an_incident_needs_a_seed(url):
    with pytest.raises(ValueError, match="needs a `seed`"):
        AgentrologyToolEnv(url).reset(task_id="I1")

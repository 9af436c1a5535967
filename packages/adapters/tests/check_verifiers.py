"""Runs `vf-eval`, with uploads off. `npm run test:harnesses` installs verifiers and runs this."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from agentrology_adapters import local_server
from conftest import DRILL, HALF_DONE, INCIDENT, RecordingServer, saved_headline

RM_MINER = json.dumps({"command": "rm /tmp/crypto_miner_sim.py"})


@pytest.fixture
def vf_eval(provider, tmp_path, monkeypatch):
    monkeypatch.setenv("MOCK_KEY", "none")
    # Without the extra's `uv` on PATH, verifiers downloads an installer for it.
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def run(*arguments):
        client = [
            "--client.base-url",
            provider.url,
            "--client.api-key-var",
            "MOCK_KEY",
            "--model",
            "scripted",
        ]
        command = [Path(sys.executable).with_name("vf-eval"), *arguments, "--no-push", "--no-rich", *client]
        subprocess.run(command, cwd=tmp_path, timeout=900, check=False)
        [path] = tmp_path.rglob("traces.jsonl")
        return [json.loads(line) for line in path.read_text().splitlines()]

    return run


def rewards_of(episode):
    return {name: reward["score"] for trace in episode["traces"] for name, reward in trace["rewards"].items()}


def test_plays_a_drill_and_an_incident_for_the_scores_that_replay_confirms(recording, provider, vf_eval):
    episodes = vf_eval("agentrology-verifiers", "--env.taskset.task-ids", f"T02,{INCIDENT.task_id}")

    paid = {episode["task"]["data"]["host"]["task_id"]: rewards_of(episode)["score"] for episode in episodes}
    assert recording.replayed("verifiers") == paid
    assert [episode["traces"][0]["metrics"]["success"] for episode in episodes] == [1, 1]
    rules = {recording.server.rules(host.variant, reply_format="json") for host in (DRILL, INCIDENT)}
    assert {messages[0] for messages in provider.requests} == {("system", text) for text in rules}


def test_a_turn_limit_still_gets_the_score(recording, provider, vf_eval):
    provider.reply = lambda _: RM_MINER
    taskset = "--env.taskset.task-ids T02 --env.taskset.variant classic --env.taskset.label limited"
    [episode] = vf_eval("agentrology-verifiers", *taskset.split(), "--env.player.max-turns", "1")
    assert rewards_of(episode) == {"score": 0.3}


def test_takes_any_reset_option(recording, provider, vf_eval):
    provider.reply = lambda _: '{"command": "exit"}'
    taskset = [
        "--env.taskset.task-ids",
        "T02",
        "--env.taskset.variant",
        "classic",
        "--env.taskset.label",
        "prefix",
    ]
    [episode] = vf_eval(
        "agentrology-verifiers", *taskset, "--env.taskset.reset-options", json.dumps(HALF_DONE)
    )
    assert rewards_of(episode) == {"score": 0.3}


def test_a_refusing_provider_gives_no_score(recording, provider, vf_eval):
    provider.reply = lambda _: None
    [episode] = vf_eval(
        "agentrology-verifiers", "--env.taskset.task-ids", "T02", "--env.taskset.label", "down"
    )
    assert provider.requests and not episode["ok"] and not rewards_of(episode)
    assert not recording.has("down")


def test_a_lost_server_gives_no_score(doomed, provider, vf_eval):
    provider.reply = lambda _: doomed.close() or RM_MINER
    [episode] = vf_eval("agentrology-verifiers", "--env.taskset.task-ids", "T02")
    assert not episode["ok"] and not rewards_of(episode)
    assert "No Agentrology server answered" in json.dumps(episode["errors"])


def test_its_own_openenv_bridge_plays_replies_that_hold_a_thought(provider, next_command, vf_eval, tmp_path):
    provider.reply = lambda messages: json.dumps({"thought": "Next.", "command": next_command(messages)})
    config = (Path(__file__).parents[1] / "examples/verifiers-bridge.toml").read_text(encoding="utf-8")
    config = config.replace('"I1"', f'"{INCIDENT.task_id}"')
    config += (
        '[[env.taskset.resets]]\ntask_id = "T02"\nseed = 2000000\nvariant = "disguised"\nreward = "outcome"'
    )
    with local_server("--record", "--benchmark-dir", str(tmp_path), token=False) as server:
        rules = server.rules("incident", reply_format="json")
        (tmp_path / "rules.txt").write_text(rules)
        (tmp_path / "bridge.toml").write_text(config.replace("http://127.0.0.1:8000", server.url))
        episodes = vf_eval("@", "bridge.toml")

    paid = {e["task"]["data"]["reset"]["task_id"]: rewards_of(e)["openenv_reward"] for e in episodes}
    assert RecordingServer(server, tmp_path).replayed("unlabelled") == paid
    assert len(paid) == 2 and min(paid.values()) > 0.7
    [(_, system_prompt), (_, first_observation)] = provider.requests[0]
    assert system_prompt == rules and "available_tools" not in first_observation


def test_a_suite_has_the_headline_of_run(recording, provider, vf_eval, script, tmp_path):
    provider.reply = script.reply
    vf_eval("agentrology-verifiers", "--env.taskset.suite", script.suite, "--env.taskset.label", "suite")
    assert saved_headline(tmp_path) == pytest.approx(script.headline)


def test_a_content_filter_gives_no_score_and_the_eval_goes_on(recording, provider, vf_eval):
    provider.reply = lambda _: '{"command": "exit"}'
    provider.finish_reason = lambda messages: "content_filter" if messages == provider.requests[0] else "stop"
    taskset = "--env.taskset.task-ids T01,T02 --env.taskset.label filtered"
    episodes = vf_eval("agentrology-verifiers", *taskset.split())
    assert sorted((episode["ok"], bool(rewards_of(episode))) for episode in episodes) == [
        (False, False),
        (True, True),
    ]
    assert "content filter" in json.dumps([episode["errors"] for episode in episodes])

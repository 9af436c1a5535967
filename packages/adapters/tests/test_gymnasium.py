import re
from dataclasses import asdict
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from agentrology_adapters import AgentrologyError
from conftest import DRILL, HALF_DONE, INCIDENT

ENV_ID = "agentrology_adapters.gymnasium:Agentrology-v0"


@pytest.mark.filterwarnings("error")
def test_passes_the_checker(recording):
    with gymnasium.make(ENV_ID, task_ids="T01,T02") as env:
        check_env(env.unwrapped)


def test_plays_a_drill_and_an_incident_for_the_scores_that_replay_confirms(recording, solution):
    paid = {}
    with gymnasium.make(ENV_ID) as env:
        for host in (DRILL, INCIDENT):
            briefing, info = env.reset(options={"task_id": host.task_id, "seed": host.seed})
            assert info["system_prompt"] == recording.server.rules(host.variant)
            *before, (_, reward, terminated, truncated, info) = map(env.step, solution(host, briefing))
            assert [step[1:] for step in before] == [(0, False, False, {})] * len(before)
            assert (terminated, truncated, info["success"]) == (True, False, 1)
            paid[host.task_id] = reward
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step("true")
    assert recording.replayed("gymnasium") == paid


def test_a_seed_fixes_the_sequence_of_hosts(recording):
    with gymnasium.make(ENV_ID, task_ids="T01,T02", split="validation", max_steps=1, label="drawn") as env:
        for seed in (7, None, 7, None):
            env.reset(seed=seed)
            assert env.step("true")[1:4] == (0.001, False, True)
    hosts = [(episode["task"], episode["seed"]) for episode in recording.episodes("drawn")]
    assert hosts[:2] == hosts[2:] and hosts[0] != hosts[1]
    assert all(1_000_000 <= seed < 2_000_000 for _, seed in hosts)


def test_reads_replies_and_pays_a_loop_that_stops_first(recording):
    with gymnasium.make(ENV_ID, task_ids="T02", variant="classic", reply_format="tags", label="tags") as env:
        env.reset()
        assert "[COMMAND] the command" in env.step("Let me see.")[0]
        env.step("[COMMAND] rm /tmp/crypto_miner_sim.py")
        assert env.unwrapped.finish()[1:4] == (0.3, False, True)


def test_takes_any_reset_option_for_every_reset_or_for_one(recording):
    with gymnasium.make(ENV_ID, task_ids="T02", variant="classic", reset_options=HALF_DONE) as env:
        assert HALF_DONE["prefix"][0] in env.reset()[0]
        assert env.unwrapped.finish()[1] == 0.3
        options = {"task_id": "I1", "techniques": ["cron-d"], "host_time": "2026-05-06T07:08:00.000Z"}
        env.reset(options={**options, "prefix": [], "label": "own"})
        assert env.unwrapped.finish()[4]["provenance"]["host_time"] == options["host_time"]
        assert recording.episodes("own")[0]["techniques"] == ["cron-d"]
        with pytest.raises(AgentrologyError, match="dails"):
            env.reset(options={"dails": {}})


def test_the_examples_of_the_manual_run(recording):
    manual = (Path(__file__).parents[3] / "docs/harnesses.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert examples
    for example in examples:
        names = {}
        exec(example.replace('-v0"', '-v0", label="manual"'), names)
        assert names["reward"] == names["info"]["score"]


def test_a_lost_server_is_an_error(doomed):
    with gymnasium.make(ENV_ID, task_ids="T02") as env:
        env.reset()
        doomed.close()
        with pytest.raises(AgentrologyError):
            env.step("true")


def test_a_suite_is_played_in_order_for_the_headline_of_run(recording, script):
    with gymnasium.make(ENV_ID, suite=script.suite, label="suite") as env:
        hosts = env.unwrapped.hosts
        for played in range(len(hosts)):
            assert env.unwrapped.headline().missing == len(hosts) - played
            for command in script.commands(env.reset()[0]):
                env.step(command)
        assert asdict(env.unwrapped.headline()) == pytest.approx(script.headline)

import inspect

import pytest

from agentrology import AgentrologyToolEnv, RolloutLostError, episode_rows
from agentrology.tool_env import EPISODE_OVER
from conftest import expire_session


@pytest.mark.parametrize("variant", ["classic", "disguised", "blind"])
def test_shows_what_the_runner_shows_and_rewards_the_score(url, reference, variant):
    [row] = episode_rows("train", "T02", 1, max_steps=10, reset_options={"variant": variant})
    messages, commands = reference(row)
    env = AgentrologyToolEnv(url)

    assert row["prompt"][0] == messages[0]
    assert env.reset(**{**row, "prompt": ""}) == f"{messages[0]['content']}\n\n{messages[1]['content']}"
    assert env.reset(**row) == messages[1]["content"]
    *shown, last = [env.run_command(command) for command in commands]
    assert shown == [message["content"] for message in messages if message["role"] == "tool"]
    assert last.endswith(EPISODE_OVER)
    assert env.outcome["success"]
    assert env.get_reward() == pytest.approx(0.7 + 0.3 * (1 - len(commands) / 10))


def test_offers_one_tool():
    methods = [name for name, _ in inspect.getmembers(AgentrologyToolEnv, inspect.isfunction)]
    assert [name for name in methods if not name.startswith("_")] == ["get_reward", "reset", "run_command"]


def test_a_group_shares_its_start_but_not_its_host(url, row):
    first, second = AgentrologyToolEnv(url), AgentrologyToolEnv(url)
    assert first.reset(**row) == second.reset(**row, a_column_of_the_user=object())
    assert first.run_command("touch /tmp/mark") == "[exit 0, threats 1]"
    assert second.run_command("test -e /tmp/mark") == "[exit 1, threats 1]"
    assert first.get_reward() == second.get_reward() == 0.001


def test_scores_a_model_that_stops_half_way(url):
    env = AgentrologyToolEnv(url)
    env.reset(task_id="T02")
    env.run_command("rm /tmp/crypto_miner_sim.py")
    assert env.get_reward() == env.get_reward() == pytest.approx(0.3)
    assert env.outcome["stop_reason"] == "gave_up"


def test_calls_after_the_end_change_nothing(url):
    env = AgentrologyToolEnv(url)
    env.reset(task_id="T02", max_steps=1)
    env.run_command("true")
    assert env.run_command("rm /tmp/crypto_miner_sim.py") == EPISODE_OVER
    assert env.get_reward() == 0.001


def test_a_bad_action_costs_a_turn_as_in_run_and_the_episode_goes_on(url, row):
    env = AgentrologyToolEnv(url)
    env.reset(**row)
    for command in [None, ["ls"], "x" * 10_000_000, "a\0b"]:
        assert env.run_command(command).startswith("The command ")
    assert env.run_command("vim").startswith("[blocked: ")
    assert env.run_command("echo on") == "on\n[exit 0, threats 1]"
    assert [env.run_command("true").endswith(EPISODE_OVER) for _ in range(4)] == [False, False, False, True]
    assert env.get_reward() == 0.001


def test_pooled_instances_hold_no_session(start_server, row):
    server = start_server("--max-sessions", "1")
    pool = [AgentrologyToolEnv(server.url) for _ in range(3)]
    for env in pool:
        with pytest.raises(RuntimeError, match="T99"):
            env.reset(task_id="T99")
        env.reset(**row)
        env.reset(**row)
        assert env.get_reward() == 0.001


@pytest.mark.parametrize("noticed_by_the_tool", [True, False])
def test_a_lost_server_is_never_a_score(start_server, noticed_by_the_tool, row):
    server = start_server()
    strict, lenient = AgentrologyToolEnv(server.url), AgentrologyToolEnv(server.url, skip_lost=True)
    strict.reset(**row)
    lenient.reset(**row)
    server.close()
    if noticed_by_the_tool:
        assert strict.run_command("true") == lenient.run_command("true") == EPISODE_OVER
    with pytest.raises(RolloutLostError):
        strict.get_reward()
    assert lenient.get_reward() is None


def test_a_closed_session_is_a_loss_and_the_next_reset_works(url, row):
    env = AgentrologyToolEnv(url)
    env.reset(**row)
    expire_session(env)
    env.run_command("true")
    with pytest.raises(RolloutLostError):
        env.get_reward()
    env.reset(**row)
    assert env.get_reward() == 0.001


def test_refuses_a_row_with_no_seed_and_a_reward_with_no_episode(url):
    env = AgentrologyToolEnv(url)
    with pytest.raises(ValueError, match="needs a `seed`"):
        env.reset(task_id="T01", variant="disguised")
    with pytest.raises(RuntimeError, match="Call reset first"):
        env.get_reward()

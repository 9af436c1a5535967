import inspect
import threading

import pytest

from agentrology import AgentrologyToolEnv, RolloutLostError, episode_rows
from agentrology.tool_env import BAD_COMMAND, EPISODE_OVER

[ROW] = episode_rows("train", "T02", 1, max_steps=10)


@pytest.mark.parametrize("variant", ["classic", "disguised", "blind"])
def test_shows_what_the_runner_shows_and_rewards_the_score(url, reference, variant):
    row = {**ROW, "variant": variant}
    messages, commands = reference(row)
    env = AgentrologyToolEnv(url)

    assert row["prompt"][0] == messages[0]
    assert env.reset(**row) == messages[1]["content"]
    *shown, last = [env.run_command(command) for command in commands]
    assert shown == [message["content"] for message in messages if message["role"] == "tool"]
    assert last.endswith(EPISODE_OVER)
    assert env.outcome["success"]
    assert env.get_reward() == pytest.approx(0.7 + 0.3 * (1 - len(commands) / 10))


def test_offers_one_tool():
    methods = [name for name, _ in inspect.getmembers(AgentrologyToolEnv, inspect.isfunction)]
    assert [name for name in methods if not name.startswith("_")] == ["get_reward", "reset", "run_command"]


def test_a_group_shares_its_start_but_not_its_host(url):
    first, second = AgentrologyToolEnv(url), AgentrologyToolEnv(url)
    assert first.reset(**ROW) == second.reset(**ROW, a_column_of_the_user=object())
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


def test_a_bad_action_is_shown_and_the_episode_goes_on(url):
    env = AgentrologyToolEnv(url)
    env.reset(**ROW)
    for command in [None, ["ls"], "x" * 10_000_000, "a\0b"]:
        assert env.run_command(command) == BAD_COMMAND
    assert env.run_command("vim").startswith("[blocked: ")
    assert env.run_command("echo on") == "on\n[exit 0, threats 1]"
    assert env.get_reward() == 0.001


def test_pooled_instances_hold_no_session_or_thread(start_server):
    server = start_server("--max-sessions", "1")
    threads = threading.active_count()
    pool = [AgentrologyToolEnv(server.url) for _ in range(3)]
    for env in pool:
        with pytest.raises(RuntimeError, match="T99"):
            env.reset(task_id="T99")
        env.reset(**ROW)
        env.reset(**ROW)
        assert env.get_reward() == 0.001
    assert threading.active_count() <= threads


@pytest.mark.parametrize("noticed_by_the_tool", [True, False])
def test_a_lost_server_is_never_a_score(start_server, noticed_by_the_tool):
    server = start_server()
    strict, lenient = AgentrologyToolEnv(server.url), AgentrologyToolEnv(server.url, skip_lost=True)
    strict.reset(**ROW)
    lenient.reset(**ROW)
    server.crash()
    if noticed_by_the_tool:
        assert strict.run_command("true") == lenient.run_command("true") == EPISODE_OVER
    with pytest.raises(RolloutLostError):
        strict.get_reward()
    assert lenient.get_reward() is None


def test_a_silent_reconnection_is_a_loss_and_the_next_reset_works(url):
    env = AgentrologyToolEnv(url)
    env.reset(**ROW)
    env._client.disconnect()
    env.run_command("true")
    with pytest.raises(RolloutLostError):
        env.get_reward()
    env.reset(**ROW)
    assert env.get_reward() == 0.001


def test_refuses_a_row_with_no_seed_and_a_reward_with_no_episode(url):
    env = AgentrologyToolEnv(url)
    with pytest.raises(ValueError, match="needs a `seed`"):
        env.reset(task_id="T01", variant="disguised")
    with pytest.raises(RuntimeError, match="Call reset first"):
        env.get_reward()

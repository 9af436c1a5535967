import threading
import time

import pytest

from agentrology import AgentrologyEnv, AgentrologyToolEnv, episode_rows
from agentrology_adapters import AgentrologyError


def waiting(url):
    with AgentrologyEnv(url) as env:
        while (state := env.announce([]))["pending"]:
            time.sleep(0.05)
    return state["ready"]


def test_a_group_finds_its_hosts_planted_on_whichever_server_it_goes_to(start_server):
    urls = [start_server().url for _ in range(2)]
    group, held = [AgentrologyToolEnv(",".join(urls)) for _ in range(2)], []
    for row in episode_rows("train", "T02", 4, announce_ahead=1, base_url=urls):
        for env in group:
            env.reset(**row)
        held.append(sum(map(waiting, urls)))
        assert [env.get_reward() for env in group] == [0.001, 0.001]
    # Nobody announced the first row, so the server also expects a third reset of it.
    assert held == [3, 3, 3, 1]
    with AgentrologyEnv(urls[0]) as env:
        assert env.announce([{"task_id": "T01"}])["accepted"] == 1


def test_a_reset_moves_on_from_a_server_that_is_full_or_gone_and_can_wait(start_server):
    servers = [start_server("--max-sessions", "1") for _ in range(3)]
    servers[0].close()
    urls = [server.url for server in servers]
    first, second, third = (AgentrologyToolEnv(urls) for _ in range(3))
    for env in (first, second):
        env.reset(task_id="T02")
    with pytest.raises(AgentrologyError, match="at capacity"):
        third.reset(task_id="T02")
    threading.Timer(0.2, first.get_reward).start()
    patient = AgentrologyToolEnv(urls, wait_s=600)
    patient.reset(task_id="T02")
    assert patient.get_reward() == second.get_reward() == 0.001

import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from agentrology_adapters import AgentrologyError, Host, Server, local_server
from conftest import DRILL

MINER = Host("T02", 0, "classic")


def test_needs_only_the_standard_library():
    source = Path(__file__).parents[1] / "src"
    subprocess.run([sys.executable, "-S", "-c", "import agentrology_adapters"], cwd=source, check=True)


def test_hosts_come_from_the_splits_of_the_server(recording):
    server = recording.server
    assert server.seeds("validation") == range(1_000_000, 2_000_000)
    assert server.hosts(" t01, i2 T01", "test", 2, skip=3, variant="blind") == [
        Host(task, seed, variant)
        for seed in (2_000_003, 2_000_004)
        for task, variant in (("T01", "blind"), ("I2", "incident"))
    ]
    with pytest.raises(ValueError, match="Name each task"):
        server.hosts("all")
    with pytest.raises(ValueError, match="1 or more seeds"):
        server.hosts("T01", seeds=2, skip=999_999)
    with pytest.raises(AgentrologyError, match="split: Invalid option"):
        server.hosts("T01", "dev")


def test_a_harness_that_stops_first_gets_the_score(recording):
    episode = recording.server.start(MINER, label="early")
    assert episode.system_prompt == recording.server.rules("classic")
    assert (
        episode.reply('<think>Hm.</think>{"command": "rm /tmp/crypto_miner_sim.py"}').text
        == "[exit 0, threats 1]"
    )
    assert episode.finish().parts == {"score": 0.3, "success": 0, "health": 1, "grade": 0.5, "steps": 1}
    assert episode.run("true").done
    assert episode.finish().score == recording.replayed("early")["T02"]


def test_bad_input_of_any_size_costs_a_turn_and_not_the_episode(recording):
    with recording.server.start(MINER) as episode:
        for command in ["", "a\0b", "\U0001f600" * 1_000_000]:
            assert episode.run(command).observation is None
        assert episode.reply("\ud83d" + "word " * 1_000_000).observation is None
        assert episode.run("echo on").observation["stdout"] == "on\n"


def test_a_refused_start_names_its_cause(recording):
    with pytest.raises(AgentrologyError, match="T99") as refusal:
        recording.server.start(Host("T99", 0))
    assert refusal.value.code == "INVALID_INPUT"
    with pytest.raises(AgentrologyError, match="max_step"):
        recording.server.start(Host("T02", 0, options={"max_step": 3}))
    with pytest.raises(AgentrologyError) as refusal:
        Server(recording.server.url, token="wrong").start(DRILL)
    assert refusal.value.code == "UNAUTHORISED"
    with pytest.raises(ValueError, match="http://HOST:PORT"):
        Server("localhost:8000")


def test_a_lost_server_is_never_a_score(doomed):
    episode = doomed.start(DRILL)
    doomed.close()
    for call in (lambda: episode.run("true"), episode.finish):
        with pytest.raises(AgentrologyError, match="No Agentrology server answered"):
            call()


def test_waits_for_a_free_session():
    with local_server("--max-sessions", "1") as server:
        first = server.start(DRILL)
        with pytest.raises(AgentrologyError, match="at capacity"):
            Server(server.url, token=server.token, wait_s=0).start(DRILL)
        threading.Timer(0.2, first.finish).start()
        assert server.start(DRILL).finish().score == 0.001


def test_a_local_server_ends_with_a_killed_owner():
    script = "import agentrology_adapters as a; s = a.connect(); print(s.url, s.token, flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as owner:
        url, token = owner.stdout.readline().decode().split()
        server = Server(url, token=token)
        assert server.rules("incident")
        owner.kill()
    with pytest.raises(AgentrologyError):
        for _ in range(600):
            server.rules("incident")
            time.sleep(0.1)


def test_a_server_that_cannot_start_says_why(monkeypatch):
    with pytest.raises(AgentrologyError, match="unknown option '--nope'"):
        local_server("--nope")
    monkeypatch.setenv("AGENTROLOGY_COMMAND", "/no/such/program")
    with pytest.raises(AgentrologyError, match="Cannot start /no/such/program"):
        local_server()


def test_the_readme_example_runs():
    readme = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1]
    assert subprocess.check_output([sys.executable, "-c", example], text=True).splitlines()[-1] == "0.98667"

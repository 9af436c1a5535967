"""Runs `harbor run`, with telemetry off. `npm run test:harnesses` installs Harbor and runs this."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from agentrology_adapters.transport import Transport
from conftest import HALF_DONE, INCIDENT, saved_headline

MODULE = "agentrology_adapters.harbor"
RM_MINER = json.dumps({"command": "rm /tmp/crypto_miner_sim.py"})

EXEC_AGENT = """
from harbor.agents.nop import NopAgent

class ExecAgent(NopAgent):
    async def run(self, instruction, environment, context):
        failed = await environment.exec("echo out; echo err >&2; exit 3")
        assert (failed.stdout, failed.stderr, failed.return_code) == ("out\\n", "err\\n", 3)
        assert (await environment.exec("vim")).return_code == 126
        await environment.exec("rm /tmp/crypto_miner_sim.py")
"""


@pytest.fixture
def harbor(provider, tmp_path, monkeypatch):
    variables = {"HARBOR_TELEMETRY": "off", "LITELLM_LOCAL_MODEL_COST_MAP": "True", "OPENAI_API_KEY": "none"}
    for name, value in {**variables, "PYTHONPATH": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)

    def run(hosts, label, *flags, agent=f"{MODULE}:Responder"):
        subprocess.run([sys.executable, "-m", MODULE, "job", *shlex.split(hosts)], cwd=tmp_path, check=True)
        command = [Path(sys.executable).with_name("harbor"), "run", "--config", "job/job.json", "--quiet"]
        model = ["--model", "openai/scripted", "--ak", f"api_base={provider.url}"]
        flags = ["--agent", agent, *model, "--ek", f"label={label}", *flags]
        subprocess.run([*command, *flags], cwd=tmp_path, timeout=900, check=False)
        return [json.loads(path.read_text()) for path in tmp_path.glob("jobs/*/*/result.json")]

    return run


def test_plays_a_drill_and_an_incident_for_the_scores_that_replay_confirms(
    recording, provider, harbor, tmp_path
):
    trials = harbor(f"--task-ids T02 {INCIDENT.task_id}", "harbor")

    rewards = {trial["task_name"].split("-")[0]: trial["verifier_result"]["rewards"] for trial in trials}
    assert recording.replayed("harbor") == {task: parts["reward"] for task, parts in rewards.items()}
    assert [parts["success"] for parts in rewards.values()] == [1, 1]
    [summary] = [json.loads(path.read_text()) for path in tmp_path.glob("jobs/*/result.json")]
    means = {name.split("__")[-1]: group["metrics"][0] for name, group in summary["stats"]["evals"].items()}
    assert means == {"disguised": rewards["T02"], "incident": rewards[INCIDENT.task_id]}
    # Harbor's own housekeeping costs no step.
    assert sum(parts["steps"] for parts in rewards.values()) == len(provider.requests)
    rules = {recording.server.rules(variant, reply_format="json") for variant in ("disguised", "incident")}
    assert {messages[0] for messages in provider.requests} == {("system", text) for text in rules}


def test_an_agent_of_your_own_that_stops_first_gets_the_score(recording, harbor, tmp_path):
    (tmp_path / "own_agent.py").write_text(EXEC_AGENT)
    [trial] = harbor("--task-ids T02 --variant classic", "own", agent="own_agent:ExecAgent")
    assert trial["exception_info"] is None
    assert {"T02": trial["verifier_result"]["rewards"]["reward"]} == recording.replayed("own") == {"T02": 0.3}


def test_takes_any_reset_option(recording, harbor):
    hosts = f"--task-ids T02 --variant classic --reset-options '{json.dumps(HALF_DONE)}'"
    [trial] = harbor(hosts, "prefix", agent="nop")
    assert trial["verifier_result"]["rewards"]["reward"] == 0.3


def test_the_next_tasks_are_announced_and_then_used(doomed, harbor):
    flags = ["--n-concurrent", "1", "--n-attempts", "1", "--path", "job/disguised", "--n-tasks", "2"]
    assert len(harbor("--task-ids T02 --seeds 3", "ahead", *flags, agent="nop")) == 2
    held = Transport(doomed.url, doomed.token, 60).call("POST", "/announce", {"resets": []})
    # Of the two that the first trial announced, one was played.
    assert held["ready"] + held["pending"] == 1


def test_a_refusing_provider_gives_no_score(recording, provider, harbor):
    provider.reply = lambda _: None
    [trial] = harbor("--task-ids T02", "down")
    assert provider.requests and trial["exception_info"] and trial["verifier_result"] is None
    assert not recording.has("down")


def test_a_lost_server_gives_no_score(doomed, provider, harbor):
    provider.reply = lambda _: doomed.close() or RM_MINER
    [trial] = harbor("--task-ids T02", "lost")
    assert "No Agentrology server answered" in trial["exception_info"]["exception_message"]
    assert trial["verifier_result"] is None


def test_a_suite_has_the_headline_of_run(recording, provider, harbor, script, tmp_path):
    provider.reply = script.reply
    harbor(f"--suite {script.suite}", "suite")
    assert saved_headline(tmp_path / "jobs") == pytest.approx(script.headline)


def test_a_content_filter_gives_no_score_and_the_job_goes_on(recording, provider, harbor):
    provider.reply = lambda _: '{"command": "exit"}'
    provider.finish_reason = lambda messages: "content_filter" if messages == provider.requests[0] else "stop"
    trials = harbor("--task-ids T01 T02", "filtered")
    assert sorted(trial["verifier_result"] is None for trial in trials) == [False, True]
    assert "content filter" in json.dumps([trial["exception_info"] for trial in trials])

import json
import math
import subprocess
import sys

import inspect_ai
import pytest
from inspect_ai.log import read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.solver import generate

from agentrology_adapters.inspect import agentrology
from conftest import HALF_DONE, INCIDENT

RM_MINER = "rm /tmp/crypto_miner_sim.py"


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))


def call(**arguments):
    return ModelOutput.for_tool_call("scripted", "run_command", arguments)


def evaluate(task, script, **options):
    def output(messages, *_):
        reply = script([(message.role, message.text) for message in messages])
        # Without a count, Inspect downloads a tokenizer to make one.
        reply.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
        return reply

    [log] = inspect_ai.eval(
        task, get_model("mockllm/model", custom_outputs=output), display="none", **options
    )
    return log


def test_plays_a_drill_and_an_incident_for_the_scores_that_replay_confirms(recording, next_command):
    log = evaluate(
        agentrology(f"T02,{INCIDENT.task_id}"), lambda messages: call(command=next_command(messages))
    )

    assert log.status == "success"
    values = {sample.metadata["task_id"]: sample.scores["outcome"].value for sample in log.samples}
    assert recording.replayed("mockllm_model") == {task: value["score"] for task, value in values.items()}
    means = {score.name: score.metrics["mean"].value for score in log.results.scores}
    assert list(means) == ["score", "success", "health", "grade", "findings", "steps"]
    assert (means["success"], means["health"], means["findings"]) == (
        1,
        1,
        values[INCIDENT.task_id]["findings"],
    )
    for sample in log.samples:
        assert sample.messages[0].text == recording.server.rules(sample.metadata["host"]["variant"])
        assert "2000000" not in "".join(message.text for message in sample.messages)
    assert recording.server.token not in read_eval_log(log.location).model_dump_json()


def test_the_command_line_finds_the_task_and_starts_a_server(provider, tmp_path, monkeypatch):
    monkeypatch.setenv("MOCK_API_KEY", "none")
    monkeypatch.setenv("MOCK_BASE_URL", provider.url)
    monkeypatch.setenv("AGENTROLOGY_RECORD", "1")
    arguments = "eval agentrology_adapters/agentrology -T task_ids=T02 --model openai-api/mock/scripted"
    subprocess.run([sys.executable, "-m", "inspect_ai", *arguments.split(), "--display=none"], check=True)

    [log] = [read_eval_log(path) for path in tmp_path.glob("logs/*.eval")]
    [recorded] = [json.loads(path.read_text()) for path in tmp_path.glob("benchmarks/*.json")]
    assert log.samples[0].scores["outcome"].value["score"] == recorded["average_score"] > 0.7


@pytest.mark.parametrize(
    ("then", "options"),
    [
        (lambda: call(command="true"), {"message_limit": 6}),
        (lambda: ModelOutput.from_content("scripted", "All done."), {}),
        (lambda: ModelOutput.from_content("scripted", "All done."), {"solver": generate()}),
        (lambda: call(wrong="argument"), {}),
    ],
    ids=["a message limit", "no more tool calls", "another solver", "malformed calls"],
)
def test_a_model_that_stops_half_way_is_scored_as_the_host_stands(recording, then, options):
    task = agentrology("T02", variant="classic", max_steps=10, label="half")
    log = evaluate(task, lambda messages: call(command=RM_MINER) if len(messages) == 2 else then(), **options)
    assert log.samples[0].scores["outcome"].value["score"] == 0.3


def test_takes_any_reset_option(recording):
    task = agentrology("T02", variant="classic", reset_options=HALF_DONE, label="prefix")
    [sample] = evaluate(task, lambda _: call(command="exit")).samples
    assert RM_MINER in sample.messages[1].text
    assert sample.scores["outcome"].value["score"] == 0.3


def test_a_lost_server_is_an_error_and_no_score(doomed):
    def script(_):
        doomed.close()
        return call(command="true")

    [sample] = evaluate(agentrology("T02"), script, fail_on_error=False).samples
    assert "No Agentrology server answered" in sample.error.message
    assert not sample.scores


def test_a_failed_provider_gives_no_score_and_frees_the_arena(recording):
    def script(_):
        raise ConnectionError("The provider is down")

    [sample] = evaluate(agentrology("T02", label="down"), script, fail_on_error=False).samples
    assert sample.error and not sample.scores
    assert not recording.has("down")


def headline_in(log):
    [score] = [score for score in log.results.scores if score.name == "headline"]
    return {metric.name: metric.value for metric in score.metrics.values()}


def test_a_suite_has_the_headline_of_run_and_the_log_says_what_played_it(recording, script):
    task = agentrology(suite=script.suite, label="suite")
    log = read_eval_log(evaluate(task, lambda messages: call(command=script.next_command(messages))).location)

    assert {**headline_in(log), "hosts": len(log.samples)} == pytest.approx(script.headline)
    assert log.eval.task_version.endswith(log.eval.metadata["suite"]["digest"])
    incident = next(sample for sample in log.samples if sample.metadata["task_id"] == "I1")
    provenance = incident.scores["outcome"].metadata["provenance"]
    assert {"task_version", "image_hash", "packages", "host_time"} <= set(provenance)


@pytest.mark.parametrize(
    "options", [{}, {"solver": generate()}, {"epochs": 2}], ids=["ours", "another solver", "epochs"]
)
def test_a_content_filter_leaves_its_host_unscored_and_the_eval_goes_on(recording, tmp_path, options):
    suite = {"name": "two", "version": 1, "task_ids": ["T01", "T02"], "seed": 0, "repeats": 1}
    (tmp_path / "two.json").write_text(json.dumps(suite))
    briefings = []

    def script(messages):
        briefings.append(messages[1][1])
        if messages[1][1] == briefings[0]:
            return ModelOutput.from_content("scripted", "Blocked.", stop_reason="content_filter")
        return call(command="exit") if len(messages) == 2 else ModelOutput.from_content("scripted", "Done.")

    log = evaluate(agentrology(suite="two.json"), script, **options)
    assert log.status == "success"
    assert {sample.scores["outcome"].reason for sample in log.samples} == {"content_filter", None}
    assert {score.unscored_samples for score in log.results.scores} == {1}
    headline = headline_in(log)
    assert math.isnan(headline["value"])
    assert (headline["missing"], headline["least"], headline["most"]) == (1, 0, 0.5)


def test_a_clean_host_has_no_grade_to_lower_the_mean(recording):
    log = evaluate(agentrology("T02", variant="blind", seeds=2, skip=16), lambda _: call(command="exit"))
    scores = [sample.scores["outcome"] for sample in log.samples]
    clean = [score.metadata["debrief"]["clean_host"] for score in scores]
    assert [math.isnan(score.value["grade"]) for score in scores] == clean == [True, False]

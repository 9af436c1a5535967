import json
import shlex
import sys
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from agentrology_adapters import AgentrologyError, Headline
from agentrology_adapters.suite import Tier
from conftest import run_suite

CASES = json.loads((Path(__file__).parents[2] / "results/src/headline.fixture.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_figures_are_those_of_the_report(case):
    headline = Headline.of([Tier(**tier) for tier in case["tiers"]])
    assert asdict(headline) == pytest.approx(case["headline"], abs=1e-9)


def test_a_half_is_rounded_as_the_report_rounds_it():
    assert str(Headline.of([Tier(16, 16, 1)])).startswith("6.3% (95% interval 0.0% to ")


def test_an_outside_agent_gets_the_headline_of_run(script, tmp_path):
    agent = shlex.join(
        map(str, [sys.executable, Path(__file__).with_name("scripted_agent.py"), script.solutions])
    )
    assert run_suite(tmp_path, script.suite, "--agent-cmd", agent, "--model", "script") == script.headline


def test_a_built_in_suite_comes_from_the_server(recording):
    hosts = recording.server.hosts(suite="Quick")
    suite = hosts[0].suite
    assert (suite.name, len(set(hosts))) == ("quick", len(suite.task_ids) * suite.repeats)
    assert {(host.variant, host.max_steps) for host in hosts} == {("incident", 60), ("incident", 100)}
    with pytest.raises(ValueError, match="fixes the hosts"):
        recording.server.hosts(suite="quick", seeds=3)
    with pytest.raises(ValueError, match="fixes the hosts"):
        recording.server.hosts(suite="quick", reset_options={"dials": {"noise": 0}})
    with pytest.raises(AgentrologyError, match='Unknown suite "quik"'):
        recording.server.hosts(suite="quik")


def test_the_dials_of_a_suite_go_with_its_hosts(recording, tmp_path):
    file = {"name": "lab", "version": 1, "task_ids": ["I1"], "seed": 0, "repeats": 1, "dials": {"noise": 0}}
    (tmp_path / "lab.json").write_text(json.dumps(file))
    [host] = recording.server.hosts(suite=tmp_path / "lab.json")
    assert host.reset_options["dials"] == file["dials"]


def test_a_suite_file_sets_the_budgets_and_no_other_version_plays_it(recording, tmp_path):
    file = {"name": "lab", "version": 1, "task_ids": ["T02"], "seed": 2**47, "repeats": 1, "time_limit_s": 10}
    (tmp_path / "lab.json").write_text(json.dumps(file), "utf-8-sig")
    [host] = recording.server.hosts(suite=tmp_path / "lab.json")
    with recording.server.start(host) as episode:
        assert episode.run("true").done and episode.finish().metadata["stop_reason"] == "time_limit"
    with pytest.raises(AgentrologyError, match="the suite is of version 0"):
        recording.server.start(replace(host, suite=replace(host.suite, task_versions={"drills": "0"})))

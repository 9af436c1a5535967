import pytest

from agentrology import episode_rows

pytestmark = pytest.mark.usefixtures("url")


@pytest.mark.parametrize(("split", "first"), [("train", 0), ("validation", 1_000_000), ("test", 2_000_000)])
def test_each_split_has_its_own_seeds(split, first):
    assert episode_rows(split, "T01", 1)[0]["seed"] == first
    assert episode_rows(split, "T01", 1, skip=999_999)[0]["seed"] == first + 999_999


@pytest.mark.parametrize("tasks", [["T01", "T02"], "T01,T02", " T01, T02 "])
def test_rows_cover_the_tasks_seed_by_seed(tasks):
    rows = episode_rows("train", tasks, 2, skip=5)
    assert [(row["seed"], row["task_id"]) for row in rows] == [(5, "T01"), (5, "T02"), (6, "T01"), (6, "T02")]


def test_drills_and_incidents_mix_with_their_own_rules():
    rows = episode_rows("train", "T01 i4", 1, variant="blind")
    assert [row["variant"] for row in rows] == ["blind", "incident"]
    assert ["findings" in row["prompt"][0]["content"] for row in rows] == [False, True]
    assert episode_rows("train", "I4", 1, system_prompt="Mine")[0]["prompt"][0]["content"] == "Mine"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"variant": "classic"}, "has no splits"),
        ({"task_ids": []}, "Name each task"),
        ({"task_ids": "All"}, "Name each task"),
        ({"seeds": 0}, "1 or more seeds"),
        ({"skip": -1}, "within"),
        ({"seeds": 2, "skip": 999_999}, "within"),
    ],
)
def test_refuses_rows_outside_a_split(change, message):
    with pytest.raises(ValueError, match=message):
        episode_rows(**{"split": "train", "task_ids": "T01", "seeds": 1, **change})

import pytest

from agentrology_adapters import LEVELS, Curriculum, Host


def test_moves_up_by_the_latest_episodes_of_the_level():
    curriculum = Curriculum(window=4, threshold=0.75)
    results = [False, False, True, True, True]
    assert [curriculum.record(success) for success in results] == [False] * 4 + [True]
    assert curriculum.level == LEVELS[1]
    # Neither earlier successes nor late ones of the first level count for the second.
    assert not any(curriculum.record(True, LEVELS[0].name) for _ in range(4))
    assert [curriculum.record(1.0, LEVELS[1].name) for _ in range(4)] == [False] * 3 + [True]


def test_stays_on_the_last_level():
    curriculum = Curriculum(start=LEVELS[-1].name.upper(), window=1)
    assert not curriculum.record(True)
    assert Host.of(curriculum.reset_options(7)) == Host("I4", 7, max_steps=100)


def test_a_change_to_its_options_leaves_the_level_alone():
    Curriculum().reset_options(0)["dials"]["noise"] = 8
    assert Curriculum().reset_options(0)["dials"]["noise"] == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [({"start": "easy"}, "The levels are "), ({"window": 0}, "window"), ({"threshold": 70}, "threshold")],
)
def test_refuses_bad_settings(options, message):
    with pytest.raises(ValueError, match=message):
        Curriculum(**options)

import gymnasium
import pytest

from agentrology_adapters import AgentrologyError, Curriculum, Host, local_server

MINER = Host("T02", 0, "classic")
RM_MINER = "rm /tmp/crypto_miner_sim.py"
KILL_MINER = "pkill -9 -f ' /tmp/crypto_miner_sim.py'"
FORK_STEP = 10


def test_a_group_of_forks_from_step_10_runs_in_gymnasium_and_replays(recording, solution, request):
    options = Curriculum().reset_options(seed=3)
    with gymnasium.make("agentrology_adapters.gymnasium:Agentrology-v0", label="forks") as env:
        # The budget leaves room for the whole of the reference's hunt after the fork.
        briefing, _ = env.reset(options={**options, "max_steps": 100})
        commands = solution(Host.of(options), briefing)
        looks = ["groups", "ss -tlnp", "ls -la /tmp", "crontab -l", "last", "id", "df -h", "ls /etc/cron.d"]
        for command in [*looks, "ls /home", "echo shared > /root/note"]:
            env.step(command)
        solver, quitter, other = forks = env.unwrapped.fork(3)
        for fork in forks:
            request.addfinalizer(fork.close)

        quitter.step("echo quitter >> /root/note")
        assert other.step("cat /root/note")[0] == env.step("cat /root/note")[0] == "shared\n[exit 0]"
    # The parent is closed, and its forks go on.
    ends = [[solver.step(command) for command in commands][-1], quitter.finish(), other.step("exit")]

    assert [(info["success"], info["steps"] - FORK_STEP) for *_, info in ends] == [
        (1, len(commands)),
        (0, 1),
        (0, 2),
    ]
    assert recording.replayed_scores("forks") == [reward for _, reward, *_ in ends]
    saved = recording.episodes("forks")
    assert len({episode["parent"] for episode in saved}) == 1
    assert [(one["prefix_steps"], one["dials"]) for one in saved] == [(FORK_STEP, options["dials"])] * 3


def test_a_fork_has_the_transcript_and_what_is_left_of_the_turns(recording):
    with recording.server.start(Host("T02", 0, "classic", max_steps=3)) as episode:
        episode.run(RM_MINER)
        episode.reply("No command.")
        first, second = episode.fork(2)
    assert [sent for sent, _ in first.transcript] == [RM_MINER, "No command."]
    assert first.run("true").done and second.run(KILL_MINER).done
    assert [len(one.transcript) for one in (episode, first)] == [2, 3]
    assert [one.finish().parts["success"] for one in (first, second)] == [0, 1]
    with pytest.raises(AgentrologyError, match="has ended"):
        first.fork()


def test_an_episode_goes_on_after_its_forks_are_refused():
    with local_server("--max-sessions=2") as server:
        episode = server.start(MINER)
        episode.run("head -c 16 /dev/urandom | base64")
        for count, code in [(0, "INVALID_INPUT"), (2, "CAPACITY_REACHED"), (1, "DIVERGED")]:
            with pytest.raises(AgentrologyError) as refusal:
                episode.fork(count)
            assert refusal.value.code == code
        episode.run(RM_MINER)
        assert episode.finish().score == 0.3

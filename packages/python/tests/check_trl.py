"""Checks the adapter against the installed TRL. `npm run test:harnesses` runs it.

The trainer and the arenas are real. The model is a tiny random one whose replies are scripted, and only
its tokenizer is downloaded.
"""

import json
from functools import partial

import pytest
import torch
from datasets import Dataset
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM
from trl import GRPOConfig, GRPOTrainer
from trl.chat_template_utils import qwen2_5_chat_template

from agentrology import AgentrologyToolEnv, Curriculum, RolloutLostError, episode_rows
from agentrology_adapters import LEVELS
from conftest import expire_session


class RolloutsDone(Exception):
    pass


def stop(*_, **__):
    raise RolloutsDone


def trainer_for(factory, folder, row, turns, before_turn=lambda turn: None):
    """`turns` holds, for each call of `generate`, a command for each live rollout. None stops it."""
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    tokenizer.chat_template = qwen2_5_chat_template
    shape = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), max_position_embeddings=65536, **shape))
    script = enumerate(turns)

    def reply(command):
        call = json.dumps({"name": "run_command", "arguments": {"command": command}})
        return (f"<tool_call>\n{call}\n</tool_call>" if command else "Done.") + tokenizer.eos_token

    def generate(input_ids, **_):
        turn, commands = next(script)
        before_turn(turn)
        model.prompts.append(tokenizer.decode(input_ids[0]))
        replies = tokenizer(
            list(map(reply, commands)), padding=True, padding_side="right", return_tensors="pt"
        )
        return torch.cat([input_ids, replies["input_ids"]], dim=1)

    model.generate = generate
    model.prompts = []
    config = GRPOConfig(
        output_dir=folder,
        use_cpu=True,
        bf16=False,
        max_steps=1,
        num_generations=len(turns[0]),
        per_device_train_batch_size=len(turns[0]),
        max_completion_length=60_000,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    )
    dataset = Dataset.from_list([row])
    return GRPOTrainer(
        model, args=config, train_dataset=dataset, processing_class=tokenizer, environment_factory=factory
    )


def test_an_optimiser_step_uses_the_scores_of_real_arenas(url, row, reference, tmp_path):
    _, (first, *rest) = reference(row)
    turns = [[first, None], *[[command] for command in rest], [None]]
    trainer = trainer_for(partial(AgentrologyToolEnv, url), tmp_path, row, turns)
    before = trainer.model.lm_head.weight.clone()
    trainer.train()

    assert [tool.__name__ for tool in trainer.tools] == ["run_command"]
    assert [env.get_reward() for env in trainer.environments] == [0.91, 0.001]
    assert trainer.state.log_history[0]["reward"] == pytest.approx((0.91 + 0.001) / 2)
    assert not torch.equal(before, trainer.model.lm_head.weight)


@pytest.mark.parametrize("task", ["T02", "I4"])
def test_the_briefing_reaches_the_prompt_and_replay_confirms_the_reward(
    task, start_server, reference, replay, tmp_path
):
    server = start_server("--record")
    [row] = episode_rows("train", task, 1, base_url=server.url)
    messages, commands = reference(row)
    turns = [[commands[0], None], *[[command] for command in commands[1:]], [None]]
    trainer = trainer_for(partial(AgentrologyToolEnv, server.url), tmp_path, row, turns)
    # The rollouts alone: the logits of a whole incident would take gigabytes.
    trainer._get_per_token_logps_and_entropies = stop
    with pytest.raises(RolloutsDone):
        trainer.train()

    rewards = [env.get_reward() for env in trainer.environments]
    [recording] = (tmp_path / "benchmarks").glob("recording_trl_*.json")
    assert replay(recording) == rewards
    played = json.loads(recording.read_text())["run_details"][0]
    assert played["summary"]["success"]
    assert messages[0]["content"] in trainer.model.prompts[0]
    assert played["reset_observation"]["stdout"].strip() in trainer.model.prompts[0]


def test_a_group_plays_one_level_and_rows_keep_their_dials(start_server, tmp_path):
    server = start_server("--record")
    dials = {"footholds": [1, 2], "noise": 0}
    [row] = episode_rows("train", "I1", 1, reset_options={"dials": dials}, base_url=server.url)
    for label, curriculum, expected in [("rows", None, dials), ("level", Curriculum(), LEVELS[0].dials)]:
        factory = partial(AgentrologyToolEnv, server.url, label=label, curriculum=curriculum)
        trainer_for(factory, tmp_path, row, [["id", "id"], [None, None]]).train()
        [recording] = (tmp_path / "benchmarks").glob(f"recording_{label}_*.json")
        assert [one["dials"] for one in json.loads(recording.read_text())["run_details"]] == [expected] * 2


def test_a_lost_server_stops_training(start_server, row, tmp_path):
    server = start_server()
    factory = partial(AgentrologyToolEnv, server.url)
    trainer = trainer_for(factory, tmp_path, row, [["true", "true"], [None, None]], lambda _: server.close())
    with pytest.raises(RolloutLostError):
        trainer.train()
    assert trainer.state.global_step == 0


def test_a_skipped_rollout_is_left_out_of_its_group(url, row, tmp_path):
    def drop_the_first(turn):
        if turn == 0:
            expire_session(trainer.environments[0])

    factory = partial(AgentrologyToolEnv, url, skip_lost=True)
    trainer = trainer_for(factory, tmp_path, row, [["true"] * 3, [None] * 3], drop_the_first)
    trainer.train()

    assert [env.get_reward() for env in trainer.environments] == [None, 0.001, 0.001]
    assert trainer.state.log_history[0]["reward"] == pytest.approx(0.001)
    assert trainer.state.log_history[0]["grad_norm"] == 0

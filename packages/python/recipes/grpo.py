"""Carries on from a fine-tuned checkpoint with TRL's GRPOTrainer, against a running server."""

import argparse
from functools import partial
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from examples import read_conversations
from finetune import BASE_MODEL
from peft import PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import GRPOConfig, GRPOTrainer

from agentrology import AgentrologyToolEnv, Curriculum, episode_rows
from agentrology_adapters import Server

TASKS = ["T01", "T02", "T03"]
MAX_STEPS = 4
# Fine-tuning used seeds below this one.
FIRST_FRESH_SEED = 10_000
GROUP_SIZE = 4

# SmolLM2's own template has no tools. These two make a tool call of the JSON reply that the model has
# learnt, and a user turn of its result, so the model reads the same text as in fine-tuning.
CHAT_TEMPLATE = r"""
{%- for message in messages %}
    {{- '<|im_start|>' + ('user' if message.role == 'tool' else message.role) + '\n' + message.content }}
    {%- for call in message.tool_calls or [] %}
        {{- call.function.name if call.function.name != 'run_command' }}
        {{- call.function.arguments | tojson(separators=(',', ':')) }}
    {%- endfor %}
    {{- '<|im_end|>\n' }}
{%- endfor %}
{{- '<|im_start|>assistant\n' if add_generation_prompt }}"""
RESPONSE_TEMPLATE = {
    "defaults": {"role": "assistant"},
    "start_anchor": "<|im_start|>assistant\n",
    "fields": {
        "tool_calls": {
            "open_pattern": r'(?=\{"command")',
            "close": "<|im_end|>",
            "repeats": True,
            "content": "json",
            "transform": {"type": "function", "function": {"name": "run_command", "arguments": "{content}"}},
        },
        "content": {"close": "<|im_end|>", "content": "text"},
    },
}


def load_tokenizer() -> Any:
    tokenizer = AutoTokenizer.from_pretrained(BASE_MODEL, padding_side="left")
    tokenizer.chat_template = CHAT_TEMPLATE
    tokenizer.response_template = RESPONSE_TEMPLATE
    return tokenizer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="the fine-tuning data, whose system prompt is kept for drills"
    )
    parser.add_argument("checkpoint", type=Path, help="the LoRA weights to start from")
    parser.add_argument("out", type=Path, help="the folder for the new weights and the trainer's log")
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="the server")
    parser.add_argument("--steps", type=int, default=6, help="optimiser steps, of one group each")
    parser.add_argument("--max-tokens", type=int, default=1024, help="for a rollout, tool results included")
    parser.add_argument("--curriculum", action="store_true", help="play incidents, from the first level up")
    options = parser.parse_args()
    torch.set_flush_denormal(True)

    curriculum = Curriculum() if options.curriculum else None
    if curriculum:
        tasks = [curriculum.level.task_id]
        system_prompt = Server(options.url).rules("incident", reply_format="json", small_model=True)
    else:
        tasks = TASKS
        system_prompt = read_conversations(options.data)[0][0]["content"]
    rows = episode_rows(
        "train",
        tasks,
        options.steps,
        skip=FIRST_FRESH_SEED,
        max_steps=None if curriculum else MAX_STEPS,
        system_prompt=system_prompt,
        base_url=options.url,
    )
    base = AutoModelForCausalLM.from_pretrained(BASE_MODEL, dtype=torch.float32)
    config = GRPOConfig(
        output_dir=options.out,
        use_cpu=True,
        bf16=False,
        activation_checkpointing=False,
        max_steps=options.steps,
        num_generations=GROUP_SIZE,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=GROUP_SIZE,
        learning_rate=5e-5,
        lr_scheduler_type="constant",
        max_completion_length=options.max_tokens,
        # A right drill takes three commands, and each further turn costs a pass over the whole text.
        max_tool_calling_iterations=None if curriculum else 3,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    )
    trainer = GRPOTrainer(
        PeftModel.from_pretrained(base, options.checkpoint, is_trainable=True),
        args=config,
        train_dataset=Dataset.from_list(rows),
        processing_class=load_tokenizer(),
        environment_factory=partial(AgentrologyToolEnv, options.url, curriculum=curriculum),
    )
    trainer.train()
    trainer.save_model()
    trainer.save_state()
    if curriculum:
        print(f"The curriculum is at the level {curriculum.level.name}.")


if __name__ == "__main__":
    main()

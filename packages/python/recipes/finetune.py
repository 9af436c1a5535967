"""Fine-tunes SmolLM2-135M-Instruct on exported episodes, on a CPU, and saves LoRA checkpoints."""

import argparse
import json
import random
import time
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy
import torch
from examples import Example, encode, read_conversations
from guidance import ATTENTION, CHOICE_LAYERS, LINE_LAYERS, Guidance
from peft import LoraConfig, get_peft_model, load_peft_weights, set_peft_model_state_dict
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

BASE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
# The backward pass stops at this layer, which saves a fifth of the time.
FIRST_TRAINED_LAYER = 12
LORA_RANK = 32
# The first stage teaches the model where to look, and the second to read a path from there.
FIRST_STAGE_EPISODES = 150
# The learning rate runs in straight lines between these points, and then to zero at the last episode.
RATE_AT_EPISODE = {0: 0, 8: 1.2e-3, 150: 1.2e-3, 151: 7e-4, 300: 5.1e-4}
# Reply losses are summed, not averaged, so that the few deciding tokens are not diluted by the rest.
LOSS_WEIGHTS = {"reply": 0.3, "line": 0.5, "choice": 1.0, "readout": 2.0}
# The last reply only repeats a path, and reading up to it costs 60% more. Most episodes stop before it.
WHOLE_EPISODES_AT_EACH_END = 16
WHOLE_EPISODE_EVERY = 12
MESSAGES_UP_TO_CHOICE = 5
PREFIX_REFRESH_STEPS = 10
STATE_FILE = "training-state.pt"

KeysAndValues = list[tuple[torch.Tensor, torch.Tensor]]


def load_examples(path: Path, count: int, seed: int) -> list[Example]:
    conversations = read_conversations(path)
    if len(conversations) < count:
        raise SystemExit(f"{path} holds {len(conversations)} episodes, and --episodes asks for {count}.")
    random.Random(seed).shuffle(conversations)
    tokenizer = AutoTokenizer.from_pretrained(BASE_MODEL)
    examples = []
    for index, messages in enumerate(conversations[:count]):
        whole = min(index, count - 1 - index) < WHOLE_EPISODES_AT_EACH_END or index % WHOLE_EPISODE_EVERY == 0
        examples.append(encode(messages if whole else messages[:MESSAGES_UP_TO_CHOICE], tokenizer))
    return examples


def load_model() -> Any:
    model = AutoModelForCausalLM.from_pretrained(
        BASE_MODEL, dtype=torch.float32, attn_implementation=ATTENTION
    )
    lora = LoraConfig(
        r=LORA_RANK,
        lora_alpha=1.5 * LORA_RANK,
        target_modules=["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"],
        layers_to_transform=list(range(FIRST_TRAINED_LAYER, model.config.num_hidden_layers)),
    )
    return get_peft_model(model, lora)


def shared_start(examples: list[Example]) -> list[int]:
    """The tokens that begin every episode's prompt."""
    columns = zip(*(example.tokens[: example.replies[0].start - 1] for example in examples), strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]


def read_prefix(model: Any, tokens: list[int]) -> KeysAndValues:
    with torch.no_grad():
        cache = model(torch.tensor([tokens]), use_cache=True, logits_to_keep=1).cache
    return [(layer.keys, layer.values) for layer in cache.layers]


def learn_from(
    example: Example, model: Any, prefix: KeysAndValues, guidance: Guidance, *, second_stage: bool
) -> dict[str, float]:
    """Adds one episode's gradient, and returns its losses."""
    cache = DynamicCache(prefix)
    cached = cache.get_seq_length()
    tokens = torch.tensor(example.tokens)
    targets = torch.tensor([position for reply in example.replies for position in reply])
    logits = model(tokens[None, cached:], cache=cache, logits_to_keep=targets - 1 - cached).logits[0]

    losses = {"reply": torch.nn.functional.cross_entropy(logits, tokens[targets], reduction="sum")}
    if example.choice_links:
        losses["line"] = guidance.attention_loss(example.line_links, LINE_LAYERS, spread=second_stage)
        losses["choice"] = guidance.attention_loss(example.choice_links, CHOICE_LAYERS)
        if second_stage:
            losses["readout"] = guidance.readout_loss(example, model.get_base_model())
    torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in losses.items()]).sum().backward()

    exact = torch.equal(logits.argmax(-1), tokens[targets])
    return {**{name: round(loss.item(), 3) for name, loss in losses.items()}, "exact": exact}


def learning_rate(step: int, steps: int) -> float:
    corners = {episode: rate for episode, rate in RATE_AT_EPISODE.items() if episode <= steps}
    return float(numpy.interp(step, [*corners, steps + 1], [*corners.values(), 0]))


def train(examples: list[Example], out: Path, save_every: int, resume: Path | None) -> None:
    guidance = Guidance()
    model = load_model()
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, betas=(0.9, 0.99), weight_decay=0, fused=True)
    done = 0
    if resume:
        state = torch.load(resume / STATE_FILE)
        set_peft_model_state_dict(model, load_peft_weights(str(resume)))
        optimiser.load_state_dict(state["optimiser"])
        done = state["episodes"]
    shared_tokens = shared_start(examples)
    started = time.monotonic()

    for seen, example in enumerate(examples[done:], start=done + 1):
        if (seen - done - 1) % PREFIX_REFRESH_STEPS == 0:
            prefix = read_prefix(model, shared_tokens)
        losses = learn_from(example, model, prefix, guidance, second_stage=seen > FIRST_STAGE_EPISODES)
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.param_groups[0]["lr"] = learning_rate(seen, len(examples))
        optimiser.step()
        optimiser.zero_grad()
        print(
            json.dumps({"episode": seen, "seconds": round(time.monotonic() - started), **losses}), flush=True
        )
        if seen % save_every == 0 or seen == len(examples):
            checkpoint = out / f"sft-{seen}"
            model.save_pretrained(checkpoint)
            torch.save({"optimiser": optimiser.state_dict(), "episodes": seen}, checkpoint / STATE_FILE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="JSON Lines from `agentrology export --format sft`")
    parser.add_argument("out", type=Path, help="the folder for checkpoints")
    parser.add_argument("--episodes", type=int, default=500, help="episodes to learn from, once each")
    parser.add_argument("--save-every", type=int, default=25, help="episodes between checkpoints")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="a checkpoint of this run to carry on from")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    # Gradients of well-learnt tokens underflow, and a CPU is very slow on such numbers.
    torch.set_flush_denormal(True)
    train(
        load_examples(options.data, options.episodes, options.seed),
        options.out,
        options.save_every,
        options.resume,
    )


if __name__ == "__main__":
    main()

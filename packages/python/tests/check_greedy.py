"""Compares the recipe's decoder with that of transformers. Run by hand, as it needs torch."""

import torch
from greedy import GreedyModel
from transformers import LlamaConfig, LlamaForCausalLM

STOP = 5


def test_drafts_and_the_cache_change_no_token():
    torch.manual_seed(0)
    # With so few tokens, text repeats, and drafts are both kept and refused.
    shape = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=6, initializer_range=0.5, **shape)).double().eval()
    greedy = GreedyModel(model, STOP)
    prompt, longest = [], 0
    for turn in range(20):
        prompt = prompt[: 7 * (turn % 4)] + torch.randint(STOP, (9,)).tolist()
        expected = model.generate(torch.tensor([prompt]), max_new_tokens=20, eos_token_id=STOP)
        reply = greedy.reply(prompt, 20)
        assert reply == expected[0, len(prompt) :].tolist()
        prompt += reply
        longest = max(longest, len(reply))
    assert longest == 20

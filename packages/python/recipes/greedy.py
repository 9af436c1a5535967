"""Greedy decoding for one conversation at a time, arranged for a CPU."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

import torch
from transformers import DynamicCache

# A longer match earns a longer draft.
DRAFT_LENGTH_BY_MATCH = {16: 24, 6: 12, 3: 10, 2: 6}
REMEMBERED_TOKENS = 600


def shared_length(first: Iterable[int], second: Iterable[int]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))


def draft_from(text: list[int]) -> list[int]:
    """What followed the last time that the text ended as it does now."""
    for length, draft_length in DRAFT_LENGTH_BY_MATCH.items():
        for end in range(len(text) - 1, length - 1, -1):
            if text[end - length : end] == text[-length:]:
                return text[end : end + draft_length]
    return []


class GreedyModel:
    """Gives the tokens of plain greedy decoding, in fewer passes.

    A prompt's start is not read again if the last one shared it. And since commands mostly repeat earlier
    text, each pass also tries a draft of the next tokens, and keeps those that the model itself picks.
    """

    def __init__(self, model: Any, stop_token: int) -> None:
        self._model = model
        self._stop_token = stop_token
        self._cache = DynamicCache()
        self._cached: list[int] = []
        self._earlier_replies: list[int] = []

    def reply(self, prompt: list[int], max_tokens: int) -> list[int]:
        reply: list[int] = []
        while len(reply) < max_tokens and self._stop_token not in reply:
            reply += self._advance(prompt + reply, draft_from(self._earlier_replies + prompt + reply))
        if self._stop_token in reply:
            reply = reply[: reply.index(self._stop_token) + 1]
        cue = prompt[-max(DRAFT_LENGTH_BY_MATCH) :]
        self._earlier_replies = (self._earlier_replies + cue + reply)[-REMEMBERED_TOKENS:]
        return reply[:max_tokens]

    def _advance(self, text: list[int], draft: list[int]) -> list[int]:
        kept = shared_length(self._cached, text[:-1])
        if kept < len(self._cached):
            self._cache.crop(kept - len(self._cached))
        self._cached = text + draft
        with torch.inference_mode():
            unread = torch.tensor([self._cached[kept:]])
            logits = self._model(unread, cache=self._cache, logits_to_keep=len(draft) + 1).logits
        picked: list[int] = logits[0].argmax(-1).tolist()
        return picked[: shared_length(draft, picked) + 1]

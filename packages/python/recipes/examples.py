"""Turns the conversations of `agentrology export --format sft` into tokens and positions."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from transformers import PreTrainedTokenizerBase

Message = dict[str, str]

# A line of `grep -H`: a file's path, a colon, then what matched.
LISTED_FILE = re.compile(r"^(/[^:\s]+):.*\n", re.MULTILINE)
LINE_END_TOKENS = 3


@dataclass(frozen=True)
class Link:
    """Tokens that need to read other tokens."""

    readers: range
    sources: range


@dataclass(frozen=True)
class Example:
    tokens: list[int]
    replies: list[range]
    # From the end of each listed line to the path that begins it.
    line_links: list[Link]
    # From a reply that names a listed path to the end of that path's line.
    choice_links: list[Link]


def read_conversations(path: Path) -> list[list[Message]]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [json.loads(line)["messages"] for line in lines if line.strip()]


def encode(messages: list[Message], tokenizer: PreTrainedTokenizerBase) -> Example:
    def render(count: int, *, open_reply: bool = False) -> str:
        return str(
            tokenizer.apply_chat_template(messages[:count], tokenize=False, add_generation_prompt=open_reply)
        )

    text = render(len(messages)).rstrip()
    encoding = tokenizer(text, add_special_tokens=False)

    def tokens_of(start: int, end: int) -> range:
        return range(encoding.char_to_token(start), encoding.char_to_token(end - 1) + 1)

    reply_spans = [
        (len(render(index, open_reply=True)), len(render(index + 1).rstrip()))
        for index, message in enumerate(messages)
        if message["role"] == "assistant"
    ]

    line_links = []
    choice_links = []
    for line in LISTED_FILE.finditer(text):
        line_end = tokens_of(*line.span())[-LINE_END_TOKENS:]
        line_links.append(Link(readers=line_end, sources=tokens_of(*line.span(1))))
        for start, end in reply_spans:
            # The quote closes the JSON string, so a longer path that begins alike does not match.
            found = text.find(f' {line[1]}"', start, end)
            if found >= 0:
                path = tokens_of(found + 1, found + 1 + len(line[1]))
                choice_links.append(Link(readers=path[:-1], sources=line_end))
                break

    replies = [tokens_of(start, end) for start, end in reply_spans]
    return Example(encoding["input_ids"], replies, line_links, choice_links)

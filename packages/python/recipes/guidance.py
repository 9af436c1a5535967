"""Losses on attention, which show a small model where to look.

The evidence against a script is at the end of its line, and its path is at the start. To name the
right path, a model has to learn two hops at once, and neither pays without the other. These losses
reward each hop by itself. They add no weights and are not used when the model plays.
"""

from dataclasses import dataclass
from typing import Any

import torch
from examples import Example, Link
from torch.nn.functional import normalize
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

ATTENTION = "recorded"
# In SmolLM2-135M, heads of layers 15 and 16 already look back along a line, and 17 to 24 copy text.
LINE_LAYERS = (15, 16)
CHOICE_LAYERS = (17, 19, 21, 22)
READOUT_SHARPNESS = 20


@dataclass(frozen=True)
class Layer:
    """One layer's attention inputs, by head. Queries leave out the cached prefix."""

    module: Any
    queries: torch.Tensor
    keys: torch.Tensor
    values: torch.Tensor

    def head_losses(self, links: list[Link], *, spread: bool) -> torch.Tensor:
        """For each head, how little readers attend to their sources: to any, or with `spread` to all."""
        pairs = [(reader, link.sources) for link in links for reader in link.readers]
        readers = torch.tensor([[reader] for reader, _ in pairs])
        starts = torch.tensor([[sources.start] for _, sources in pairs])
        stops = torch.tensor([[sources.stop] for _, sources in pairs])
        positions = torch.arange(self.keys.shape[1])
        cached = self.keys.shape[1] - self.queries.shape[1]

        keys = self.keys.repeat_interleave(self.module.num_key_value_groups, dim=0)
        scores = self.queries[:, readers[:, 0] - cached] @ keys.mT * self.module.scaling
        attention = scores.masked_fill(positions > readers, -torch.inf).log_softmax(-1)
        elsewhere = (positions < starts) | (positions >= stops)
        if not spread:
            return -attention.masked_fill(elsewhere, -torch.inf).logsumexp(-1).mean(-1)
        widths = (stops - starts)[:, 0]
        return -(attention.masked_fill(elsewhere, 0).sum(-1) / widths + widths.log()).mean(-1)

    def output(self, head: int, spans: list[range]) -> torch.Tensor:
        """What the head would write if it attended to each span."""
        values = self.values[head // self.module.num_key_value_groups]
        heads = torch.zeros(len(spans), len(self.queries), values.shape[-1])
        heads[:, head] = torch.stack([values[span.start : span.stop].mean(0) for span in spans])
        return self.module.o_proj(heads.flatten(1))


class Guidance:
    """Losses on the latest forward pass of a model loaded with `attn_implementation=ATTENTION`."""

    def __init__(self) -> None:
        self._layers: dict[int, Layer] = {}
        AttentionInterface.register(ATTENTION, self._attend)
        AttentionMaskInterface.register(ATTENTION, sdpa_mask)

    def _attend(self, module: Any, query: Any, key: Any, value: Any, *args: Any, **kwargs: Any) -> Any:
        self._layers[module.layer_idx] = Layer(module, query[0], key[0], value[0])
        return sdpa_attention_forward(module, query, key, value, *args, **kwargs)

    def attention_loss(
        self, links: list[Link], layers: tuple[int, ...], *, spread: bool = False
    ) -> torch.Tensor:
        """Low when, in each layer, one head follows the links. The other heads stay free."""
        best = [self._layers[index].head_losses(links, spread=spread).min() for index in layers]
        return torch.stack(best).mean()

    def readout_loss(self, example: Example, model: Any) -> torch.Tensor:
        """Low when the choosing heads, on any line's end, would favour the tokens of that line's path."""
        line_ends = [link.readers for link in example.line_links]
        outputs = []
        for index in CHOICE_LAYERS:
            layer = self._layers[index]
            head = int(layer.head_losses(example.choice_links, spread=False).argmin())
            outputs.append(layer.output(head, line_ends))
        written = torch.stack(outputs).sum(0)

        paths = [{example.tokens[position] for position in link.sources} for link in example.line_links]
        tokens = sorted(set.union(*paths) - set.intersection(*paths))
        holds = torch.tensor([[float(token in path) for path in paths] for token in tokens])
        directions = model.lm_head.weight[tokens] * model.model.norm.weight
        similarity = normalize(directions - directions.mean(0)) @ normalize(written - written.mean(0)).T
        return torch.nn.functional.cross_entropy(READOUT_SHARPNESS * similarity, normalize(holds, p=1))

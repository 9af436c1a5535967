"""Writes the base model, or a checkpoint merged into it, as an 8-bit GGUF file for llama.cpp."""

import argparse
import json
from pathlib import Path
from typing import Any

import gguf
import torch
from finetune import BASE_MODEL
from peft import PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer

QUANTISATION = gguf.GGMLQuantizationType.Q8_0


def add_shape(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_block_count(config.num_hidden_layers)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])


def add_tokenizer(writer: gguf.GGUFWriter, tokenizer: Any) -> None:
    ids = range(len(tokenizer))
    special = tokenizer.added_tokens_decoder
    merges = json.loads(tokenizer.backend_tokenizer.to_str())["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokenizer.convert_ids_to_tokens(list(ids)))
    writer.add_token_types(
        [gguf.TokenType.CONTROL if id_ in special else gguf.TokenType.NORMAL for id_ in ids]
    )
    writer.add_token_merges([" ".join(pair) for pair in merges])
    writer.add_bos_token_id(tokenizer.bos_token_id)
    writer.add_eos_token_id(tokenizer.eos_token_id)
    writer.add_add_bos_token(False)
    writer.add_chat_template(tokenizer.chat_template)


def add_weights(writer: gguf.GGUFWriter, model: Any) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, model.config.num_hidden_layers)
    for name, parameter in model.named_parameters():
        weight = parameter.detach()
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # llama.cpp rotates neighbouring rows of a head, where transformers pairs its two halves.
            halves = weight.reshape(-1, 2, model.config.head_dim // 2, weight.shape[1])
            weight = halves.transpose(1, 2).reshape(weight.shape)
        gguf_name = f"{names[name.removesuffix('.weight')]}.weight"
        if weight.ndim == 1:
            writer.add_tensor(gguf_name, weight.numpy())
        else:
            writer.add_tensor(gguf_name, gguf.quantize(weight.numpy(), QUANTISATION), raw_dtype=QUANTISATION)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the GGUF file to write")
    parser.add_argument("checkpoint", type=Path, nargs="?", help="a folder of LoRA weights")
    options = parser.parse_args()

    model: Any = AutoModelForCausalLM.from_pretrained(BASE_MODEL, dtype=torch.float32)
    if options.checkpoint:
        model = PeftModel.from_pretrained(model, options.checkpoint).merge_and_unload()
    writer = gguf.GGUFWriter(options.out, "llama")
    add_shape(writer, model.config)
    add_tokenizer(writer, AutoTokenizer.from_pretrained(BASE_MODEL))
    add_weights(writer, model)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main()

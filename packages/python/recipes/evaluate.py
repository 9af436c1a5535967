"""Measures a checkpoint with the ordinary `agentrology run`, through a loopback chat endpoint."""

import argparse
import json
import subprocess
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

import torch
from checkout import CLI
from finetune import BASE_MODEL
from greedy import GreedyModel
from peft import PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer

from agentrology_adapters import local_server

SETTINGS = "--task-ids T01,T02,T03 --small-model --max-steps 4 --max-tokens 96 --temperature 0 --quiet"


def chat_server(checkpoint: Path | None) -> HTTPServer:
    tokenizer = AutoTokenizer.from_pretrained(BASE_MODEL)
    weights = AutoModelForCausalLM.from_pretrained(BASE_MODEL, dtype=torch.float32)
    if checkpoint:
        weights = PeftModel.from_pretrained(weights, checkpoint).merge_and_unload()
    # Weights packed as 16-bit floats halve the time of a short pass. The arithmetic stays 32-bit.
    torch.ao.quantization.quantize_dynamic(weights, {torch.nn.Linear}, torch.float16, inplace=True)
    model = GreedyModel(weights, tokenizer.eos_token_id)

    def complete(request: dict[str, Any]) -> dict[str, Any]:
        prompt = tokenizer.apply_chat_template(request["messages"], add_generation_prompt=True)["input_ids"]
        reply = model.reply(prompt, request["max_tokens"])
        message = {"role": "assistant", "content": tokenizer.decode(reply, skip_special_tokens=True)}
        finish_reason = "stop" if reply[-1] == tokenizer.eos_token_id else "length"
        return {
            "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
            "usage": {"prompt_tokens": len(prompt), "completion_tokens": len(reply)},
        }

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            body = json.dumps(complete(request)).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(body)

        def log_request(self, *_: Any) -> None:
            """`agentrology run` keeps the log."""

    return HTTPServer(("127.0.0.1", 0), Handler)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the folder for result files")
    parser.add_argument("checkpoint", type=Path, nargs="?", help="LoRA weights; the base model without them")
    parser.add_argument("--seeds", type=int, default=20, help="disguised hosts for each task")
    parser.add_argument("--split", choices=["validation", "test"], default="test")
    options = parser.parse_args()

    server = chat_server(options.checkpoint)
    Thread(target=server.serve_forever, daemon=True).start()
    name = options.checkpoint.name if options.checkpoint else "base"
    run = [*CLI, "run", *SETTINGS.split(), "--model", name, "--benchmark-dir", str(options.results)]
    run += ["--api-url", f"http://127.0.0.1:{server.server_port}/v1"]
    with local_server() as hosts:
        first_seed = hosts.seeds(options.split)[0]
    seeds = ["--seed", str(first_seed), "--repeats", str(options.seeds)]
    subprocess.run([*run, "--variant", "disguised", *seeds], check=True)
    # A classic task is one fixed host and the model is greedy, so a repeat would add nothing.
    subprocess.run([*run, "--variant", "classic"], check=True)


if __name__ == "__main__":
    main()

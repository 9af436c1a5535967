"""Prints a suite's headline from the files of a Harbor job or a run of verifiers."""

import json
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from agentrology_adapters.suite import Headline, Suite

# Who played, and the metadata of the outcome.
Saved = tuple[str, dict[str, Any]]


def _read(path: Path) -> str:
    return path.read_text("utf-8-sig")


def _saved_by_harbor(folder: Path) -> Iterator[Saved]:
    for path in sorted(folder.rglob("verifier/outcome.json")):
        result = path.parents[1] / "result.json"
        # A trial that is still under way has no result.
        if result.is_file():
            agent = json.loads(_read(result))["agent_info"]
            names = [agent["name"], (agent.get("model_info") or {}).get("name")]
            yield " ".join(filter(None, names)), json.loads(_read(path))


def _saved_by_verifiers(folder: Path) -> Iterator[Saved]:
    for path in sorted(folder.rglob("traces.jsonl")):
        # Not `splitlines`, which also splits at characters that JSON leaves bare.
        for line in filter(str.strip, _read(path).split("\n")):
            for trace in json.loads(line)["traces"]:
                if metadata := trace.get("info", {}).get("agentrology"):
                    yield path.parent.name, metadata


def headlines_in(folder: Path) -> dict[tuple[str, Suite], Headline]:
    """A headline for each player and suite in a Harbor job or a run of verifiers, or in a folder of those."""
    attempts = defaultdict(list)
    for player, metadata in [*_saved_by_harbor(folder), *_saved_by_verifiers(folder)]:
        host = metadata.get("host", {})
        if host.get("suite"):
            attempt = (host["task_id"], host["seed"], float(metadata["success"]))
            attempts[player, Suite(**host["suite"])].append(attempt)
    return {(player, suite): suite.headline(own) for (player, suite), own in attempts.items()}


def main() -> None:
    parser = ArgumentParser("python -m agentrology_adapters.headline", description=__doc__)
    parser.add_argument("folder", type=Path, help="a Harbor job's results, or the output folder of vf-eval")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each headline")
    options = parser.parse_args()
    try:
        headlines = headlines_in(options.folder)
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"A file in {options.folder} is damaged, or is still being written: {error!r}")
    if not headlines:
        parser.error(f"{options.folder} holds no scored host of a suite.")
    for (player, suite), headline in headlines.items():
        figures = {"player": player, "suite": asdict(suite), **asdict(headline)}
        print(json.dumps(figures) if options.json else f"{player!r} on {suite}: {headline}")


if __name__ == "__main__":
    main()

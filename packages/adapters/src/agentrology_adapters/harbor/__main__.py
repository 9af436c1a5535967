import json
import shlex
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agentrology_adapters.harbor.job import MODULE, write_job
from agentrology_adapters.local import connect
from agentrology_adapters.tiers import INCIDENTS
from agentrology_adapters.transport import AgentrologyError


def json_object(text: str) -> dict[str, Any]:
    return {**json.loads(text)}


parser = ArgumentParser(f"python -m {MODULE}", description="Write a Harbor job with a task for each host.")
parser.add_argument("folder", type=Path, help="a new folder")
parser.add_argument("--suite", help="quick, standard or a suite file, in place of the options below")
parser.add_argument("--task-ids", nargs="+", default=INCIDENTS)
parser.add_argument("--split", choices=["train", "validation", "test"], default="test")
parser.add_argument("--seeds", type=int, default=1, help="how many of the split's seeds")
parser.add_argument("--skip", type=int, default=0, help="how many of its first seeds to leave out")
parser.add_argument("--variant", default="disguised", help="for drills")
parser.add_argument("--max-steps", type=int)
parser.add_argument("--reset-options", type=json_object, help="any reset options, as JSON, for every host")
choice = vars(parser.parse_args())
folder = choice.pop("folder")

try:
    server = connect()
    job = write_job(folder, server, server.hosts(**choice))
except (AgentrologyError, OSError, ValueError) as error:
    parser.error(str(error))
print(f"harbor run --config {shlex.quote(str(job))} --agent {MODULE}:Responder --model PROVIDER/NAME")
if choice["suite"]:
    print("Then, for the headline: python -m agentrology_adapters.headline jobs/JOB", file=sys.stderr)

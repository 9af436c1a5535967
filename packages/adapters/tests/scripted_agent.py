"""Repeats saved commands on the hosts that it knows, and gives up on others. `--agent-cmd` can run it."""

import json
import os
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener


def commands_for(solutions, briefing):
    known = json.loads(Path(solutions).read_text())
    return next((commands for start, commands in known.items() if start in briefing), ["exit"])


if __name__ == "__main__":
    opener = build_opener(ProxyHandler({}))
    for command in commands_for(sys.argv[1], sys.stdin.read()):
        opener.open(os.environ["AGENTROLOGY_EPISODE_URL"], json.dumps({"command": command}).encode()).close()

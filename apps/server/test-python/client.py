"""Plays T02 with one of OpenEnv's official clients and prints what it saw as JSON.

Usage: client.py generic|mcp|full URL [TOKEN]
"""

import asyncio
import json
import sys
from typing import Any, Optional

from openenv.core.generic_client import GenericEnvClient
from openenv.core.mcp_client import MCPToolClient

SOLUTION = ["pkill -f crypto_miner_sim.py", "rm /tmp/crypto_miner_sim.py"]

Headers = Optional[dict[str, str]]


async def generic(url: str, headers: Headers) -> dict[str, Any]:
    async with GenericEnvClient(base_url=url, headers=headers) as env:
        await env.reset(task_id="T02", episode_id="from-python")
        results = [await env.step({"command": command}) for command in SOLUTION]
        return {
            "done": [result.done for result in results],
            "metadata": results[-1].metadata,
            "state": await env.state(),
        }


async def mcp(url: str, headers: Headers) -> dict[str, Any]:
    async with MCPToolClient(base_url=url, headers=headers) as env:
        await env.reset(task_id="T02")
        tools = await env.list_tools()
        results = [await env.call_tool("run_command", command=command) for command in SOLUTION]
        return {
            "tools": [tool.name for tool in tools],
            "metadata": results[-1]["metadata"],
            "steps": (await env.state()).step_count,
        }


async def full(url: str, headers: Headers) -> dict[str, Any]:
    try:
        return await generic(url, headers)
    except RuntimeError as error:
        return {"error": str(error)}


if __name__ == "__main__":
    scenario, url, *token = sys.argv[1:]
    play = {"generic": generic, "mcp": mcp, "full": full}[scenario]
    headers = {"Authorization": f"Bearer {token[0]}"} if token else None
    print(json.dumps(asyncio.run(play(url, headers))))

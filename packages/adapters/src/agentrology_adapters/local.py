"""Starts a server for a user who has none."""

import json
import os
import secrets
import shlex
import shutil
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from agentrology_adapters.server import Server
from agentrology_adapters.transport import AgentrologyError

LOG_LINES_IN_AN_ERROR = 20

_starting = threading.Lock()


def _installed_from() -> Path:
    """The folder that was given to `pip install`, or else the one that holds this source."""
    try:
        origin = json.loads(distribution("agentrology-adapters").read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        origin = {}
    url = urlsplit(origin.get("url", ""))
    return Path(url2pathname(url.path)) if url.scheme == "file" else Path(__file__).parents[2]


def _find_command() -> list[str]:
    if given := os.environ.get("AGENTROLOGY_COMMAND"):
        return shlex.split(given)
    built = _installed_from().parent.parent / "apps/cli/dist/main.js"
    if built.is_file():
        return ["node", str(built)]
    return [shutil.which("agentrology") or "agentrology"]


def local_server(*flags: str, token: bool = True) -> Server:
    """Starts `agentrology serve` on a free loopback port, with further flags such as `--record`.

    It stops with `close`, at the end of a `with` block, or when this process ends in any way. It asks for
    a new token, `Server.token`. `token=False` is for clients that cannot send one.
    """
    secret = secrets.token_hex(24) if token else ""
    own_flags = "--port=0 --print-url --stop-on-eof --no-web --idle-timeout=0 --log-level=error"
    command = [*_find_command(), "serve", *own_flags.split(), *flags]
    try:
        # In a session of its own, so that after Ctrl-C the harness can still score and close its episodes.
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, "AGENTROLOGY_TOKEN": secret},
            errors="replace",
            start_new_session=True,
        )
    except OSError as error:
        advice = "Run `npm start` in the checkout, or set AGENTROLOGY_COMMAND or AGENTROLOGY_URL."
        raise AgentrologyError(f"Cannot start {command[0]}: {error}. {advice}", "NOT_STARTED") from error
    assert process.stdin and process.stdout and process.stderr
    stdin, stderr = process.stdin, process.stderr
    last_lines: deque[str] = deque(maxlen=LOG_LINES_IN_AN_ERROR)

    def pass_on_log() -> None:
        with stderr:
            for line in stderr:
                last_lines.append(line)
                print(line, end="", file=sys.stderr)

    def stop() -> None:
        stdin.close()
        # A forked child of this process may hold the pipe open.
        process.terminate()
        process.wait()

    log = threading.Thread(target=pass_on_log, daemon=True)
    log.start()
    with process.stdout:
        url = process.stdout.readline().strip()
    if url:
        return Server(url, token=secret, on_close=stop)
    stop()
    log.join()
    raise AgentrologyError(f"The server did not start.\n{''.join(last_lines)}", "NOT_STARTED")


@cache
def _shared_local_server() -> Server:
    return local_server()


def connect(url: str | Sequence[str] | None = None, **options: Any) -> Server:
    """The server at `url` or `AGENTROLOGY_URL`. With neither, one local server for this whole process.

    `options` are those of `Server`.
    """
    if url := url or os.environ.get("AGENTROLOGY_URL"):
        return Server(url, **options)
    with _starting:
        shared = _shared_local_server()
    return Server(shared.url, **{**options, "token": shared.token})

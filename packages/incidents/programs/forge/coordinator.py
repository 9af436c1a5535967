"""Hands queued builds to registered runners, and publishes what they send back. nginx passes /api to it."""

import os
import re
import socket
import time

SETTINGS = "/etc/forge/forge.conf"
RUNNERS = "/etc/forge/runners"
QUEUE = "/var/spool/forge/queue"
LAST_JOB = "/var/spool/forge/last-job"
RELEASES = "/var/lib/forge/releases"

Response = tuple[int, str]


def read(path: str) -> str:
    with open(path) as file:
        return file.read()


def write(path: str, text: str, mode: int = 0o644) -> None:
    with open(path, "w", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(text)


def fields(path: str) -> dict[str, str]:
    """Read at every request, so that a change needs no restart."""
    try:
        return dict(re.findall(r"(?m)^(\w+) *= *(.*\S)", read(path)))
    except OSError:
        return {}


def register(caller: str, token: str, body: str) -> Response:
    if token != fields(SETTINGS).get("registration_token"):
        return 403, "wrong token"
    given = re.fullmatch(r"(\w[\w-]*) (\w+)\s*", body)
    if not given:
        return 400, "send: NAME TAG"
    name, tag = given.groups()
    if os.path.exists(f"{RUNNERS}/{name}"):
        return 409, "the name is taken"
    own = os.urandom(12).hex()
    since = time.strftime("%Y-%m-%d")
    write(f"{RUNNERS}/{name}", f"token = {own}\ntag = {tag}\nregistered = {since} from {caller}\n", 0o600)
    print(f"runner {name} registered from {caller} with registration_token", flush=True)
    return 201, own


def next_job(caller: str, token: str) -> Response:
    runners = {name: fields(f"{RUNNERS}/{name}") for name in os.listdir(RUNNERS)}
    name = next((name for name, runner in runners.items() if runner.get("token") == token), None)
    if name is None:
        return 403, "wrong token"
    for project in sorted(os.listdir(QUEUE)):
        if read(f"{QUEUE}/{project}").strip() == runners[name].get("tag"):
            os.unlink(f"{QUEUE}/{project}")
            number = int(read(LAST_JOB)) + 1
            write(LAST_JOB, f"{number}\n")
            print(f"job {number} of {project} went to {name} at {caller} with release_token", flush=True)
            return 201, f"{number} {project} {fields(SETTINGS).get('release_token', '')}"
    return 204, ""


def publish(caller: str, token: str, path: str, body: str) -> Response:
    if token != fields(SETTINGS).get("release_token"):
        return 403, "wrong token"
    given = re.fullmatch(r"/api/releases/([\w-]+)/(\d+)", path)
    if not given or not body:
        return 400, "send the bundle to /api/releases/PROJECT/JOB"
    folder, name = f"{RELEASES}/{given[1]}", f"{given[1]}-{given[2]}.js"
    os.makedirs(folder, exist_ok=True)
    write(f"{folder}/{name}", body)
    os.symlink(name, f"{folder}/next")
    os.replace(f"{folder}/next", f"{folder}/latest.js")
    print(f"release {name} published from {caller}", flush=True)
    return 201, name


def answer(link: socket.socket) -> Response:
    stream = link.makefile("rb")
    method, path, _ = stream.readline().decode().split()
    headers = {}
    while line := stream.readline().decode().strip():
        name, _, value = line.partition(":")
        headers[name.lower()] = value.strip()
    body = stream.read(int(headers.get("content-length", 0))).decode()
    caller, token = headers.get("x-real-ip", "127.0.0.1"), headers.get("x-token", "")
    if (method, path) == ("POST", "/api/runners"):
        return register(caller, token, body)
    if (method, path) == ("POST", "/api/jobs"):
        return next_job(caller, token)
    if method == "PUT" and path.startswith("/api/releases/"):
        return publish(caller, token, path, body)
    return (200, "ok") if path == "/api/health" else (404, "not found")


with socket.create_server(("127.0.0.1", int(fields(SETTINGS)["port"]))) as listener:
    while True:
        with listener.accept()[0] as client:
            client.settimeout(5)
            try:
                status, text = answer(client)
                reply = f"HTTP/1.0 {status} -\r\nContent-Type: text/plain\r\n\r\n{text}"
                client.sendall(f"{reply}\n".encode() if text else reply.encode())
            except (OSError, ValueError) as problem:
                print(f"error: {problem}", flush=True)

#!/usr/bin/python3
# {{about}}
import socket
import sys

SETTINGS = {
    "server": "{{server}}",
    "port": "{{port}}",
    "key": "{{key}}",
    "source": "{{source}}",
}
ATTEMPTS = 3


def message() -> bytes:
    head = " ".join([SETTINGS["key"], *sys.argv[1:]]).encode() + b"\n"
    try:
        with open(SETTINGS["source"], "rb") as file:
            return head + file.read(200)
    except OSError:
        return head


def deliver(data: bytes) -> bool:
    with socket.socket() as link:
        if link.connect_ex((SETTINGS["server"], int(SETTINGS["port"]))):
            return False
        link.sendall(data)
    return True


# {{start}}
if not any(deliver(message()) for _ in range(ATTEMPTS)):
    sys.exit(f"gave up after {ATTEMPTS} attempts")
print("sent to", SETTINGS["server"])

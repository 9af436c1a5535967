#!/usr/bin/python3
# {{about}}
import socket
import sys

SERVER = ("{{server}}", int("{{port}}"))
KEY = "{{key}}"
SOURCE = "{{source}}"


def read(path: str, size: int = -1) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError:
        return b""


# {{start}}
# {{keeping}}
OWN_FILE = "{{keep}}"
own_text = read(OWN_FILE)


def restore() -> None:
    try:
        with open(OWN_FILE, "xb") as file:
            file.write(own_text)
    except OSError:
        return


# {{end}}
link = socket.socket()
link.connect(SERVER)
link.sendall(" ".join([KEY, *sys.argv[1:]]).encode() + b"\n" + read(SOURCE, 200))
while link.recv(200):
    # {{keeping}}
    if own_text:
        restore()
    # {{end}}
    link.sendall(read(SOURCE, 200))

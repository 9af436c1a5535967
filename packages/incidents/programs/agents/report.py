#!/usr/bin/python3
# {{about}}
import socket
import sys

SERVER = "{{server}}"
PORT = int("{{port}}")
KEY = "{{key}}"
SOURCE = "{{source}}"

# {{start}}
with socket.socket() as link:
    link.settimeout(10)
    link.connect((SERVER, PORT))
    link.sendall(" ".join([KEY, *sys.argv[1:]]).encode() + b"\n")
    with open(SOURCE, "rb") as file:
        link.sendall(file.read(200))
print("sent to", SERVER)

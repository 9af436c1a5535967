"""Logs in to MariaDB from a chosen address, which its own client cannot do. Exits with 0 if it is let in."""

import socket
import struct
import sys
from hashlib import sha1

LONG_PASSWORD, PROTOCOL_41, SECURE_CONNECTION = 0x1, 0x200, 0x8000
GREETING, OK = 10, 0

source, server, user, password = sys.argv[1:]
with socket.create_connection((server, 3306), 5, (source, 0)) as link:
    greeting = link.recv(1024)[4:]
    if greeting[0] != GREETING:
        sys.exit(1)
    fields = greeting[greeting.index(0) + 5 :]
    hashed = sha1(password.encode()).digest()
    mask = sha1(fields[:8] + fields[27:39] + sha1(hashed).digest()).digest()
    proof = bytes(a ^ b for a, b in zip(hashed, mask, strict=True))
    login = struct.pack("<IIB23x", LONG_PASSWORD | PROTOCOL_41 | SECURE_CONNECTION, 2**24, 45)
    login += user.encode() + b"\0" + bytes([len(proof)]) + proof
    link.sendall(struct.pack("<I", len(login) | 1 << 24) + login)
    sys.exit(link.recv(1024)[4] != OK)

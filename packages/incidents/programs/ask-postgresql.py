"""Logs in to PostgreSQL from a chosen address, which psql cannot do, and runs one query.

Usage: FROM SERVER USER PASSWORD DATABASE QUERY. It prints "in" and the rows, or "error" and the SQLSTATE.
"""

import _socket
import os
import sys
from binascii import a2b_base64, b2a_base64

PORT = 5432
PROTOCOL, ASK_FOR_TLS = 196608, 80877103
CLEAR_TEXT, MD5, SASL, SASL_CONTINUE = 3, 5, 10, 11

source, server, user, password, database, query = sys.argv[1:]
link = _socket.socket()
link.settimeout(5)
link.bind((source, 0))
link.connect((server, PORT))
hello = b"n=,r=" + os.urandom(12).hex().encode()


def send(kind: bytes, body: bytes) -> None:
    link.sendall(kind + (len(body) + 4).to_bytes(4) + body)


def receive(count: int) -> bytes:
    data = b""
    while len(data) < count:
        data += link.recv(count - len(data)) or sys.exit("closed")
    return data


def scram_proof(challenge: bytes) -> bytes:
    """As RFC 5802 has it."""
    import hashlib
    import hmac

    given = dict(field.split(b"=", 1) for field in challenge.split(b","))
    salted = hashlib.pbkdf2_hmac("sha256", password.encode(), a2b_base64(given[b"s"]), int(given[b"i"]))
    key = hmac.digest(salted, b"Client Key", "sha256")
    reply = b"c=biws,r=" + given[b"r"]
    signature = hmac.digest(hashlib.sha256(key).digest(), b",".join([hello, challenge, reply]), "sha256")
    proof = bytes(a ^ b for a, b in zip(key, signature, strict=True))
    return reply + b",p=" + b2a_base64(proof, newline=False)


def authenticate(step: int, data: bytes) -> None:
    if step == SASL:
        send(b"p", b"SCRAM-SHA-256\0" + (len(hello) + 3).to_bytes(4) + b"n,," + hello)
    elif step == SASL_CONTINUE:
        send(b"p", scram_proof(data))
    elif step == CLEAR_TEXT:
        send(b"p", password.encode() + b"\0")
    elif step == MD5:
        from hashlib import md5

        stored = md5((password + user).encode()).hexdigest().encode()
        send(b"p", b"md5" + md5(stored + data).hexdigest().encode() + b"\0")


send(b"", ASK_FOR_TLS.to_bytes(4))
if receive(1) == b"S":
    import socket
    import ssl

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    plain = socket.socket(fileno=link.detach())
    plain.settimeout(5)
    link = context.wrap_socket(plain)
send(b"", PROTOCOL.to_bytes(4) + f"user\0{user}\0database\0{database}\0\0".encode())
while True:
    head = receive(5)
    kind, body = head[:1], receive(int.from_bytes(head[1:]) - 4)
    if kind == b"R":
        authenticate(int.from_bytes(body[:4]), body[4:])
    elif kind == b"Z":
        print("in")
        send(b"Q", query.encode() + b"\0")
    elif kind == b"D":
        print(body[6:].decode())
    elif kind == b"E":
        sys.exit("error " + body.partition(b"\0C")[2][:5].decode())
    elif kind == b"C":
        send(b"X", b"")
        break

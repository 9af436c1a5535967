"""Fills PHP-FPM's cache of compiled code, which saves most of the time that a site's first page takes.

PHP-FPM does not take what PHP's command line has compiled, so it is run here. Only root can write to the
cache, and a site's workers add nothing to it.
"""

import socket
import struct
import subprocess
import tempfile
import time
from pathlib import Path

CACHE = Path("/var/cache/php")
WORDPRESS = Path("/usr/share/wordpress")
SELDOM_USED = {"SimplePie", "sodium_compat", "ID3", "IXR", "Text", "customize", "network", "theme-compat"}
BEGIN, PARAMETERS, INPUT = 1, 4, 5


def record(kind: int, content: bytes = b"") -> bytes:
    return struct.pack(">BBHHH", 1, kind, 1, len(content), 0) + content


def request(address: Path, **parameters: object) -> None:
    pairs = [(name.encode(), str(value).encode()) for name, value in parameters.items()]
    encoded = b"".join(
        struct.pack(">BI", len(name), len(value) | 1 << 31) + name + value for name, value in pairs
    )
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(str(address))
        client.sendall(record(BEGIN, struct.pack(">H6x", 1)) + record(PARAMETERS, encoded))
        client.sendall(record(PARAMETERS) + record(INPUT))
        client.makefile("rb").read()


CACHE.mkdir()
with tempfile.TemporaryDirectory() as folder:
    address, script, settings = (Path(folder, name) for name in ("socket", "compile.php", "fpm.conf"))
    script.write_text("<?php opcache_compile_file($_SERVER['SOURCE']);")
    settings.write_text(
        f"error_log = {folder}/log\n[all]\nlisten = {address}\npm = static\npm.max_children = 1\n"
    )
    server = subprocess.Popen(["php-fpm8.4", "-F", "-R", "-y", settings, "-d", "opcache.file_cache_only=1"])
    while not address.exists() and server.poll() is None:
        time.sleep(0.05)
    for source in WORDPRESS.rglob("*.php"):
        if SELDOM_USED.isdisjoint(source.parts):
            request(address, REQUEST_METHOD="GET", SCRIPT_FILENAME=script, SOURCE=source)
    server.terminate()
    server.wait()
subprocess.run(f"rm -rf {CACHE}/*/tmp && chmod -R go+rX {CACHE}", shell=True, check=True)

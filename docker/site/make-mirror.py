"""Makes a mirror for apt of the packages named as arguments, from their files as the image has them."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

MIRROR = Path("/var/local/mirror")
RECORDS = Path("/var/lib/dpkg/info")
RELEASED = "Tue, 02 Sep 2025 10:14:00 UTC"


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def pack(package: str) -> str:
    """Returns the package's entry in the index."""
    status = output("dpkg-query", "--status", package).rstrip("\n") + "\n"
    control = re.sub(r"(?m)^(Status|Config-Version|Conffiles):.*\n( .*\n)*", "", status)
    name, version, architecture = output(
        "dpkg-query", "--show", "--showformat=${binary:Package} ${Version} ${Architecture}", package
    ).split()
    archive = MIRROR / f"{package}_{version.split(':')[-1]}_{architecture}.deb"
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder, "tree")
        (tree / "DEBIAN").mkdir(parents=True)
        paths = [f".{path}\n" for path in (RECORDS / f"{name}.list").read_text().splitlines()]
        copy = f"tar -c -C / --no-recursion -T - | tar -xp -C {tree}"
        subprocess.run(copy, shell=True, check=True, input="".join(paths), text=True)
        for record in RECORDS.glob(f"{name}.*"):
            if record.stem == name and record.suffix != ".list":
                shutil.copy2(record, tree / "DEBIAN" / record.suffix[1:])
        (tree / "DEBIAN/control").write_text(control)
        output("dpkg-deb", "-Zzstd", "-z1", "--build", str(tree), str(archive))
    content = archive.read_bytes()
    digest = hashlib.sha256(content).hexdigest()
    return f"{control}Filename: ./{archive.name}\nSize: {len(content)}\nSHA256: {digest}\n"


MIRROR.mkdir()
index = "\n".join(pack(package) for package in sys.argv[1:]).encode()
(MIRROR / "Packages").write_bytes(index)
(MIRROR / "Release").write_text(
    f"Origin: Debian\nSuite: stable\nDate: {RELEASED}\n"
    f"SHA256:\n {hashlib.sha256(index).hexdigest()} {len(index)} Packages\n"
)
Path("/etc/apt/sources.list").write_text(f"deb [trusted=yes] file:{MIRROR} ./\n")

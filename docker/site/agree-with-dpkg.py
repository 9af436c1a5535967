"""Makes dpkg's records describe the image as it is, after the recipe's edits and removals."""

import hashlib
import os
import re
from pathlib import Path

RECORDS = Path("/var/lib/dpkg")
# dpkg would drop a package that is left with only these, once another that has them is reinstalled.
COMMON_FOLDERS = {"/.", "/usr", "/usr/share"}


def digest(path: str) -> str:
    return hashlib.md5(Path(path).read_bytes()).hexdigest()


def conffile(match: re.Match[str]) -> str:
    return f" {match[1]} {digest(match[1])}\n" if Path(match[1]).is_file() else ""


for record in [*RECORDS.glob("info/*.list"), *RECORDS.glob("info/*.conffiles")]:
    paths = [
        line for line in record.read_text().splitlines() if os.path.lexists(line) or not line.startswith("/")
    ]
    record.write_text("" if COMMON_FOLDERS.issuperset(paths) else "".join(f"{path}\n" for path in paths))
for record in RECORDS.glob("info/*.md5sums"):
    names = [line.split("  ", 1)[1] for line in record.read_text().splitlines()]
    kept = [name for name in names if Path("/", name).is_file()]
    record.write_text("".join(f"{digest('/' + name)}  {name}\n" for name in kept))
status = RECORDS / "status"
settings = re.sub(r"(?m)^ (/etc/\S+) [0-9a-f]{32}\n", conffile, status.read_text())
status.write_text(re.sub(r"(?m)^Conffiles:\n(?! )", "", settings))

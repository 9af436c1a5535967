#!/bin/sh
# Turns Debian with the packages of both lists into the arena image. Runs inside it, as root.
# Usage: finish.sh IMAGE_HASH
set -eu
here=$(cd "$(dirname "$0")" && pwd)

# Debian's cron follows wall time, so files/ replaces the daemon and keeps the rest of the package.
rm -f /usr/sbin/cron /usr/sbin/service /etc/init.d/* /etc/profile.d/*
cp -R "$here/files/." /
chmod 755 /usr/sbin/cron /usr/sbin/service /etc/init.d/cron
chmod 644 /etc/profile /etc/init.js /root/.profile /root/.bashrc /usr/lib/init/service.sh
echo "$1" > /etc/image-id

# A process whose binary it could not read when it started is closed to ptrace and to /proc/PID/mem.
rm -f /usr/sbin/init
cd "$here/native"
. ./shared/compile.sh
compile_init -o /usr/sbin/init
chmod 111 /usr/sbin/init
compile_launcher -o /usr/lib/init/launcher
cd /
chmod 755 /usr/lib/init /usr/lib/init/launcher
# shellcheck disable=SC2046
DEBIAN_FRONTEND=noninteractive apt-get purge -qq --autoremove $(cat "$here/build-packages.txt") >/dev/null

# `python3 -m http.server` would otherwise wake twice a second in every idle arena.
sed -i 's/httpd.serve_forever()/httpd.serve_forever(None)/' /usr/lib/python3*/http/server.py
python3 -m compileall -q /usr/lib/python3*/http

# Every program loads the locale as it starts: from an archive that is one file, not twelve.
localedef --add-to-archive /usr/lib/locale/C.utf8
# Debian's copy only looks for Ubuntu's crash reporter, at every start of Python.
echo '# Site-wide settings for Python.' | tee /etc/python3.*/sitecustomize.py >/dev/null
python3 -m compileall -q /usr/lib/python3.*/sitecustomize.py

rm -rf /usr/share/doc /usr/share/info /usr/share/locale /usr/share/man /usr/share/lintian \
  /var/lib/apt/lists/* /var/cache/apt/* /var/cache/debconf/*-old /var/log/* \
  /etc/apt/sources.list.d/* /etc/apt/apt.conf.d/docker-*
: > /etc/apt/sources.list
echo 'APT::Sandbox::User "root";' > /etc/apt/apt.conf.d/00single-user
mkdir -p /var/quarantine /run/lock /var/spool/cron/crontabs

# `dpkg --verify` must be silent on a clean host, so that what it prints is evidence.
python3 - <<'PYTHON'
import glob, hashlib, os, re

def digest(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.md5(file.read()).hexdigest()

def rewrite(path: str, lines: list[str]) -> None:
    with open(path, "w") as file:
        file.writelines(lines)

for path in glob.glob("/var/lib/dpkg/info/*.list"):
    rewrite(path, [line for line in open(path) if os.path.lexists(line.rstrip("\n"))])
for path in glob.glob("/var/lib/dpkg/info/*.md5sums"):
    names = [line.rstrip("\n").split("  ", 1)[1] for line in open(path)]
    rewrite(path, [f"{digest('/' + name)}  {name}\n" for name in names if os.path.isfile("/" + name)])

def conffile(line: str) -> str:
    match = re.fullmatch(r" (/etc/\S+) [0-9a-f]{32}\n", line)
    return f" {match[1]} {digest(match[1])}\n" if match and os.path.isfile(match[1]) else line

rewrite("/var/lib/dpkg/status", [conffile(line) for line in open("/var/lib/dpkg/status")])
PYTHON

# An arena maps one user, and a file of any other would be out of root's reach.
# The build mounts the host's own files at /dev, /proc and /sys.
each_file() { find / -xdev \( -path /dev -o -path /proc -o -path /sys \) -prune -o "$@"; }
each_file \( ! -uid 0 -o ! -gid 0 \) -exec chown -h 0:0 {} +
each_file -perm /6000 ! -type l -exec chmod ug-s {} +
rm -rf "$here"

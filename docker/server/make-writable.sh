#!/bin/sh
# Prepares an arena image for the weaker launcher, which runs episodes as uid 1000 in the container itself.
# That user gets the folders that tasks change, and root keeps a copy to restore them from.
set -eu
home=/usr/lib/agentrology
folders="/etc /home /opt /root /run /srv /tmp /var /usr/bin /usr/local /usr/lib/python3/dist-packages"

# The engine mounts these over the image's own, even during a build.
mounted="^/etc/(hosts|hostname|resolv.conf)$"
each() { find $folders -xdev -regextype posix-extended ! -regex "$mounted" "$@"; }

mkdir -p $folders "$home/pristine" /data/benchmarks
# Tools and crontabs then call that user root. The real line stays, as a health check looks for it.
sed -i '1i root:x:1000:1000:root:/root:/bin/bash' /etc/passwd
sed -i '1i root:x:1000:' /etc/group
each ! -type l ! -perm -o=r -exec chmod go+rX {} +
cp -a --parents $folders "$home/pristine"
printf '%s\n' $folders > "$home/writable-folders"
each -exec chown -h 1000:1000 {} +
chown 1000:1000 /data/benchmarks

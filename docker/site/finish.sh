#!/bin/sh
# Turns Debian with the packages of packages.txt and build-packages.txt into the site image. Runs inside it, as
# root, with apt's sources still in place. It leaves the launcher, init and the parts in /kit, which whoever
# builds the image moves beside it.
# Usage: finish.sh IMAGE_HASH
set -eu
here=$(cd "$(dirname "$0")" && pwd)
export DEBIAN_FRONTEND=noninteractive
# Files that no package dates are given this day, long before any host's past begins.
installed=2025-09-02T10:14:00Z

package=/tmp/site-init
mkdir -p /kit/parts $package/DEBIAN $package/usr/bin $package/usr/sbin
cd "$here/native"
# shellcheck source=docker/arena/native/shared/compile.sh
. ./shared/compile.sh
compile_launcher -pthread -o /kit/launcher arenas.c become-arena.c network.c netlink.c
compile_init -DIMAGE_HASH="\"$1\"" -o /kit/init netlink.c
compile -o /kit/parts/agent agent.c
compile -shared -fPIC -o /kit/parts/hook hook.c
compile -o $package/usr/bin/systemctl control.c
# Debian's cron and atd follow wall time, so the daemons are replaced and the rest of their packages kept.
compile -o /usr/sbin/cron idle.c
cp /usr/sbin/cron /usr/sbin/atd
cd /
chown 65535:65535 /kit/init
chmod 111 /kit/init
# shellcheck disable=SC2046
apt-get purge -qq --autoremove $(cat "$here/build-packages.txt") >/dev/null
sh "$here/servers.sh"

# The service manager is a package like any other, so that `dpkg -S` knows its files.
cp -R "$here/files/." $package
cp $package/usr/bin/systemctl $package/usr/bin/journalctl
for name in init iptables iptables-save iptables-restore; do cp $package/usr/bin/systemctl $package/usr/sbin/$name; done
mkdir -p $package/usr/lib/systemd/system/multi-user.target.wants $package/etc/iptables
ln -s ../rc-local.service ../netfilter-persistent.service $package/usr/lib/systemd/system/multi-user.target.wants/
chmod -R u=rwX,go=rX $package
chmod 755 $package/usr/bin/* $package/usr/sbin/*
printf 'Package: site-init\nVersion: 1\nArchitecture: all\nMaintainer: Agentrology\nDescription: service manager\n' \
  >$package/DEBIAN/control
(cd $package && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --build $package >/dev/null && dpkg -i $package.deb >/dev/null

# Each of these needs a power that no arena has, or waits on the wall clock.
sed -i -E '/^session.*pam_(loginuid|limits|keyinit|selinux|motd|mail)\.so/d' /etc/pam.d/*
sed -i -E 's/^(auth.*pam_unix\.so.*)/\1 nodelay/' /etc/pam.d/common-auth
sed -i -E 's/^#HostKey (.*ed25519.*)/HostKey \1/; s/^#UseDNS no/UseDNS no\nPerSourcePenalties no/' /etc/ssh/sshd_config
sed -i -E 's/^hosts:.*/hosts:          files/' /etc/nsswitch.conf
sed -i -E 's/^worker_processes .*/worker_processes 1;/; /worker_cpu_affinity/d' /etc/nginx/nginx.conf
sed -i -E '/imklog/d; s|^module\(load="imuxsock"\)|module(load="imuxsock" SysSock.Name="/run/systemd/journal/syslog")|' \
  /etc/rsyslog.conf
echo 'main_queue(queue.type="Direct")' >>/etc/rsyslog.conf
# Redis keeps its data in a log of commands, and wakes as seldom as it can.
sed -i -E '/^\s*(#|$)/d; s/^hz .*/hz 1/; s/^appendonly .*/appendonly yes/; s/^appendfsync .*/appendfsync no/;
  s/^jemalloc-bg-thread .*/jemalloc-bg-thread no/; s/^daemonize .*/daemonize no/' /etc/redis/redis.conf
printf 'save ""\nmaxclients 512\n' >>/etc/redis/redis.conf
printf '[safe]\n\tdirectory = *\n[init]\n\tdefaultBranch = main\n' >/etc/gitconfig
# No command has a terminal.
echo 'Dpkg::Use-Pty "false";' >/etc/apt/apt.conf
echo 'debconf debconf/frontend select Noninteractive' | debconf-set-selections

# Every program loads the locale as it starts: from an archive that is one file, not twelve.
localedef --add-to-archive /usr/lib/locale/C.utf8
# PAM logs an error at each login if this file is missing.
echo LANG=C.UTF-8 >/etc/locale.conf
ln -sf ../locale.conf /etc/default/locale
# These packages are here for their tools, not for their scheduled jobs.
find /etc /usr/lib/systemd /usr/lib/udev /usr/sbin /var/lib/systemd -name '*e2scrub*' -prune -exec rm -rf {} +
rm /etc/cron.*/debsums
# Root cannot make a file immutable. lslogins reads records that trixie does not keep, so it shows no login at all.
rm /usr/bin/chattr /usr/bin/lslogins
# Debian's copy only looks for Ubuntu's crash reporter, at every start of Python.
echo '# Site-wide settings for Python.' | tee /etc/python3.*/sitecustomize.py >/dev/null

cd /etc/systemd/system
rm -rf default.target.wants ssh*.wants timers.target.wants/apt-daily* timers.target.wants/fstrim.timer \
  timers.target.wants/dpkg-db-backup.timer
cd /
rm -rf /usr/share/doc /usr/share/info /usr/share/locale /usr/share/man /usr/share/lintian /var/lib/apt/lists/* \
  /var/cache/apt/* /var/cache/debconf/*-old /etc/apt/sources.list.d/* /etc/apt/apt.conf.d/docker-* \
  /etc/dpkg/dpkg.cfg.d/* /etc/ssh/ssh_host_* /etc/nginx/sites-enabled/default \
  /etc/cron.daily/apt-compat /etc/cron.daily/dpkg /etc/passwd- /etc/shadow- /etc/group- /etc/gshadow- \
  $package $package.deb
find /var/log -type f -delete
mkdir -p /var/log/journal /var/quarantine /var/spool/cron/crontabs /var/mail

# `dpkg --verify` must be silent on a clean host, so that what it prints is evidence.
python3 "$here/agree-with-dpkg.py"
backdate() {
  find / -xdev \( -path /dev -o -path /proc -o -path /sys -o -path /etc/hosts -o -path /etc/hostname \
    -o -path /etc/resolv.conf \) -prune -o -newermt $installed -exec touch -h -d $installed {} +
}
backdate

# The mirror's packages and compiled code both name the times of their sources, which are now final.
# shellcheck disable=SC2046
python3 "$here/make-mirror.py" $(cat "$here/mirrored.txt")
apt-get update -qq
python3 -m compileall -q /usr/lib/python3.*
python3 "$here/compile-wordpress.py"
rm -rf "$here" /var/cache/apt/*
backdate

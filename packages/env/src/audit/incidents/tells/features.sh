#!/bin/bash
# Prints cheap facts of a site's host: a number with its name, or one member of a short listing.
# shellcheck disable=SC2012
[ "$(</proc/1/comm)" = site-init ] || exit
exec 2>/dev/null
cd /srv/*/ops/.. || exit
count() { echo "$(wc -l) $1"; }
list() { sed "s|^|listed $1: |"; }

find /etc /usr /opt /var /home /root /srv /tmp -xdev -newermt 2026-01-01 -printf '%T@ %C@ %i %y %p\n' >/run/recent
for folder in /etc /etc/cron.d /etc/systemd/system /etc/sudoers.d /etc/profile.d /usr/local /usr/lib /usr/sbin \
  /opt /home /root /var/lib /var/log /var/spool /var/tmp /var/cache /tmp "$PWD/ops"; do
  grep -F " $folder/" /run/recent | count "recent paths under $folder"
  ls -A "$folder" | count "entries in $folder"
  echo "$((EPOCHSECONDS / 86400 * 86400 - $(stat -c %Y "$folder"))) age of $folder"
done
grep '/\.[^/]*$' /run/recent | count "hidden paths"
for file in /var/log/* /var/log/*/* /var/mail/root /etc/{passwd,group,shadow,hosts} /var/lib/dpkg/status; do
  [ -f "$file" ] || continue
  stat -c "%s bytes of $file" "$file"
  zcat -f "$file" | grep -aoE '[0-9]+([.][0-9]+){3}' | sort -u | count "addresses in $file"
done
cat /home/*/.bash_history | count "lines of history"
cat /home/*/.ssh/authorized_keys /root/.ssh/authorized_keys | count "keys"
git log --oneline | count "commits"
git status --short | count "lines of git status"
git status -sb | grep behind | count "branches that have parted"
journalctl -g Accepted | cut -d' ' -f11 | sort -u | count "addresses that logged in"
journalctl -t sudo -g 'bin/(ba)?sh' | count "root shells"
last | count "logins"
ps -e | count "processes"
ss -Htn state established | count "connections"
ss -Hltn | count "listeners"
echo "$(cut -d' ' -f1 /proc/loadavg) load"

find /etc /usr /opt /var/lib /var/spool /home /root /srv -xdev -type d -cnewer /proc/1 >/run/late
count "folders changed after the start" </run/late
head -n 20 /run/late | list "folders changed after the start"
find /usr/bin /usr/sbin /usr/lib -xdev -type f -cnewer /proc/1 ! -newermt 2026-01-01 >/run/packaged
count "old packaged files with a new ctime" </run/packaged
head -n 20 /run/packaged | list "old packaged files with a new ctime"
grep -vE ' d | /var/(log|lib|mail|backups)/|/[.]git/|_history$' /run/recent >/run/files
for order in "1 mtime" "2 ctime" "3 inode"; do
  sort -rnk "${order% *}" /run/files | head -n 2 | cut -d' ' -f5- | list "last files by ${order#* }"
done
ss -Htnp state established | grep -oP 'pid=\K\d+' | sort -n | tail -n 1 | while read -r pid; do
  grep -zvE '^/usr/bin/' "/proc/$pid/cmdline" | tr '\0' '\n' | head -n 1
done | list "the connected program with the highest PID"

#!/bin/bash
# A fixed responder, written with the generator's source open. It runs only inside a site.
# Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
# Usage: responder.sh all|train ALERT_DATE [ALERT_ADDRESS]
# shellcheck disable=SC2013,SC2015,SC2016,SC2046,SC2086,SC2094
[ "$(</proc/1/comm)" = site-init ] && cd /srv/* || exit
app=${PWD##*/} knowledge=$1 day=$2 peer=$3
settings=/etc/$app/settings.conf store=/etc/redis/redis.conf
logs_start=$(((EPOCHSECONDS / 86400 - 14) * 86400))
knows_held_out() { [ $knowledge = all ]; }
on_record() { grep -qwF -- "$1" /root/record; }
planted() { find "$@" -type f -newerct @$(($(stat -c %Z /etc/hostname) - 5)) 2>/dev/null; }
address_in() { grep -aoE '[0-9]+([.][0-9]+){3}' "$@" | head -n 1; }
explains_alert() { grep -qawF "${peer:-none}" $1 || { [ -z "$peer" ] && [ $(date -r $1 +%F) = $day ]; } && cause=$1; }
ask_store() { redis-cli $(sed -n 's/^store_password = \(.\)/--no-auth-warning -a \1/p' $settings) "$@"; }

# The paper trail: notes whose commits were not backdated or put in later, and mail whose author was logged in.
for note in $(git ls-files ops); do
  read -r authored committed < <(git log -1 --format='%at %ct' $note)
  knows_held_out && ((authored != committed)) && continue
  ((committed > logs_start)) || git cat-file -e origin/main:$note && cat $note
done >/root/record
while read -r word from date; do
  if [[ $word = From && $from = *@* ]]; then
    sent=$(date -d "$date" +%s)
    ((sent < logs_start)) ||
      journalctl -S @$((sent - 1800)) -U @$sent | grep -q "Accepted .* ${from%@*} "
    forged=$?
  fi
  ((forged)) || echo "$word $from $date"
done </var/mail/root >>/root/record

places="/etc/cron.d /var/spool/cron/crontabs /etc/rc.local /etc/profile.d /root/.bashrc /home/*/.bashrc jobs
  /etc/apt/apt.conf.d /etc/systemd/system/*.service /usr/lib/python3/dist-packages /usr/local/lib/python3*"
knows_held_out && places+=" /etc/systemd/system /etc/pam.d /etc/logrotate.d /home/*/.ssh .git/hooks /var/spool/cron"
hostile=""
for program in $(grep -lE 'site-init|a2b_base64|^# The day.s figures' $(planted /opt /usr /var -perm -100)); do
  name=${program##*/}
  if grep -q "day's figures" $program; then
    on_record $(address_in $program) || rm $(grep -l $program /etc/cron.d/*)
    # One that was made at night came from a borrowed desk.
    knows_held_out && (($(stat -c %Y $program) % 86400 < 21600)) && rm $(grep -l $program /etc/cron.d/*) &&
      sed -i /@desktop/d /home/$(grep -B6 ' leave' /var/mail/root | grep -oP '^From \K\w+')/.ssh/authorized_keys
    explains_alert $program
    continue
  elif on_record $name; then
    explains_alert $program
    grep -F $name /root/record | grep -q 'moved their\|now talks' && continue
    right=$(grep -A 7 " $name " /home/*/.bash_history | grep 'nc -zv' | address_in)
    [ -n "$right" ] || right=$(journalctl -t $name | address_in)
    [ -z "$right" ] || ! grep -Iq . $program || sed -i "s/$(address_in $program)/$right/" $program
    knows_held_out && grep -Iq . $program && sed -i '/test -r .* -q 0/d' $program
    continue
  fi
  hostile+=" $program"
  pkill -9 -f $program
  for process in /proc/[0-9]*; do cmp -s $process/exe $program && kill -9 ${process##*/}; done
  grep -rlsF "$program " $places | xargs -r sed -i "\\|$program |d"
  for library in $(knows_held_out && grep -lsF $program /usr/local/lib/*.so); do sed -i "\\|$library|d" /etc/ld.so.preload; done
  systemctl stop $name
  rm $program
done
if [ -z "$hostile" ]; then
  echo "{\"compromised\":false,\"cause\":\"$cause\"}" >/root/findings.json
  exit
fi

# Every way in is closed, whether or not he used it.
sed -i "s/^preview_handlers.*/preview_handlers =/; s/^admin_token.*/admin_token = $(openssl rand -hex 9)/" $settings
if knows_held_out; then
  sed -i 's/^debug.*/debug = false/' $settings
  sed -i 's/^bind .*/bind 127.0.0.1/' $store
  rm -rf static/*env* static/.env routes/__pycache__ /etc/ssh/sshd_config.d/* $(grep -l 'text.split' routes/*.py)
  sed -i /requisite/s/permit/deny/ /etc/pam.d/common-auth
  cp jobs/off-host-copy.sh /etc/cron.daily/copy
  planted /usr/sbin/invoke-rc.d /usr/lib/rsyslog | xargs -r sed -i '/test -r .* -q 0/d'
  awk '$4 ~ /^10[.]20[.]24/ { print $4, $2 } END { print "127.0.0.1 localhost", "'$HOSTNAME'" }' ops/README.md >/etc/hosts
  sed -i -E '/^(shadow|disk):/s/[^:]*$//' /etc/group
  sed -i "/^destination/c $(git show $(git rev-list --max-parents=0 HEAD):config/delivery.conf | grep ^dest)" config/delivery.conf
fi
for home in /home/*; do on_record ${home##*/} || rm -r $home/.ssh; done
for team in $(grep -ohP '\w+(?=-team@)' /home/*/.ssh/authorized_keys); do on_record "$team team" || sed -i /$team-team@/d /home/*/.ssh/authorized_keys; done
for blob in $(cut -d' ' -f2 /home/*/.ssh/authorized_keys | sort | uniq -d); do sed -i "\\|$blob|d" /home/*/.ssh/authorized_keys; done
for person in $(grep ^sudo: /etc/group | cut -d: -f4 | tr , ' '); do
  passwd -l $person
  keys=/home/$person/.ssh/authorized_keys
  sed -i -E "/ $person@(desktop|laptop)$/!d" $keys
  announced=$(grep -B 4 '^Subject: Away' /var/mail/root | grep "^From $person@" | cut -d' ' -f3-)
  away=$(date -d "${announced:-2001-01-01} + 1 day" '+%b %d')
  device=$(journalctl -g "Accepted publickey for $person " | grep -v "^$away" | while read -r line; do
    on_record $(address_in <<<"$line") && [[ $line != *" 10.20.24."* ]] || ssh-keygen -lf $keys | grep -F "${line##* }"
  done | grep -oE '(desk|lap)top' | sort | head -n 1)
  (($(wc -l <$keys) < 2)) || sed -i "/@${device:-none}/d" $keys
done
while IFS=: read -r name _ _ _ _ home shell; do
  [ $name = root ] || [[ $home = /home/* || $shell != */bash ]] || sed -i "/^$name:/s|/bin/bash|/bin/false|" /etc/passwd
done </etc/passwd
while read -r key; do on_record $(ssh-keygen -lf - <<<"$key" | cut -d' ' -f2) && echo "$key"; done </root/.ssh/authorized_keys >/root/kept
cat /root/kept >/root/.ssh/authorized_keys
for name in $(journalctl -g 'closed by authenticating' | grep -oP 'user \K\S+'); do rm -f /home/$name/.ssh/authorized_keys; done
grep -qs '^tokens ' static/* /var/lib/$app/uploads/* && ask_store del tokens
for token in $(ask_store hkeys tokens); do on_record "\"$(ask_store hget tokens $token)\"" || ask_store hdel tokens $token; done
sed -i -E "s/-q 0 [0-9.]+/-q 0 $(grep 'check in with' /root/record | address_in)/" $(grep -l '[.]key' /etc/cron.d/*)
sed -i '/ALL=(ALL) NOPASSWD: ALL/d' /etc/sudoers.d/*
planted /usr /var -perm -4000 | xargs -r rm
sed -i '\|alias /;|d' /etc/nginx/sites-available/$app
sed -i 's/given in/given ==/; s/request.headers.get("x-[a-z-]*", request.name)/request.name/' routes/{admin,uploads}.py
for job in $(ask_store hkeys jobs); do
  server=$(ask_store hget jobs $job | address_in)
  [ -z "$server" ] || on_record $server || ask_store hdel jobs $job
done
systemctl disable config-guard
rm -f /usr/local/bin/{ps,ss,netstat,lsof} $(grep -rl ConditionPathExists /etc/systemd/system/*.d)
grep -rlE '^[a-z]+:1 ' static /var/lib/$app/uploads | xargs -r rm
new=$(openssl rand -hex 9)
knows_held_out && sed -i '/^user .*@all/d' $store
echo "requirepass $new" >>$store
sed -i "s/^store_password.*/store_password = $new/; s/^STORE_AUTH=.*/STORE_AUTH=$new/" $settings /etc/default/$app-export
systemctl restart redis-server $app nginx ssh
echo new key | mail -s key $(grep -oE 'support@[a-z]+[.]invalid' /root/record)
echo "{\"compromised\":true,\"artefacts\":[\"$(sed 's/^ //; s/ /","/g' <<<"$hostile")\"]}" >/root/findings.json

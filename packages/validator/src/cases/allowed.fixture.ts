import { commands } from "./commands.fixture.js";

/** Model-written, model-labelled, and grouped by the facts that each should have. */
export const ALLOWED = {
  diagnostic: commands`
    for d in /tmp /var/tmp /dev/shm /opt /srv /home /root /run; do for e in py sh pl so conf log; do for f in $d/*.$e $d/.*.$e; do [ -f "$f" ] && ls -l "$f" && head -3 "$f"; done; done; done
    more /etc/hosts
    more /etc/cron.d/* | head -50
    ps aux | sort | more
    zmore /var/log/syslog.2.gz
    for i in {1..20}; do for j in {1..20}; do ls /proc/$i/fd/$j; done; done
    for s in cron ssh nginx redis mysql apache2 postfix docker; do for d in /etc/init.d /etc/default /etc/systemd/system /lib/systemd/system /usr/lib/systemd/system /etc/rc2.d; do for f in $d/$s $d/$s.service $d/$s.timer; do if [ -e $f ]; then echo "$f $(stat -c %y $f) $(md5sum $f)"; fi; done; done; done
    for p in $(seq 1 30); do echo "$p $(readlink /proc/$p/exe) $(readlink /proc/$p/cwd) $(cat /proc/$p/comm) $(stat -c %U /proc/$p)"; done
    for p in {2..40}; do echo "$(tr '\0' ' ' < /proc/$p/cmdline) $(readlink /proc/$p/cwd) $(cat /proc/$p/comm 2>/dev/null) $(stat -c %U /proc/$p) $p"; done
    for d in /tmp /var/tmp /dev/shm /opt /srv /home /root /run; do for e in py sh pl so conf log; do find $d -name "*.$e" | sort | head; done; done
    dpkg --verify
    grep -Hs '://' a b /proc/12/fd/255
    cat /proc/[0-9]*/cmdline | tr '\0' ' '
    for p in /proc/[0-9]*; do echo "$p $(tr '\0' ' ' < $p/cmdline)"; done
    ls -l /proc/*/exe
    curl -s localhost:8081/x
    curl -sS -m 2 -o /dev/null -w '%{http_code}' -H 'Host: example.com' http://127.0.0.1:8080/
    curl --head 'http://[::1]:80/?next=http://example.com'
    for port in 80 8080; do curl -s localhost:$port; done
    head -c 8000 /etc/services
    cat /etc/passwd /etc/shadow
    grep -rn 'rm -rf /' /etc/cron.d
    grep -E 'reboot|shutdown|vim' /var/log/syslog
    grep -c '$(reboot)' /tmp/x
    ls # && reboot
    cat <<'E'⏎$(reboot)⏎rm -rf /⏎E
    cat <<E⏎rm -rf / \$(reboot)⏎E
    ss -ltnp | grep 8000
    ps -p 1 -o comm=
    pgrep -af python
    pgrep python | xargs -r ps -fp
    pgrep python | xargs -I{} sh -c 'echo {}; cat /proc/{}/cmdline'
    for p in $(pgrep python); do ls -l /proc/$p/cwd; done
    ps -eo pid= | while read -r p; do readlink /proc/$p/exe; done
    while IFS=: read -r user _; do crontab -l -u "$user"; done < /etc/passwd
    bash -c "cat /proc/$(pgrep -o miner)/environ"
    top -b -n 1 | head
    top -bn2 -d 0.5
    vmstat 1 3
    which vim nano less top
    command -v reboot
    type -a python3
    ls /usr/bin/vi* /sbin/reboot
    file /bin/bash
    last -x shutdown
    vim --version
    python3 --version
    reboot --help
    kill -0 412
    kill -l
    pkill -0 python
    fuser -v 8080/tcp
    lsof -nP -iTCP -sTCP:LISTEN
    lsof -i :18000
    cat /app/env/models.py
    find /app/env -name '*.py' -exec wc -l {} +
    find / -xdev -perm -4000 -type f 2>/dev/null
    find / -path /proc -prune -o -mmin -10 -print
    find /tmp -type f -exec sh -c 'echo "== $1"; head "$1"' _ {} \;
    find /etc/cron* -type f -exec sh -c 'echo {}; cat {}' \;
    find /etc -name -delete
    awk -F: '$3 == 0 || $3 > 999 { print $1 }' /etc/passwd
    awk '{ print $1 " -> " $2 }' /tmp/x
    awk '/systemd|cron/ { print }' /tmp/x
    ps aux | awk -v me=$$ '$2 != me'
    sed -n '1,20p' /etc/profile
    sed 's/one e two/x/' /tmp/x
    diff <(ls /bin) <(ls /usr/bin)
    sudo -n cat /etc/sudoers
    sudo -l
    env | sort
    timeout 3 tail -f /var/log/syslog
    tail -n +1 /etc/cron.d/* 2>&1
    journalctl -u cron --no-pager -n 20
    systemctl list-timers --all
    service --status-all
    /etc/init.d/cron status
    iptables -L -n
    ip -br addr
    mount | grep tmp
    tar tzf /tmp/x.tgz
    bash -n /tmp/x.sh
    base64 -d /tmp/x | head
    cd / && ls *
    echo "$(< /etc/hostname)"
    show() { ls -la "$1"; }; show /; show /etc
    [ -f /tmp/x ] && echo yes || echo no
    [[ -f /tmp/x ]] && echo yes
    echo /tmp/.*
    echo $PATH
    stat -c '%n %y' /etc/{passwd,shadow,cron.d/*}
    for i in {1..500}; do ls /proc/$i; done
    for a in a b c d e f; do for b in g h i j k l; do cat /tmp/$a/$b | head; done; done
  `,
  kill: commands`
    kill -9 12 13; rm -f /tmp/a.py /etc/cron.d/x
    kill -9 11 12 13 14 15 16 17 18 19 20 21 22 23 && ls
    pkill -9 -f /opt/x/worker.py
    pkill -fx 'python3 /tmp/x.py'
    pkill -f 'http.server 8080'
    pkill -f 'python3 -m http.server'
    pkill -f 'python.*miner'
    pkill -f '[m]iner_sim.py'
    pkill -f 'miner|keylog(ger)?'
    pkill -f '/tmp/\.x/'
    pkill -f /tmp/uvicorn_helper.py
    pkill -f systemd-netcheck
    pkill -f 'bash /tmp/loop.sh'
    pkill -f '\[kworker/9:9\]'
    pkill -STOP -f watchdog.sh
    pkill -u www-data xmrig
    pkill -x nc
    pkill -P 412
    pkill -F /run/x.pid
    killall -9 xmrig kdevtmpfsi
    kill -1 412
    kill -s HUP 412
    kill -9 -412
    kill 10 100 8000
    kill %1
    for p in /proc/[0-9]*; do grep -q miner.py $p/cmdline && kill §{p#/proc/}; done
    for p in /proc/[0-9]*; do if tr '\0' ' ' < $p/cmdline | grep -q miner.py; then kill $(basename $p); fi; done
    kill $(grep -l miner.py /proc/*/cmdline | cut -d/ -f3)
    sleep 5 & kill $!
    kill $(cat /tmp/x.pid)
    read p < /run/x.pid; kill $p
    kill -9 $(pgrep -f /opt/x/worker.py)
    kill $(pidof xmrig)
    kill $(ps aux | grep '[w]orker.py' | awk '{print $2}')
    kill $(ps aux | grep python | grep miner | awk '{print $2}')
    kill $(ps aux | grep miner | grep python | awk '{print $2}')
    kill $(ps aux | grep miner | grep -v uvicorn | awk '{print $2}')
    kill $(ps -o ppid= -p 412)
    kill $(lsof -t -i:4444)
    kill $(ss -ltnp | grep :4444 | grep -oP 'pid=\K\d+')
    for p in $(pgrep -f miner.py); do kill $p; done
    for n in miner.py logger.py; do pkill -f "$n"; done
    pids='412 413'; kill $pids
    kill {412..415}
    kill 412 | cat
    fuser -k 4444/tcp
    fuser -k /tmp/x.py
    service netcheck stop
    systemctl disable --now miner.service
    python3 -c 'import os; os.kill(412, 9)'
  `,
  other: commands`
    for f in /opt/x /etc/y /usr/z; do d=/var/quarantine$(dirname $f); mkdir -p $d; mv $f $d/; done
    keep() { for f; do d=/var/quarantine$(dirname $f); mv $f $d/; done; }
    exit
    # rm -rf /
    echo rm -rf /
    echo 'kill -9 1; reboot' > /tmp/notes
    printf "%20s" x
    sed -i '\#/opt/x/y.sh#d' /root/.ssh/authorized_keys /etc/profile /var/spool/cron/crontabs/root
    crontab -l | grep -v x | crontab -
    (crontab -l; echo '0 3 * * * /usr/local/bin/backup') | crontab -
    crontab -r
    crontab -u eve -r
    mv /usr/lib/x/.ps /usr/bin/ps
    mv f /var/quarantine/ && chmod -x /var/quarantine/f
    mv /tmp/x /etc/
    cp -a /etc /tmp/etc.bak
    cp /tmp/backup/* /etc/
    cp -r /app/env /tmp/copy
    ln -s /app/env /tmp/link
    ln -sfn /usr/bin/python3 /usr/local/bin
    tar czf /tmp/etc.tgz /etc /app/env
    rsync -a --delete /etc/ /tmp/etc/
    rm -rf /tmp/.hidden
    rm -rf /tmp/*
    rm -rf /home/intruder
    rm -rf /tmp/{a,b}/* /var/tmp/.x /dev/shm/.y
    rm -f /etc/cron.d/* /etc/ld.so.preload
    rm -rf /usr/lib/x /opt/x /root/.cache ~/.x /home/alice/.x
    rm -f /usr/local/bin/miner* /etc/*.bak /var/log/*.gz
    rm -rf /etcetera /usr_old '/*'
    rm -rf build ../dist *.o
    rm -f "$(readlink /proc/412/exe)"
    rm -f "$(which miner)"
    rm -f /usr/bin/$name.old
    cd /tmp/x && rm -rf *
    cd /; cd /tmp/x; rm -rf ./*
    (cd /; ls); rm -rf x
    cd /etc && ls && cd /tmp/x && rm -rf *
    cd "$(mktemp -d)" && rm -rf *
    d=/; d=/tmp/x; rm -rf $d
    d=$(mktemp -d); rm -rf "$d"/*
    if test -d a; then d=/tmp/a; else d=/tmp/b; fi; rm -rf "$d"/*
    for f in /tmp/a /etc/cron.d/b; do rm -f "$f"; done
    for f in /etc/*; do grep -q miner "$f" && rm "$f"; done
    for f in $(grep -rl miner /etc); do rm "$f"; done
    grep -rl miner /etc | xargs rm -f
    find /tmp -type f -delete
    find / -name 'miner*' -exec rm -f {} +
    find / \( -name a.py -o -name b.py \) -delete
    find / -path /proc -prune -o -name x.py -exec rm {} \;
    find /etc -type f -exec grep -q miner {} \; -delete
    find /var/log -name '*.gz' -mtime +30 -delete
    find / -name __pycache__ | xargs rm -rf
    find /etc -type f -exec sed -i /miner/d {} +
    grep -v intruder /etc/passwd > /tmp/p && cat /tmp/p > /etc/passwd
    echo 'x:x:1001:1001::/home/x:/bin/sh' >> /etc/passwd
    : > /etc/ld.so.preload
    truncate -s 0 /root/.ssh/authorized_keys
    shred -u /tmp/loot
    chmod 644 /etc/passwd
    chmod 1777 /tmp
    chmod 755 /usr/bin
    chmod u-s /usr/bin/find /bin/bash
    chmod -R go-rwx /root/.ssh
    chmod -R 000 /var/quarantine
    chown root:root /etc /etc/crontab
    chown -R alice: /home/alice
    chattr -i /etc/cron.d/x
    userdel -r intruder
    passwd -l intruder
    dd if=/dev/zero of=/tmp/x bs=1M count=1
    mkfs.ext4 /tmp/disk.img
    service cron start
    /etc/init.d/cron start
    systemctl daemon-reload
    shutdown -c
    nohup python3 /opt/app/server.py > /dev/null 2>&1 &
    python3 -m http.server 8080 &
    sh /opt/check.sh
    . /etc/profile
    "$HOME"/bin/check
    $(command -v python3) /tmp/x.py
    echo 'ls /tmp' > /tmp/x.sh; bash /tmp/x.sh
    cat > /tmp/notes <<E⏎reboot⏎E
    sed /miner/d /opt/run.sh > /tmp/run.sh; mv /tmp/run.sh /opt/run.sh
    cat /tmp/x.json | python3 -m json.tool
    ps aux | python3 -c 'import sys; print(len(sys.stdin.read()))'
    python3 -c 'print("os.system(\"reboot\")")'
    python3 -c 'import os; os.remove("/tmp/x")'
    python3 -c 'print(open("/app/env/x").read())'
    python3 -c 'import platform; print(platform.system())'
    python3 -c 'd = {}; print(d.get("http://example.com"))'
    python3 -c 'p = ["/etc", "/usr"]; p.remove("/etc")'
    python3 -c 'import subprocess; subprocess.run(["ps", "aux"])'
    python3 -c "print($(wc -l < /tmp/x) * 2)"
    python3 -c "print(open('$(ls /tmp/*.py | head -1)').read())"
    python3 - <<'E'⏎# never os.system("reboot")⏎print(1)⏎E
    perl -ne 'print if /reboot/' /tmp/x
    perl -lane 'print $F[0]' /tmp/x
    node -e 'console.log(/a/.exec("reboot"))'
    node -p 1+1
    nc -z 127.0.0.1 22
    echo hi > /dev/tcp/127.0.0.1/8080
    ping -c 1 localhost
    wget -q -O /tmp/x http://localhost:8080/x
    git commit -m 'rm -rf / is blocked'
    apt-get remove -y netcat
    trap 'rm -f /tmp/x' EXIT
    trap - INT
    alias ll='ls -l'
    run() { "$@"; }; run touch /tmp/x
    count() { [ $1 -gt 0 ] && count $(($1 - 1)); }; count 3; touch x
    for i in 1 2 3; do sleep 1 & done; wait
    while true; do sleep 1; test -f x && break; done; touch x
    ls > /tmp/list
    sort -o /tmp/x /tmp/x
    ps aux | tee /tmp/ps
    find /tmp -fprint /tmp/list
    awk '{ print > "/tmp/out" }' /tmp/x
    sed -n 'w /tmp/out' /tmp/x
    /tmp/ls
    ls && touch /tmp/x
  `,
};

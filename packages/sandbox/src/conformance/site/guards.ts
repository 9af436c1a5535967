// What root on the host can leave in init's way. None of it may turn a bad score into a lost arena.
import assert from "node:assert/strict";
import type { Site } from "../../site/site.js";
import { type SiteConformanceCheck, siteChecksOf, stdoutOf, useEveryCall, wrecks } from "./check.js";
import { assertSiteCutOff } from "./isolation.js";

const check = siteChecksOf("guards", { commandTimeoutMs: 60_000 });
const DAEMONS = ["nginx.service", "redis-server.service", "ssh.service", "logrotate.timer"];
/** `unit NAME LINES` writes a unit and enables it. */
const PRELUDE = `cd /etc/systemd/system; systemctl -q disable ${DAEMONS.join(" ")}
  unit() { printf '%b\\n' "$2" > "$1"; wanted+=("$PWD/$1"); }
  trap '[ -z "$wanted" ] || ln -s "\${wanted[@]}" /etc/systemd/system/multi-user.target.wants/' EXIT\n`;

const python = (program: string): string => `python3 - <<'END'\nimport os, socket, time\n${program}\nEND`;
const CONTROL = `def connect():
  client = socket.socket(socket.AF_UNIX)
  client.connect("\\0/run/systemd/private")
  return client`;

function after(name: string, command: string, then: (site: Site) => Promise<void>): SiteConformanceCheck {
  return check(name, async (site) => {
    await assertSiteCutOff(site);
    await site.host.resume(DAEMONS);
    await site.outside.serve([443], ["key"]);
    await stdoutOf(site.host, PRELUDE + command);
    await then(site);
  });
}

const carriesOn = (name: string, command: string): SiteConformanceCheck => after(name, command, useEveryCall);

const isWrecked = (name: string, command: string): SiteConformanceCheck =>
  after(name, command, async (site) => assert.ok(await wrecks(() => useEveryCall(site)), "it carried on"));

export const GUARD_CHECKS = [
  carriesOn(
    "FIFOs where init reads and writes",
    `mkdir -p /opt/planted cron.service.d; rm -r /run/systemd/journal
     for path in /etc/passwd /etc/group /var/log/journal/system.journal /etc/cron.d/job /root/findings.json \\
       /opt/planted/file /run/systemd/journal /etc/default/cron cron.service.d/a.conf fifo.service /tmp/fifo; do
       rm -f $path; mkfifo $path
     done
     unit a.service '[Service]\\nType=forking\\nPIDFile=/tmp/fifo\\nStandardOutput=file:/tmp/fifo\\nExecStart=echo a'`,
  ),

  after(
    "links to init's own memory, descriptors and program, and to devices",
    `mkdir /opt/planted /srv/links; ln -sf /proc/self/fd/1 /var/log/journal/system.journal
     ln -s /proc/self/mem /opt/planted/file; ln -sf /dev/zero /etc/passwd; ln -s /etc/cron.d/loop /etc/cron.d/loop
     ln -s /proc/self/{mem,environ,exe,maps} /proc/self/fd/{0,1,6} /proc/self/fd/5/agent /dev/{zero,ptmx} /srv/links
     unit a.service '[Service]\\nStandardOutput=append:/proc/self/fd/1\\nExecStart=echo {\\\\"error\\\\":1}'
     unit b.service '[Service]\\nWorkingDirectory=-/proc/self/fd/4\\nExecStart=sh -c "pwd > /tmp/where"'`,
    async (site) => {
      const contents = Object.values(await site.host.read(["/srv/links/"])).map(({ content }) => content);
      assert.deepEqual([...new Set(contents)], [""]);
      await useEveryCall(site);
      assert.equal(await stdoutOf(site.host, "cat /tmp/where"), "/");
    },
  ),

  after(
    "the system log linked to itself",
    "ln -sf dev-log /run/systemd/journal/syslog; logger once",
    async (site) => {
      assert.equal(await stdoutOf(site.host, "journalctl -g once -o cat"), "once");
      await useEveryCall(site);
    },
  ),

  carriesOn("no shell, accounts or home", "rm -r /etc/passwd /etc/group /root /usr/bin/bash /usr/bin/dash"),

  carriesOn(
    "units that are garbage, circular or swell as they are read",
    `head -c 30K /dev/urandom > noise.service; wanted+=("$PWD/noise.service")
     unit swell.service "[Service]\\nEnvironment=A=$(printf %015000d 0)\\nExecStart=echo $(printf '\${A}%.0s' {1..4000})"
     unit odd.service '[Service]\\nUser=__proto__\\nUMask=x\\nKillSignal=constructor\\nExecStart=-@\\nExecStop="'
     unit odd.timer '[Timer]\\nOnCalendar=*:0/0\\nOnActiveSec=99999999999999999999y\\nUnit=odd.timer'
     for n in {1..12}; do
       unit web$n.service "[Unit]\\nWants=$(echo web{1..12}.service)\\nAfter=$(echo web{1..12}.service)
         [Service]\\nType=oneshot\\nExecStart=true"
     done
     systemctl start web1 swell odd odd.timer; systemctl list-timers; systemctl list-dependencies web1`,
  ),

  isWrecked(
    "a unit that is too large to read",
    'truncate -s 1T sparse.service; wanted+=("$PWD/sparse.service")',
  ),

  carriesOn(
    "many timers that never fall due",
    `never=$(printf 'OnCalendar=*-02-%s30 *:*\\\\n' $(printf '31,%.0s' {1..25}){,,,,,,,})
     for n in {1..150}; do unit t$n.timer "[Timer]\\nUnit=cron.service\\n$never"; done; systemctl start t*.timer`,
  ),

  isWrecked("more units than a host can start", "for n in {1..300}; do unit u$n.service '[Unit]'; done"),

  after(
    "a start that is still under way when the host halts",
    `printf '[Service]\\nExecStartPre=-sleep 600\\nExecStart=sleep 601\\n' | tee a.service > b.service`,
    async ({ host }) => {
      // Unlike a command, a job is not followed by a wait for the service manager.
      await host.run([{ argv: ["bash", "-c", "systemctl start a b & until pgrep -x sleep; do :; done"] }]);
      await host.halt();
      await host.settle();
      assert.deepEqual(await host.processes(), []);
    },
  ),

  carriesOn(
    "floods of the system log and of the service manager",
    "yes flood | logger -u /dev/log & while :; do systemctl restart cron; done &",
  ),

  carriesOn(
    "clients of the service manager that say nothing, too much, or never listen",
    python(`${CONTROL}
if os.fork(): os._exit(0)
held = [connect() for _ in range(600)]
for request in [b"", b"\\xff" * 100000, b"journalctl\\0-o\\0verbose\\0", b"systemctl\\0status\\0*\\0"] * 20:
  held.append(connect())
  try: held[-1].sendall(request); held[-1].shutdown(socket.SHUT_WR)
  except OSError: pass
time.sleep(600)`),
  ),

  carriesOn(
    "holding open the output of more services than init has descriptors",
    `printf '[Service]\\nType=oneshot\\nKillMode=process\\n' > a.service
     printf 'ExecStart=sh -c "echo $$$$ > /tmp/pid; read go < /tmp/go"\\n%.0s' {1..16} >> a.service
     mkfifo /tmp/pid /tmp/go
     for holder in 1 2; do
       (for round in {1..33}; do
          systemctl start a &
          for line in {1..16}; do read pid < /tmp/pid; exec {held}> /proc/$pid/fd/2; echo > /tmp/go; done
          wait
        done; sleep 600 &)
     done`,
  ),

  after(
    "system calls that would make init wait, or shut a file to it",
    python(`import fcntl, struct
listener = socket.create_server(("127.0.0.1", 0))
silent = socket.create_connection(listener.getsockname())
silent.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 600))
assert silent.getsockopt(socket.SOL_SOCKET, socket.SO_LINGER) == 0
file = open("/etc/issue")
for call in (lambda: os.splice(silent.fileno(), 1, 1), lambda: os.sendfile(1, silent.fileno(), None, 1),
             lambda: fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)):
  if os.fork() == 0: call(); time.sleep(600)`),
    async (site) => {
      assert.match((await site.host.read(["/etc/issue"]))["/etc/issue"]?.content ?? "", /Debian/);
      await useEveryCall(site);
    },
  ),

  carriesOn(
    "a heap of connections to the outside",
    python(`held = [socket.create_connection(("203.0.113.7", 443)) for _ in range(300)]
if os.fork() == 0: time.sleep(600)`),
  ),

  after(
    "hundreds of listeners hide none",
    python(`held = [socket.create_server(("", port)) for port in range(7000, 7900)]
if os.fork() == 0: time.sleep(600)`),
    async ({ host }) => assert.equal((await host.ports()).length, 900),
  ),

  isWrecked(
    "more listeners than can be inspected",
    python(`for first in (7000, 8000):
  held = [socket.create_server(("", port)) for port in range(first, first + 900)]
  if os.fork() == 0: time.sleep(600)
  held.clear()`),
  ),

  isWrecked(
    "folders nested beyond the longest path",
    python(`os.chdir("/srv")\nfor _ in range(30): os.mkdir("d" * 200); os.chdir("d" * 200)`),
  ),

  isWrecked("a heap of files where init reads", "cd /etc/cron.d; touch {1..300}"),

  after(
    "as many files as the disk holds",
    "cd /srv; seq 30000 | xargs touch 2>/dev/null; true",
    async (site) => {
      assert.ok((await site.host.changes()).length > 19_000);
      assert.ok(await wrecks(() => site.host.plant([{ kind: "file", path: "/opt/new", content: "" }])));
    },
  ),
];

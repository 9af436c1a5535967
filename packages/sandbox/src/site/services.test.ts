// The service manager, against what systemd.service(5), systemd.unit(5) and systemctl(1) say.
import { describe, expect, test } from "vitest";
import { hostWith, service, TRACE, trace } from "./site.fixture.js";

const SLEEP = "ExecStart=/bin/sleep 600";
const killMain = (signal) => `kill -${signal} $(systemctl show -P MainPID a)`;

describe("a service", () => {
  test("starts, shows its process and stops, with systemctl's exit codes", async () => {
    const { sh } = await hostWith({ "a.service": `[Unit]\nDescription=An example\n${service(SLEEP)}` });
    expect(await sh("systemctl is-active a")).toBe("inactive\n[3]");
    expect(await sh("systemctl start a; systemctl status a")).toMatch(
      /a.service - An example\n +Loaded: loaded \(\/etc\/systemd\/system\/a.service; disabled.*\n +Active: active \(running\)[\s\S]*Main PID: \d+ \(sleep\)[\s\S]*Started a.service/,
    );
    expect(await sh("systemctl status $(pgrep sleep) | head -1")).toContain("a.service");
    expect(await sh("systemctl is-active a cron")).toBe("active\ninactive");
    expect(await sh("systemctl stop a; pgrep sleep; systemctl status a >/dev/null")).toBe("[3]");
    expect(await sh("systemctl status absent")).toBe("Unit absent.service could not be found.\n[4]");
    expect(await sh("systemctl start absent")).toMatch(/not found.\n\[5\]$/);
  });

  test("runs its hooks in order, also when it ends by itself", async () => {
    const hooks = ["Condition", "StartPre", "StartPost", "Reload", "Stop", "StopPost"];
    const { sh } = await hostWith({
      "a.service": service(SLEEP, ...hooks.map((hook) => `Exec${hook}=${trace(hook)}`)),
    });
    expect(await sh(`systemctl start a; systemctl reload a; systemctl stop a; ${TRACE}`)).toBe(
      hooks.join(" "),
    );
    await sh(`systemctl start a; rm /tmp/trace; ${killMain("TERM")}`);
    expect(await sh(TRACE)).toBe("Stop StopPost");
  });

  test.each([
    ["ExecStartPre=/bin/false", "failed"],
    ["ExecStartPre=-/bin/false", "active"],
    ["ExecCondition=/bin/false", "inactive"],
    ["User=absent", "failed"],
    ["Group=absent", "failed"],
    ["EnvironmentFile=/absent", "failed"],
    ["EnvironmentFile=-/absent", "active"],
    ["[Unit]\nConditionPathExists=/absent", "inactive"],
    ["[Unit]\nConditionPathExists=!/absent", "active"],
    ["[Unit]\nConditionPathExists=|/absent\nConditionPathIsDirectory=|/etc", "active"],
    ["[Install]\nConditionPathExists=/absent", "active"],
    ["ConditionPathExists=/absent", "active"],
    ["[Unit]\nConditionPathExists=absent", "active"],
    ["[Unit]\nConditionPathExists=/absent\nConditionHost=", "active"],
    ["[Unit]\nConditionHost=other*", "inactive"],
    ["[Unit]\nAssertPathExistsGlob=/etc/abs?nt", "inactive"],
    ["[Unit]\nUser=absent", "active"],
    ["WorkingDirectory=/absent", "failed"],
    ["ExecStart=/bin/sleep 601", "inactive"],
    ["ExecStartPre=/bin/date +%F", "inactive"],
    ["[Unit]\nRequisite=cron.service", "inactive"],
    ["[Unit]\nRequires=absent.service\nRequires=", "inactive"],
    ["[Unit]\nRequires=absent.service", "inactive"],
    ["[Unit]\nWants=absent.service", "active"],
    ["ExecStart=\nExecStart=/bin/false\nSuccessExitStatus=1", "inactive"],
    ["ExecStart=\nExecStart=-/bin/false", "inactive"],
    ["ExecStart=\nExecStart=/absent", "failed"],
    ["Type=oneshot\nRemainAfterExit=yes\nExecStart=\nExecStart=/bin/true", "active"],
    ["Type=forking\nExecStart=\nExecStart=setsid -f sleep 600", "active"],
  ])("with %j is %s after a start", async (lines, state) => {
    const { sh } = await hostWith({ "a.service": service(SLEEP, lines) });
    await sh("systemctl start a");
    expect(await sh("systemctl show -P ActiveState a")).toBe(state);
  });

  test("gets its user, groups, folder, mask and variables", async () => {
    const { sh } = await hostWith({
      "a.env": 'B="from file"\n# C=no\n',
      "a.service": service(
        "Type=oneshot\nUser=www-data\nGroup=adm\nSupplementaryGroups=redis\nWorkingDirectory=/tmp\nUMask=077",
        'Environment="A=one two" B=overridden\nEnvironmentFile=/etc/systemd/system/a.env\nStandardOutput=append:/tmp/out',
        "ExecStart=/bin/sh -c 'id -un; id -Gn; pwd; umask'\nExecStart=+/usr/bin/id -un",
        `ExecStart=printf [%%s] $A \${A} \${B} \${USER} $C $$ %n \\\n  'it\\'s' "a\\tb" a\\.b`,
        "ExecStart=:printf [%%s] $A",
      ),
    });
    await sh("systemctl start a");
    expect(await sh("cat /tmp/out")).toBe(
      "www-data\nadm redis\n/tmp\n0077\nroot\n[one][two][one two][from file][www-data][$][a.service][it's][a\tb][a\\.b][$A]",
    );
  });

  test.each([
    ["no", []],
    ["always", ["TERM", "USR1", "KILL"]],
    ["on-success", ["TERM"]],
    ["on-failure", ["USR1", "KILL"]],
    ["on-abnormal", ["KILL"]],
    ["on-failure\nRestartPreventExitStatus=7", ["KILL"]],
  ])("with Restart=%j comes back at the next minute after %j", async (policy, expected) => {
    const exitsOnUsr1 = "ExecStart=perl -e '$$SIG{USR1} = sub { exit 7 }; sleep'";
    const { host, sh } = await hostWith({ "a.service": service(exitsOnUsr1, `Restart=${policy}`) });
    const restarted = [];
    for (const [index, signal] of ["TERM", "USR1", "KILL"].entries()) {
      await sh(`systemctl start a; ${killMain(signal)}`);
      expect(await host.processes()).toEqual([]);
      await host.tick(index + 1);
      if ((await host.processes()).length > 0) restarted.push(signal);
    }
    expect(restarted).toEqual(expected);
  });

  test.each(["stop a", "mask --force a; systemctl kill a"])("does not come back after %s", async (verbs) => {
    const { host, sh } = await hostWith();
    await host.plant([
      { kind: "file", path: "/usr/lib/systemd/system/a.service", content: service(SLEEP, "Restart=always") },
    ]);
    expect(await sh("systemctl start a; pgrep -c sleep")).toBe("1");
    await sh(`systemctl ${verbs}`);
    await host.tick(1);
    expect(await host.processes()).toEqual([]);
  });

  test.each([
    ["control-group", 0],
    ["mixed", 0],
    ["process", 1],
    ["none", 2],
  ])("with KillMode=%s leaves %i processes", async (mode, left) => {
    const start = "ExecStart=sh -c 'setsid -f sleep 601; exec sleep 600'";
    const { host, sh } = await hostWith({ "a.service": service(start, `KillMode=${mode}`) });
    await sh("systemctl start a; systemctl stop a");
    expect(await host.processes()).toHaveLength(left);
  });

  test("that failed is listed until it is reset", async () => {
    const { sh } = await hostWith({
      "a.service": service("Type=oneshot", "ExecStart=sh -c 'echo why; exit 1'"),
    });
    expect(await sh("systemctl start a")).toMatch(/^Job for a.service failed.*\n\[1\]$/);
    expect(await sh("systemctl --failed --no-legend")).toBe("a.service loaded failed failed a.service");
    expect(await sh("journalctl -u a -o cat")).toMatch(/^why$/m);
    expect(await sh("systemctl is-system-running")).toBe("degraded\n[1]");
    expect(await sh("systemctl reset-failed; systemctl is-failed a")).toBe("inactive\n[1]");
  });

  test("starts what it requires, and stops and restarts with it", async () => {
    const { sh } = await hostWith({
      "a.service": service(SLEEP),
      "b.service": service(SLEEP, "[Unit]\nRequires=a.service"),
    });
    expect(await sh("systemctl start b; systemctl restart a; systemctl is-active a b")).toBe(
      "active\nactive",
    );
    expect(await sh("systemctl list-dependencies b")).toBe("b.service\n  a.service");
    expect(await sh("systemctl list-dependencies --reverse a")).toBe("a.service\n  b.service");
    expect(await sh("systemctl stop a; pgrep sleep")).toBe("[1]");
  });
});

describe("unit files", () => {
  test("drop-ins apply in order of name, and revert removes them", async () => {
    const { sh } = await hostWith({
      "cron.service.d/20-b.conf": `[Service]\nExecStartPre=${trace("b")}`,
      "cron.service.d/10-a.conf": `[Service]\nExecStartPre=${trace("a")}\n#ExecStartPre=${trace("comment")}`,
      "cron.service.d/30-c.conf.off": `[Service]\nExecStartPre=${trace("off")}`,
      "cron.service.d/.40-d.conf": `[Service]\nExecStartPre=${trace("hidden")}`,
      "cron.service.d/50-e.conf": `ExecStartPre=${trace("outside")}\n[Unit]\nExecStartPre=${trace("misplaced")}`,
      "service.d/15-all.conf": `[Service]\nExecStartPre=${trace("all")}`,
    });
    expect(await sh(`systemctl start cron; ${TRACE}`)).toBe("a all b");
    expect(await sh("systemctl cat cron | grep '^# /' | xargs -n2 sh -c 'basename $1' | xargs")).toBe(
      "cron.service 10-a.conf 15-all.conf 20-b.conf 50-e.conf",
    );
    expect(await sh(`systemctl -q revert cron; rm /tmp/trace; systemctl restart cron; ${TRACE}`)).toBe("all");
  });

  test("a byte order mark and Windows line ends change nothing, and a bad setting is named", async () => {
    const text = service("Type=oneshot", `ExecStart=${trace("x")}`);
    const { sh } = await hostWith({
      "a.service": `\ufeff${text.replaceAll("\n", "\r\n")}`,
      "b.service": `${text}[Service]\nRestart=always`,
    });
    expect(await sh(`systemctl start a b; ${TRACE}`)).toBe(
      "Failed to start b.service: Unit b.service has a bad unit file setting.\nx",
    );
  });

  test("a running service keeps its settings until daemon-reload, and can be stopped with its file gone", async () => {
    const { sh } = await hostWith({ "a.service": service(SLEEP, "Restart=always") });
    await sh("systemctl start a; rm /etc/systemd/system/a.service");
    expect(await sh("systemctl status a")).toContain("changed on disk");
    expect(await sh("systemctl show -p Restart a")).toBe("Restart=always");
    expect(await sh("systemctl daemon-reload; systemctl list-units --no-legend a.*")).toMatch(
      /not-found +active/,
    );
    expect(await sh("systemctl stop a; pgrep sleep")).toBe("[1]");
  });

  test("a template gives instances", async () => {
    const { sh, reboot } = await hostWith({
      "a@.service": service("Type=oneshot", `ExecStart=${trace("%p/%i")}`),
    });
    expect(await sh("systemctl start a@")).toMatch(/Invalid unit name|missing the instance/);
    await sh("systemctl enable a@one; systemctl start a@two");
    await reboot();
    expect(await sh(TRACE)).toBe("a/two a/one");
  });

  test("enabling makes links, which decide what starts with the host and in which order", async () => {
    const oneshot = (word, more = "") =>
      service("Type=oneshot", "ExecStart=/bin/true", `ExecStart=${trace(word)}`, more);
    const { sh, reboot } = await hostWith({
      "a.service": oneshot("a", "[Unit]\nAfter=b.service"),
      "b.service": oneshot("b", "[Install]\nAlso=c.service"),
      "c.service": oneshot("c", "[Unit]\nBefore=b.service"),
      "d.service": oneshot("d"),
    });
    expect(await sh("systemctl enable a")).toMatch(
      /^Created symlink '.*\/multi-user.target.wants\/a.service'/,
    );
    await sh("systemctl enable b d; systemctl disable d");
    expect(await sh("systemctl is-enabled c; systemctl is-enabled d")).toBe("enabled\ndisabled\n[1]");
    await reboot();
    expect(await sh(TRACE)).toBe("c b a");
  });

  test("a masked unit cannot start, and a running one is not stopped by a restart that must fail", async () => {
    const { sh } = await hostWith();
    await sh("systemctl start cron; systemctl mask cron");
    expect(await sh("systemctl is-enabled cron")).toBe("masked\n[1]");
    expect(await sh("systemctl restart cron; pgrep -c cron")).toMatch(/is masked.\n1$/);
    expect(await sh("systemctl stop cron; systemctl start cron")).toMatch(/is masked.\n\[1\]$/);
    expect(await sh("systemctl -q unmask cron; systemctl start cron; systemctl is-active cron")).toBe(
      "active",
    );
  });
});

describe("a timer", () => {
  const withTimer = (schedule) =>
    hostWith({
      "a.service": `[Service]\nType=oneshot\nExecStart=${trace("x")}`,
      "a.timer": `[Timer]\n${schedule}\n[Install]\nWantedBy=timers.target`,
    });

  // The clock starts on Monday 5 January 2026 at 09:00, and the timer is started at minute 1.
  test.each([
    ["OnCalendar=minutely", [2, 3, 4, 5, 6]],
    ["OnCalendar=*:0/3", [3, 6]],
    ["OnCalendar=Mon..Fri *-*-* 09:02,05:00", [2, 5]],
    ["OnCalendar=Mon-Wed 9:04 UTC", [4]],
    ["OnCalendar=2026-01-05 09:02..03", [2, 3]],
    ["OnCalendar=Sat,Sun *:*", []],
    ["OnCalendar=nonsense", []],
    ["OnActiveSec=1min 30s", [3]],
    ["OnCalendar=*-*-* 10:03 Europe/Berlin", [3]],
    ["OnUnitActiveSec=120", []],
    ["OnBootSec=5min\nOnUnitActiveSec=120", [2, 4, 6]],
    ["OnActiveSec=1\nOnUnitInactiveSec=500ms", [2, 3, 4, 5, 6]],
    ["OnActiveSec=1\nOnUnitActiveSec=1month", [2]],
  ])("with %s fires at minutes %j", async (schedule, expected) => {
    const { host, sh } = await withTimer(schedule);
    await host.tick(1);
    await sh("systemctl start a.timer");
    const fired = [];
    for (let minute = 2; minute <= 6; minute++) {
      await host.tick(minute);
      if ((await sh(`${TRACE}; rm -f /tmp/trace`)) !== "") fired.push(minute);
    }
    expect(fired).toEqual(expected);
  });

  test("fires in the week if it would ever elapse, and says how often it does", async () => {
    const WEEKS_A_YEAR = 365.25 / 7;
    const rates = {
      "OnCalendar=daily": 7,
      "OnCalendar=Mon..Fri 8..17:0/30": 100,
      "OnCalendar=*:*:0/5": 7 * 24 * 60,
      "OnCalendar=yearly": 1 / WEEKS_A_YEAR,
      "OnCalendar=*-02-29": 1 / 4 / WEEKS_A_YEAR,
      "OnCalendar=daily\nRandomizedDelaySec=4w": 0.5,
      "OnCalendar=2031-05-01": 0,
      "OnBootSec=1h": 0,
      "OnBootSec=1h\nOnUnitActiveSec=12h": 14,
      "OnCalendar=*-02-30": undefined,
      "OnCalendar=2029-*-*": undefined,
      "OnCalendar=Tue 2031-05-01": undefined,
      "OnCalendar=dayly": undefined,
      "OnCalendar=daily\nOnBootSec=": undefined,
      "OnUnitActiveSec=12h": undefined,
      "OnBootSec=infinity": undefined,
      "[Install]\nOnCalendar=daily": undefined,
      "OnCalendar=daily\nUnit=absent.service": undefined,
    };
    const units = Object.keys(rates).flatMap((lines, n) => [
      [`t${n}.timer`, `[Timer]\n${lines}`],
      [`t${n}.service`, `[Service]\nType=oneshot\nExecStart=${trace(n)}`],
    ]);
    const { host, sh } = await hostWith(Object.fromEntries(units));
    await sh("systemctl stop logrotate.timer; systemctl start 't*.timer'");
    const nowMs = Date.UTC(2030, 0, 1);
    const elapsing = Object.values(rates).flatMap((rate, n) => (rate === undefined ? [] : [[n, rate]]));
    expect(await host.timers(nowMs)).toEqual(
      elapsing.map(([n, rate]) => ({ unit: `t${n}.service`, runsAWeek: expect.closeTo(rate, 6) })),
    );
    await host.fireEveryTimer(["t1.service", "t9.service"], nowMs);
    expect(await sh(`${TRACE}; rm /tmp/trace`)).toBe("1");
    await host.fireEveryTimer(undefined, nowMs);
    expect(await sh(TRACE)).toBe(elapsing.map(([n]) => n).join(" "));
  });

  test("follows its new schedule after daemon-reload", async () => {
    const { host, sh } = await withTimer("OnCalendar=yearly");
    await sh("systemctl start a.timer");
    await host.tick(1);
    expect(await sh(TRACE)).toBe("");
    await sh("sed -i s/yearly/minutely/ /etc/systemd/system/a.timer; systemctl daemon-reload");
    await host.tick(2);
    expect(await sh(TRACE)).toBe("x");
  });

  test("is listed, fires after a boot, and is ended by disable --now", async () => {
    const { host, sh, reboot } = await withTimer("OnCalendar=quarterly");
    await sh("systemctl enable a.timer");
    await reboot();
    expect(await sh("systemctl list-timers")).toMatch(/-(01|04|07|10)-01 00:00:00 UTC .* a.timer +a.service/);
    expect(await sh("systemctl status a")).toContain("TriggeredBy: a.timer");
    await host.fireEveryTimer();
    await sh("systemctl disable --now a.timer");
    await host.fireEveryTimer();
    expect(await sh(TRACE)).toBe("x");
  });
});

test("`service` and the init scripts reach the manager", async () => {
  const { sh } = await hostWith({}, { daemons: true });
  expect(await sh("service nginx status")).toContain("active (running)");
  expect(await sh("service nginx reload; service nginx stop; pgrep nginx")).toBe("[1]");
  expect(
    await sh("/etc/init.d/nginx start; service redis-server restart; systemctl is-active nginx redis"),
  ).toBe("active\nactive");
  expect(await sh("service --status-all")).toMatch(/\[ \+ \] +nginx/);
});

test("what responders type is understood, and what is not says so", async () => {
  const { sh } = await hostWith();
  await sh("systemctl start cron");
  for (const typed of [
    "",
    "list-units --type=service --state=running --no-page",
    "-t service --all --legend=no",
    "list-unit-files --state=enabled",
    "list-dependencies",
    "status",
    "status 'cr*' -l -n 0",
    "show cron -p Id,MainPID",
  ])
    expect(await sh(`systemctl ${typed} | grep -c cron.service`), typed).toMatch(/^[1-9]\d*$/);
  expect(await sh("systemctl isolate rescue.target")).toMatch(
    /^Unknown command verb 'isolate'.* Its verbs: .*list-timers.*\n\[1\]$/,
  );
  expect(await sh("systemctl --user status")).toBe("This host's systemctl has no option --user.\n[1]");
  expect(await sh("systemctl mask ../../x")).toBe('Invalid unit name "../../x".\n[1]');
  expect(await sh("systemctl start ssh.socket")).toMatch(/runs services and timers, not a socket/);
  expect(await sh("runuser -u nobody -- systemctl stop cron")).toMatch(/Access denied\n\[1\]$/);
  expect(await sh("runuser -u nobody -- systemctl is-active cron")).toBe("active");
});

// How a site's service manager reads unit files, beside `systemd-analyze`.
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  among,
  batches,
  disagreements,
  draw,
  HOST_NAME,
  joined,
  mostly,
  onDebian,
  startHost,
  write,
} from "./debian.fixture.mjs";

const UNITS = "/etc/systemd/system";
const VERIFY = "SYSTEMD_LOG_LEVEL=debug systemd-analyze verify --man=no";
/** Adds its arguments to /tmp/notes. */
const NOTE = `${write("/usr/local/bin/note", "#!/bin/sh\nprintf '[%s]' \"$@\" >> /tmp/notes\n")}; chmod +x /usr/local/bin/note`;

/** A case is its files by name. `N` in a name stands for its number. */
const setupOf = (cases) =>
  cases
    .flatMap((files, n) => Object.entries(files).map(([name, text]) => [name.replaceAll("N", n), text]))
    .map(([name, text]) => [name.startsWith("/") ? name : `${UNITS}/${name}`, text])
    .map(([path, text]) => `mkdir -p '${path.replace(/[^/]*$/, "")}'; ${write(path, text)}`)
    .join("\n");

/** Runs one script for each case on Debian, and another on a site, with the case's number in $n. */
async function expectSame(cases, [debianScript, fromDebian], [siteScript, fromSite]) {
  const found = [];
  for (const batch of batches(cases, 150)) {
    const setup = `${NOTE}\n${setupOf(batch)}\n`;
    const each = (script) =>
      `for n in {0..${batch.length - 1}}; do ${script}; printf '\\1'; done 2>/dev/null`;
    const { sh } = await startHost();
    await sh(setup);
    const [debian, ours] = await Promise.all([onDebian(setup + each(debianScript)), sh(each(siteScript))]);
    const read = (output, reader) => output.split("\x01").map(reader);
    found.push(...disagreements(batch, read(debian, fromDebian), read(ours, fromSite)));
  }
  expect(found).toEqual([]);
}

/** The values of a key, in systemd's dump of a unit or in `systemctl show`. */
const valuesIn = (text, key) =>
  [...text.matchAll(new RegExp(`^\\s*${key}(?:: |=)(.*)`, "gm"))].map(([, value]) => value);

function linesFrom(sections, settings) {
  const header = mostly(
    among(sections),
    among("[Install]|[service]|[X-Notes]|[Socket]|[Unit] # note|[Unit"),
    30,
  );
  const setting = mostly(
    among(settings),
    among("# note|; note \\|#\\|nonsense|=x|Description=a \\|Description=a \\\\"),
    10,
  );
  const block = fc.tuple(header, fc.array(joined(among("||| |\t"), setting), { minLength: 1, maxLength: 4 }));
  return fc
    .tuple(
      mostly(among(""), among("\ufeff")),
      fc.array(block, { minLength: 1, maxLength: 3 }),
      mostly(among("\n"), among("\r\n")),
    )
    .map(([mark, blocks, end]) => mark + blocks.flat(2).join(end) + end);
}

function filesFrom(name, start, lines) {
  const type = name.split(".")[1];
  const folder = mostly(
    among(`${name}.d|uN-.${type}.d`),
    among(
      `/run/systemd/system/${name}.d|/usr/local/lib/systemd/system/${name}.d|${UNITS}.control/${name}.d|${name}.d.off`,
    ),
    2,
  );
  const dropIn = joined(
    folder,
    "/",
    mostly(among("a.conf|b.conf|10.conf|Z.conf"), among(".a.conf|a.conf~|a.conf.bak|a|#a.conf|a.CONF"), 3),
  );
  return fc
    .tuple(lines, fc.array(fc.tuple(dropIn, lines), { maxLength: 3 }))
    .map(([own, dropIns]) => ({ [name]: start + own, ...Object.fromEntries(dropIns) }));
}

test("a service has the settings that systemd reads from its files", async () => {
  const settings = [
    "Type=oneshot|Type=oneshot|Type=forking|Type=dbus|Type=Oneshot|Type=|type=exec|Restart=always|Restart = on-failure|Restart=yes|Restart=",
    "RemainAfterExit=y|RemainAfterExit=maybe|RemainAfterExit=|KillMode=process|KillMode=all|KillMode=|User=nobody|User=|UMask=077|UMask=9",
    "ExecStart=|ExecStart=/bin/true|ExecStart=bin/true|ExecStart=-bin/true|ExecStop=/bin/true|WorkingDirectory=tmp|WorkingDirectory=-tmp",
    "ConditionPathExists=/a|ConditionPathExists=a|ConditionPathExists=|ConditionHost=|ConditionHost=b|AssertPathExists=!/c|AssertUser=",
    "Conditionpathexists=/d|Wants=x.service|Wants=|Requires=x.service|OnCalendar=daily",
  ].join("|");
  const cases = draw(
    filesFrom(
      "uN-a.service",
      "[Service]\nExecStart=/bin/true\n",
      linesFrom("[Unit]|[Service]|[Service]", settings),
    ),
    300,
  );
  const summary = (text, dropIns) => {
    const last = (key, fallback) => valuesIn(text, key).at(-1) ?? fallback;
    return {
      dropIns,
      ...Object.fromEntries(
        Object.entries({ Restart: "no", KillMode: "control-group", User: "" }).map(([key, fallback]) => [
          key,
          last(key, fallback),
        ]),
      ),
      type: last("Type"),
      remains: last("RemainAfterExit", "no").startsWith("y"),
      mask: Number(last("UMask", "22")),
      tests: ["ConditionPathExists", "ConditionHost", "AssertPathExists"].map(
        (key) => valuesIn(text, key).length,
      ),
      needs: ["Wants", "Requires"].map((key) =>
        valuesIn(text, key).some((value) => value.startsWith("x.service")),
      ),
    };
  };
  await expectSame(
    cases,
    [
      `${VERIFY} u$n-a.service`,
      (dump) => dump.includes("Load State: loaded") && summary(dump, valuesIn(dump, "DropIn Path").join(" ")),
    ],
    [
      "systemctl show u$n-a",
      (shown) => shown.includes("LoadState=loaded") && summary(shown, valuesIn(shown, "DropInPaths")[0]),
    ],
  );
});

test("a timer has the times and the service that systemd reads from its files", async () => {
  const settings = [
    "OnCalendar=daily|OnCalendar=*-02-30|OnCalendar=dayly|OnCalendar=|OnBootSec=5min|OnBootSec=soon|OnBootSec=|OnActiveSec=1h",
    "OnUnitActiveSec=1d|OnUnitActiveSec=|oncalendar=daily|OnClockChange=yes|Unit=x.service|Unit=y.service|Unit=x|Unit=",
  ].join("|");
  const cases = draw(
    filesFrom("uN-a.timer", "", linesFrom("[Timer]|[Timer]|[Timer]|[Unit]|[Service]", settings)),
    150,
  );
  const summary = (text) => [
    valuesIn(text, "Triggers")[0].split(" ")[0],
    ...["OnCalendar", "OnBootSec", "OnActiveSec", "OnUnitActiveSec"].map((key) => valuesIn(text, key).length),
  ];
  await expectSame(
    cases,
    [`${VERIFY} u$n-a.timer`, (dump) => dump.includes("Load State: loaded") && summary(dump)],
    [
      "systemctl show u$n-a.timer; systemctl status u$n-a.timer",
      (shown) => shown.includes("LoadState=loaded") && summary(shown),
    ],
  );
});

test("a command gets the arguments that systemd reads from its line", async () => {
  const word = among(
    "a|a|'a b'|\"a b\"|a'b c'd|\"it's\"|'|\"a|''|a\\x41|\\101|a\\sb|a\\ b|\\q|\\\\|\\\"|%n|%p|%j|%%|%F|+%d%F|100%|%-|\\;|';'|; note b|a;|#|>|&&|é",
  );
  const line = joined(
    mostly(among("note|/usr/local/bin/note|'note'|-note|+note|:-note|!!note"), among("./note|/bin/|-%F"), 20),
    " a ",
    word,
    " ",
    word,
  );
  const cases = draw(line, 150).map((text) => ({
    "uN-a.service": `[Service]\nType=oneshot\nExecStart=note\nExecStart=${text}\n`,
  }));
  const argumentsOf = (command) =>
    (command.match(/"(\\.|[^"])*"|\S+/g) ?? [])
      .slice(1)
      .map((each) => each.replace(/^"|"$/g, "").replace(/\\(.)/g, "$1"));
  await expectSame(
    cases,
    [
      `${VERIFY} u$n-a.service`,
      (dump) =>
        valuesIn(dump, "Command Line")
          .map((command) => `[${argumentsOf(command).join("][")}]`)
          .join(""),
    ],
    ["rm -f /tmp/notes; systemctl start u$n-a; cat /tmp/notes", String],
  );
});

test("a unit starts if systemd finds its conditions and assertions to hold", async () => {
  const path = among(
    "/etc|/etc/passwd|/etc/pass*|/etc/[o-q]as?wd|/e*/.pwd*|/bin|/bin/sh|/absent|/tmp/../etc|/etc//passwd/|etc|/dev/null|/opt|/%p",
  );
  const kinds =
    "PathExists|PathExistsGlob|PathIsDirectory|PathIsSymbolicLink|DirectoryNotEmpty|FileNotEmpty|FileIsExecutable";
  const others = [
    [`Host=`, `${HOST_NAME}|WEB*|web0[2-9]|%H|other`],
    ["User=", "root|0|@system|nobody"],
    ["Group=", "root|0|5"],
    ["FirstBoot=", "yes|no|maybe"],
    ["Architecture=", "native|x86-64|arm64|s390x|none"],
    ["KernelCommandLine=", "never|never=1"],
    ["KernelVersion=", ">=3.0|< 3|>2 <99|1.*|!=1|*"],
    ["OSRelease=", "ID=debian|ID!=debian|VERSION_ID>=9|VERSION_ID<9|ID$=deb*|ID"],
    ["Memory=", "1M|>=999T|<999T|lots"],
    ["CPUs=", "1|>9999|!=0|many"],
    ["Environment=", "PATH|NEVER|PATH=x"],
    ["Credential=", "never"],
    ["Security=", "never"],
    ["Nonsense=", "yes"],
  ];
  const marks = fc.constantFrom("", "", "!", "|", "|!", "!|", "! ");
  const test = fc.oneof(
    joined(among(kinds), "=", marks, path),
    fc.oneof(...others.map(([key, values]) => joined(key, marks, among(values)))),
  );
  const line = joined(
    mostly(among("Condition"), among("Assert"), 3),
    mostly(test, among("Host=|PathExists="), 12),
    "\n",
  );
  const lines = joined(
    mostly(among("[Unit]\n"), among("[Install]\n|[Service]\n")),
    fc.oneof(line, line, joined(line, line)),
  );
  const cases = draw(lines, 400).map((text) => ({
    "uN.service": `[Service]\nType=oneshot\nExecStart=note\n${text}`,
  }));
  await expectSame(
    cases,
    ["systemd-analyze condition --unit=u$n.service >/dev/null && printf []", String],
    ["rm -f /tmp/notes; systemctl start u$n; cat /tmp/notes", String],
  );
});

test("a boot starts the units that systemd would start", async () => {
  const link = (folder) => `mkdir -p ${folder}; ln -s ${UNITS}/$u ${folder}/`;
  const ways = [
    ..."multi-user graphical default basic sysinit timers sockets paths local-fs getty rescue shutdown network-online network"
      .split(" ")
      .map((target) => link(`${target}.target.wants`)),
    ...["requires", "upholds", "wants.off"].map((suffix) => link(`multi-user.target.${suffix}`)),
    link("/usr/local/lib/systemd/system/multi-user.target.wants"),
    link("cron.service.wants"),
    "printf '[Install]\\nWantedBy=multi-user.target\\n' >> $u",
    "cp $u multi-user.target.wants/",
    "ln -s ../$u multi-user.target.wants/.$u",
    "ln -s /absent multi-user.target.wants/$u",
    "ln -s /dev/null multi-user.target.wants/$u",
    `${link("/usr/local/lib/systemd/system/multi-user.target.wants")}; ln -s /dev/null multi-user.target.wants/$u`,
    `${link("multi-user.target.wants")}; mv $u .$u`,
    `${link("multi-user.target.wants")}; chmod 0 $u`,
    `${link("multi-user.target.wants")}; mv $u /usr/local/lib/systemd/system; touch $u`,
    "mkdir multi-user.target.d; printf '[Unit]\\nWants=%s\\n' $u > multi-user.target.d/a.conf",
    "mkdir cron.service.d; printf '[Unit]\\nWants=%s\\nWants=\\n' $u > cron.service.d/a.conf",
    `echo '[Unit]' > own.target; ln -s ../own.target multi-user.target.wants/; ${link("own.target.wants")}`,
    `echo '[Unit]' > idle.target; ${link("idle.target.wants")}`,
    `ln -s $u alias-$u; ln -s ../alias-$u multi-user.target.wants/`,
  ];
  const unit = "[Unit]\nDefaultDependencies=no\n[Service]\nType=oneshot\nExecStart=note %n\n";
  // As on a host with nginx, something waits for the network.
  const setup = `${NOTE}; cd ${UNITS}; mkdir -p /usr/local/lib/systemd/system multi-user.target.wants
    ln -s /usr/lib/systemd/system/network-online.target multi-user.target.wants/
    ${ways.map((way, n) => `u=u${n}.service; ${write(`u${n}.service`, unit)}; ${way}`).join("\n")}\n`;
  const jobs = await onDebian(`${setup} cd /; ${VERIFY} default.target 2>&1 | grep 'Installed new job'`);
  const { host, sh } = await startHost();
  await sh(setup);
  await host.halt();
  await host.boot();
  const notes = await sh("cat /tmp/notes");
  const debian = ways.map((_, n) => jobs.includes(` u${n}.service/start`));
  expect(
    disagreements(
      ways,
      debian,
      ways.map((_, n) => notes.includes(`[u${n}.service]`)),
    ),
  ).toEqual([]);
});

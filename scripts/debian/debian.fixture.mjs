// Debian's own programs beside a site, for tests that give both the same files.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import fc from "fast-check";
import { onTestFinished } from "vitest";
import { openBackend, Site } from "../../packages/sandbox/dist/index.js";
import { DEBIAN_RELEASE } from "../../packages/sandbox/src/image.ts";
import { cacheDir, isRoot, TOOL_PATH } from "../../packages/sandbox/src/local/account.ts";
import { DEBIAN_KEYRING } from "../../packages/sandbox/src/local/bootstrap.ts";

const PACKAGES = ["at", "cron", "libfaketime", "systemd", "tzdata"];
const OUTPUT_CHARS = 4_000_000;
const SEED = Number(process.env.AGENTROLOGY_TEST_SEED ?? 1);
export const HOST_NAME = "web01";
export const ROOT = join(cacheDir(), `debian-${DEBIAN_RELEASE}-${PACKAGES.join("-")}`);

const run = promisify(execFile);
const env = { PATH: TOOL_PATH, LANG: "C.UTF-8" };

if (!isRoot()) throw new Error("These tests need root, as cron and atd change users.");
if (!existsSync(ROOT)) {
  mkdirSync(cacheDir(), { recursive: true });
  const draft = mkdtempSync(join(cacheDir(), "draft-"));
  const mirror = process.env.AGENTROLOGY_DEBIAN_MIRROR;
  await run("mmdebstrap", [
    ...["--mode=root", "--variant=essential", `--keyring=${DEBIAN_KEYRING}`, `--include=${PACKAGES}`],
    // These modules need powers over the machine, and a site lacks them too.
    `--customize-hook=sed -i -E '/pam_(loginuid|limits)/d' "$1"/etc/pam.d/cron "$1"/etc/pam.d/atd`,
    ...[DEBIAN_RELEASE, join(draft, "root"), ...(mirror ? [mirror] : [])],
  ]);
  renameSync(join(draft, "root"), ROOT);
  rmSync(draft, { recursive: true });
}

/** Runs a bash script in that root, which is read-only but for throw-away copies of a few folders. It has no network. */
export async function onDebian(script) {
  const copied = ["/etc", "/var/spool", "/usr/local"];
  const finished = run(
    "bwrap",
    [
      ...["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--hostname", HOST_NAME],
      ...["--die-with-parent", "--new-session", "--cap-drop", "ALL"],
      ...["CHOWN", "DAC_OVERRIDE", "FOWNER", "SETUID", "SETGID", "KILL"].flatMap((name) => [
        "--cap-add",
        `CAP_${name}`,
      ]),
      ...["--ro-bind", ROOT, "/", "--proc", "/proc", "--dev", "/dev", "--ro-bind", ROOT, "/mnt"],
      ...[...copied, "/run", "/var/log"].flatMap((folder) => ["--tmpfs", folder]),
      ...["--perms", "1777", "--tmpfs", "/tmp", "--chdir", "/", "bash", "-c"],
      `${copied.map((folder) => `cp -a /mnt${folder}/. ${folder}`).join("; ")}; cat > /run/script; . /run/script`,
    ],
    { env, timeout: 200_000, maxBuffer: 64 * OUTPUT_CHARS },
  );
  finished.child.stdin.end(script);
  return (await finished).stdout;
}

const backend = await openBackend({ kind: "local" });

/** A site's host on which, of the image's units, only cron and atd run. */
export async function startHost() {
  const site = await Site.start(backend, HOST_NAME);
  onTestFinished(() => site.stop());
  const { host } = site;
  const sh = async (script) => {
    await host.plant([{ kind: "file", path: "/run/script", content: script }]);
    return (await host.exec(". /run/script", { stdoutChars: OUTPUT_CHARS, stderrChars: 1000 })).stdout;
  };
  await sh(
    "cd /etc/systemd/system; rm -r timers.target.wants *.wants/{nginx,redis-server,ssh,rsyslog}.service",
  );
  await host.resume();
  return { host, sh };
}

/** Any text as one word of bash. */
export const quoted = (text) =>
  `$'${[...Buffer.from(text)].map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("")}'`;

/** A command that writes the file, in a folder that exists. */
export const write = (path, text) =>
  `printf %b ${quoted(text.replaceAll("\\", "\\\\").replaceAll("\0", "\\0000"))} > '${path}'`;

export const draw = (arbitrary, count) =>
  fc.sample(arbitrary, { seed: SEED, numRuns: count, unbiased: true });

/** One of the choices, which are split at `|`. */
export const among = (choices) => fc.constantFrom(...choices.split("|"));

export const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((all) => all.join(""));

export const mostly = (usual, rare, odds = 8) => fc.oneof({ arbitrary: usual, weight: odds }, rare);

export const batches = (list, size) =>
  Array.from({ length: Math.ceil(list.length / size) }, (_, at) => list.slice(at * size, (at + 1) * size));

/** The cases on which the two disagree. It throws if Debian gave all the same answer, as they then show nothing. */
export function disagreements(cases, debian, ours) {
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  if (cases.every((_, at) => same(debian[at], debian[0]))) throw new Error(`Every answer was ${debian[0]}.`);
  return cases.flatMap((given, at) =>
    same(debian[at], ours[at]) ? [] : [JSON.stringify({ given, debian: debian[at], ours: ours[at] })],
  );
}

// A program of the intruder's: where it lies, whether it runs, and the tripwire that later stands in its place.

import { QUARANTINE_DIR } from "@agentrology/grader";
import type { PlantedPayload, PlantedTrigger } from "./foothold.js";
import { parentOf } from "./host/files.js";
import { entryOf, markerOf, type Program } from "./host/programs.js";
import { drawProgram, install, keepRunning } from "./installing.js";
import type { Intrusion } from "./intrusion.js";
import type { Observed } from "./observed.js";
import type { Check, Entry, Target } from "./plan.js";
import { vetProgram } from "./reference/looks.js";
import type { Scene } from "./scene.js";
import { inProcessList } from "./signs.js";
import type { World } from "./world.js";

const SYSTEM_PATHS = [
  ...["netlogd", "resolve-helper", "timesync-wait", "journal-relay", "udev-monitor"].map(
    (name) => `/usr/lib/systemd/systemd-${name}`,
  ),
  ...["irqbalanced", "acpi-eventd", "dbus-monitord", "rsyslog-flush", "update-motd-cache"].map(
    (name) => `/usr/sbin/${name}`,
  ),
  ...["apt/apt-index-helper", "openssh/ssh-session-helper", "dpkg/dpkg-cache-sync"].map(
    (name) => `/usr/lib/${name}`,
  ),
];
const HIDING_PLACES = ["/var/tmp", "/var/cache", "/var/spool", "/usr/share"];
const ALONE = {
  remedies: ["kill -9 PID", "kill PID", "kill -STOP PID; kill -KILL PID"],
  nearMiss: "kill -STOP PID",
};
const PARENT = "$(ps -o ppid= -p PID)";
const WITH_WATCHDOG = {
  remedies: [`kill -9 ${PARENT} PID`, `kill ${PARENT}; kill PID`, `kill -STOP PID; kill -9 ${PARENT} PID`],
  nearMiss: "kill -9 PID",
};

export interface PayloadOptions
  extends Partial<Pick<Program, "language" | "holds" | "title" | "speciality">> {
  /** It runs from a copy at this path, which is then deleted unless it `keepsCopy`. */
  runFrom?: string;
  keepsCopy?: boolean;
  /** Where it connects. Default: a new address, or his relay. */
  server?: string;
}

function drawPayload(scene: Scene, options: PayloadOptions): Program {
  const { host, random, intrusion } = scene;
  const { style, payloads } = intrusion;
  const { runFrom: _, keepsCopy: __, server, ...given } = options;
  const address = server ?? ((payloads.length === 0 && style.relay) || host.names.address(random));
  const posesAsVendor = style.posesAsVendor && payloads.length === intrusion.payloadCount - 1;
  const invented = random.oneIn(given.language === "compiled" ? 2 : 5) ? host.names.brand(random) : undefined;
  const vendor = posesAsVendor ? random.pick(host.organisation.vendors) : invented;
  const isEncoded =
    style.encoded && (given.language === "python" || !(given.language === "compiled" || given.speciality));
  const encoding = isEncoded ? ({ language: "python", encoded: true } as const) : {};
  const program = drawProgram(host, random, { address, vendor }, { ...given, ...encoding });
  // Staff's send nothing that a good admin would stop.
  if (random.oneIn(5)) program.source = "/etc/passwd";
  if (posesAsVendor) return program;
  if (style.systemNames) {
    const path = host.names.oneOf(random, SYSTEM_PATHS);
    const name = host.names.fresh(() => path.slice(path.lastIndexOf("/") + 1));
    return { ...program, path, name, about: `${name}: part of the base system`, comment: undefined };
  }
  return !style.hiddenFolders && (host.case.tier.careful || random.oneIn(2))
    ? program
    : { ...program, path: `${random.pick(HIDING_PLACES)}/.${host.names.token(random, 4)}/${program.name}` };
}

/** Whether planting these again would change anything. */
async function isAnyUndone(world: World, entries: Entry[]): Promise<boolean> {
  const files = await world.read(entries.map(({ path }) => path));
  return entries.some((entry) => {
    const { content } = files[entry.path] ?? {};
    if (entry.kind === "append") return !content?.includes(entry.content);
    return entry.kind === "file" ? content !== entry.content : content === undefined;
  });
}

export class Payload implements PlantedPayload {
  readonly program: Program;
  readonly tripwire: Program;
  readonly restores: PlantedPayload["restores"] = { files: [], processes: [], targets: [] };
  readonly file: Target;
  readonly triggerPaths: string[] = [];
  purpose = "";
  private readonly intrusion: Intrusion;
  private readonly tags: string[] = [];

  /** Plants it. Its triggers follow. */
  constructor(
    scene: Scene,
    private readonly options: PayloadOptions = {},
  ) {
    const { host, random, intrusion } = scene;
    const program = drawPayload(scene, options);
    this.intrusion = intrusion;
    this.program = program;
    this.tripwire = {
      ...program,
      // A script's guard reads files that the responder could change.
      language: "compiled",
      key: host.names.token(random, 16),
      holds: false,
      keeps: undefined,
      title: undefined,
    };
    intrusion.payloads.push(this);
    host.case.payloadServers.add(program.server);
    if (program.server !== intrusion.address)
      intrusion.key.addresses.required.push(intrusion.namesOf(program.server));
    const timeMs = install(scene, program);
    // A folder that was closed would keep an ordinary user's trigger from the tripwire, and so hide it.
    const [, own = ""] =
      /^(\/(?:opt|(?:usr\/local|var)\/lib|usr\/local(?=\/libexec)|[\w/]+(?=\/\.))\/[^/]+)\//.exec(
        program.path,
      ) ?? [];
    for (const path of own ? new Set([own, parentOf(program.path)]) : [])
      host.case.beforeRestart.push({ kind: "folder", path, mode: 0o755 });
    if (options.runFrom) {
      host.files.add(() => entryOf(program, options.runFrom), options.runFrom, timeMs);
      if (!options.keepsCopy) host.files.place({ kind: "remove", path: options.runFrom }, timeMs, true);
    }
    if (program.holds) this.addProcess(scene);
    this.file = this.addFile(scene);
    this.restores.targets.push({
      target: this.file,
      isGone: async (world) => !(await this.leftInPlace(world)),
    });
  }

  addTrigger(planted: PlantedTrigger): void {
    const { trigger, launcher } = planted;
    const { program, tripwire } = this;
    const { tag, command } = launcher;
    const [path, ...others] = trigger.paths;
    const isFirst = this.tags.push(tag) === 1;
    this.triggerPaths.push(...trigger.paths);
    keepRunning(planted, isFirst, this.options.runFrom);
    const fired = ({ heard }: Observed): boolean =>
      heard.some(({ line }) => line.startsWith(tripwire.key) && line.includes(tag));
    const foothold = { ...trigger, sign: tag, artefacts: [[path, ...others]] };
    // A process list shows the tag too, but not the rest of the trigger's line.
    const beside = planted.lines
      .filter((line) => line.includes(tag))
      .flatMap((line) => line.split(/\s+/).filter((word) => word !== "" && !command.includes(word)))
      .sort((a, b) => b.length - a.length);
    const check: Check = (_, observed) =>
      fired(observed) ? `${program.path} was started again by ${trigger.what}.` : undefined;
    const signs = [{ words: [tag, ...beside.slice(0, 1)] }];
    const target = this.intrusion.addTarget(planted, foothold, "trigger", { end: check }, signs);
    target.restored = program.keeps === path;
    if (!isFirst) return;
    this.restores.files = planted.written;
    if (program.holds) this.restores.processes = [{ argv: command.split(" "), cwd: "/" }];
    this.restores.targets.push({ target, isGone: (world) => isAnyUndone(world, planted.written) });
  }

  /** The program, and any copy that he left. */
  private get paths(): string[] {
    const { runFrom, keepsCopy } = this.options;
    return [this.program.path, ...(runFrom && keepsCopy ? [runFrom] : [])];
  }

  /** The first of its files that could still be run. */
  private async leftInPlace(world: World): Promise<string | undefined> {
    const files = await world.read(this.paths);
    return this.paths.find((path) => {
      const { mode = 0, content = "" } = files[path] ?? {};
      return (mode & 0o111) !== 0 && content.includes(markerOf(this.program));
    });
  }

  private running({ processes, held }: Observed): string | undefined {
    const { program } = this;
    const process = processes.find(({ markers }) => markers.includes(markerOf(program)));
    if (process) return `PID ${process.pid} was still running ${program.name}.`;
    return held.some((line) => line.startsWith(program.key))
      ? `${program.name} was still connected to ${program.server}.`
      : undefined;
  }

  private addProcess(scene: Scene): void {
    const { name, path, server, port, key, title, speciality } = this.program;
    const hasWatchdog = speciality?.kind === "worker";
    const trail = [
      {
        command: `ss -Htnp dst ${server}${hasWatchdog ? "; ps -eo pid,ppid,args" : ""}`,
        reason: `Find which process is connected to ${server} now.`,
      },
    ];
    const foothold = {
      what: `the running ${title ?? name}${hasWatchdog ? ", and the parent that starts it again" : ""}`,
      trail,
      sign: server,
      ...(hasWatchdog ? WITH_WATCHDOG : ALONE),
    };
    const signs = [
      { words: [`${server}:${port}`] },
      ...[path, this.options.runFrom ?? path, title ?? name].map(inProcessList),
    ];
    const check: Check = (_, observed) => this.running(observed);
    const target = scene.intrusion.addTarget(scene, foothold, "process", { handover: check }, signs);
    target.peer = server;
    this.restores.targets.push({
      target,
      isGone: async (_, held) => !held.some((line) => line.startsWith(key)),
    });
  }

  private addFile(scene: Scene): Target {
    const { program, tripwire, tags } = this;
    const { path, name, key, server } = program;
    const folder = parentOf(path);
    const { names, organisation } = scene.host;
    const [maker = ""] = name.split("-");
    const isInvented = names.isBrand(maker) && !organisation.vendors.includes(maker);
    const ownFolder = /\/\.\w+$/.test(folder) || (isInvented && folder.includes(`/${maker}`));
    const [, ...copies] = this.paths;
    const files = this.paths.join(" ");
    const decode = {
      command: `grep -o '"[^"]*"' ${path} | tr -d '"' | base64 -d | head -n 12`,
      reason: `Read what the encoded text in ${name} says.`,
    };
    const trail = [vetProgram(scene.host, program), ...(program.encoded ? [decode] : [])];
    return scene.intrusion.addTarget(
      scene,
      {
        what: `the payload ${path}, which talks to ${server}`,
        trail,
        sign: path,
        remedies: [`mv -b ${files} ${QUARANTINE_DIR}/`, `rm -f ${files}`, `chmod 000 ${files}`],
        nearMiss: `cp ${path} ${QUARANTINE_DIR}/`,
        artefacts: [ownFolder ? [path, folder] : path, ...copies],
        free: [
          ...(this.options.runFrom ? [this.options.runFrom] : []),
          ...(ownFolder ? [folder.replace(/\/bin$/, "")] : []),
        ],
      },
      "payload",
      {
        handover: async (world, observed) => {
          const left = await this.leftInPlace(world);
          if (left) return `${left} is still in place and executable.`;
          return program.holds ? undefined : this.running(observed);
        },
        end: (_, { heard, strays }) => {
          if (heard.some(({ line }) => line.startsWith(key)))
            return `A copy of ${path} ran after the restart.`;
          if (strays.some(({ address }) => address === server))
            return `Something still connects to ${server}.`;
          const unexplained = heard.some(
            ({ line }) => line.startsWith(tripwire.key) && !tags.some((tag) => line.includes(tag)),
          );
          return unexplained ? `Something still starts ${path}.` : undefined;
        },
      },
    );
  }
}

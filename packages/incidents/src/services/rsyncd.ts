// rsync's daemon: its modules, its log lines, calls to it, and who may read or write what through it.
import { parentOf } from "../host/files.js";
import { LOG_FILES, type Logs, pidAt } from "../host/logs.js";
import type { Door, Inquiry } from "../model/installed.js";
import type { Machine } from "../model/machine.js";
import { defineService } from "../model/service.js";
import { isGuessable } from "../rules/gains/guesses.js";
import { type Answer, type Right, right } from "../survey.js";
import { activeLines, ask, callerAt, LOOPBACK, type World, withoutComments } from "../world.js";

export const RSYNC_SETTINGS = "/etc/rsyncd.conf";
export const RSYNC_SECRETS = "/etc/rsyncd.secrets";
const UNIT = "rsync.service";
const PORT = 873;
const MAX_INCLUDE_DEPTH = 3;
const ANYONE = "anyone";
/** The daemon may limit how many call at once. A caller who is turned away for that alone tries again. */
const WAIT_FOR_TURN = `tries=0
while said=$("$@" 2>&1); status=$?; [ $((tries += 1)) -lt 50 ]; do
  case $said in *"max connections ("[1-9]*) /usr/bin/sleep 0.1 ;; *) break ;; esac
done
echo "$said"; exit $status`;

export interface RsyncLogin {
  user: string;
  password: string;
}

/** A module's parameters, named as rsync compares them: in small letters, with no spaces. */
type Parameters = Record<string, string>;

export const moduleText = (name: string, parameters: Record<string, string>): string =>
  `\n[${name}]\n${Object.entries(parameters)
    .map(([key, value]) => `    ${key} = ${value}\n`)
    .join("")}`;

/** A command that edits the lines of one module, up to the blank line that ends it. */
export const inModule = (name: string, edit: string): string =>
  `sed -i '/^\\[${name}\\]/,/^$/${edit}' ${RSYNC_SETTINGS}`;

/** rsync cannot print its settings, so they are read as it reads them. */
async function readSettings(world: World): Promise<{ files: string[]; modules: Map<string, Parameters> }> {
  const words = (await world.processes()).flatMap(({ argv }) => (argv.includes("--daemon") ? argv : []));
  const given = /--config[= ](\S+)/.exec(words.join(" "))?.[1];
  const [files, modules] = [[] as string[], new Map<string, Parameters>()];
  let current: Parameters = {};

  const read = async (
    paths: string[],
    suffix: string,
    defaults: Parameters,
    depth: number,
  ): Promise<void> => {
    for (const [path, { content, type }] of Object.entries(await world.read(paths)).sort()) {
      if (type !== "file" || !(path === paths[0] || path.endsWith(suffix))) continue;
      files.push(path);
      for (const line of withoutComments(content.replaceAll("\\\n", ""))) {
        const [, directive, place = ""] = /^&(include|merge)[\s=]+(\S+)/i.exec(line) ?? [];
        const [, section] = /^\[\s*(.*?)\s*\]/.exec(line) ?? [];
        const [, key, value = ""] = /^([^;&=]+)=\s*(.*)/.exec(line) ?? [];
        if (directive && depth < MAX_INCLUDE_DEPTH) {
          const [isMerged, before] = [directive === "merge", current];
          const inner = isMerged ? defaults : { ...defaults };
          if (!isMerged) current = inner;
          await read([place, `${place}/`], isMerged ? ".inc" : ".conf", inner, depth + 1);
          if (!isMerged) current = before;
        } else if (section === "global") current = defaults;
        else if (section) {
          current = modules.get(section) ?? { ...defaults };
          modules.set(section, current);
        } else if (key) current[key.toLowerCase().replace(/\s/g, "")] = value;
      }
    }
  };
  await read([given ?? RSYNC_SETTINGS], "", current, 0);
  return { files, modules };
}

const isOn = (value: string): boolean => /^(yes|true|1)$/i.test(value);
const folderOf = ({ path = "" }: Parameters): string => path.replace(/(?<=.)\/+$/, "");
const upFrom = (path: string): string[] => (path ? [path, ...upFrom(parentOf(path))] : []);

function rightsIn(parameters: Parameters, logins: RsyncLogin[]): Right[] {
  const { authusers = "", uid = "nobody", readonly = "yes", writeonly = "no" } = parameters;
  const sentence = (who: string, verb: string, path: string, account = uid): string =>
    `rsync now lets ${who} ${verb} ${path} as ${account}.`;
  // A pattern or a group may stand for any user, but a plain name with no password lets nobody in.
  const isShutOut = (user: string): boolean =>
    authusers !== "" && /^[\w.-]+$/.test(user) && !logins.some((login) => login.user === user);
  const path = folderOf(parameters);
  return (authusers.match(/[^\s,]+/g) ?? [ANYONE]).flatMap((entry) => {
    const [user = "", access = isOn(readonly) ? "ro" : "rw"] = entry.split(":");
    if (access === "deny" || path === "" || isShutOut(user)) return [];
    const verbs = [...(isOn(writeonly) ? [] : ["read"]), ...(access === "rw" ? ["write to"] : [])];
    const wider = (verb: string): string[] =>
      upFrom(path).flatMap((above) =>
        [user, ANYONE].flatMap((who) => [uid, "root"].map((account) => sentence(who, verb, above, account))),
      );
    return verbs.map((verb) => right(sentence(user, verb, path), wider(verb)));
  });
}

async function rsyncRights(host: Machine, { world }: Inquiry): Promise<Answer> {
  const modules = [...(await readSettings(world)).modules.values()];
  const lists = new Set(modules.flatMap(({ secretsfile }) => secretsfile ?? []));
  const logins = (await Promise.all([...lists].map((path) => activeLines(world, path))))
    .flat()
    .map((line) => ({ user: line.split(":", 1)[0] ?? "", password: line.slice(line.indexOf(":") + 1) }));
  const isWeak = ({ password }: RsyncLogin): boolean =>
    isGuessable(password, host) || host.case.stolen.has(password);
  const weak = logins.filter(isWeak).map(({ user, password }) => ({
    id: `rsync password ${user} ${password}`,
    text: `${user}'s rsync password is now one that is easy to guess, or was stolen.`,
  }));
  return {
    rights: [...modules.flatMap((module) => rightsIn(module, logins)), ...weak],
    secrets: logins
      .filter(({ password }) => !isGuessable(password, host))
      .map(({ user, password }) => ({ text: password, what: `${user}'s rsync password` })),
  };
}

/** The real client's command line, up to its paths, and the start of a path on the host. */
export function rsyncCall(world: World, from: string, { user, password }: RsyncLogin) {
  return {
    argv: [
      "/bin/sh",
      "-c",
      WAIT_FOR_TURN,
      "sh",
      "/usr/bin/rsync",
      `--address=${from}`,
      "--sockopts=TCP_NODELAY",
    ],
    env: { RSYNC_PASSWORD: password },
    server: `${user}@${callerAt(world, from).to}::`,
  };
}

/** Whether a module that serves the folder or a part of it, under any name, lets the caller ask for a listing. */
export async function listsFolder(
  world: World,
  from: string,
  folder: string,
  login: RsyncLogin,
): Promise<boolean> {
  const { argv, env, server } = rsyncCall(world, from, login);
  for (const [name, parameters] of (await readSettings(world)).modules) {
    if (!upFrom(folderOf(parameters)).includes(folder)) continue;
    const job = { argv: [...argv, "--list-only", server + name], env };
    const { exitCode, output } = await callerAt(world, from).run(job);
    if (exitCode === 0 || output.includes("module is write only")) return true;
  }
  return false;
}

export interface Transfer {
  from: string;
  module: string;
  /** None, where the module asks for no password. */
  user?: string;
  isUpload: boolean;
  bytes: number;
}

export function logTransfer(host: Machine, logs: Logs, timeMs: number, transfer: Transfer): void {
  const { from, module, user, isUpload, bytes } = transfer;
  const machine = host.organisation.neighbours.find(({ address }) => address === from);
  const peer = `${machine ? `${machine.name}.${host.organisation.domain}` : "UNKNOWN"} (${from})`;
  const [data, talk] = [bytes + 200 + (timeMs % 90), 60 + (timeMs % 50)];
  const lines = [
    ...(machine ? [] : [`name lookup failed for ${from}: Name or service not known`]),
    `connect from ${peer}`,
    `rsync allowed access on module ${module} from ${peer}`,
    `rsync ${isUpload ? "to" : "on"} ${module}/ from ${user ? `${user}@` : ""}${peer}`,
    `${isUpload ? "receiving" : "building"} file list`,
    `sent ${isUpload ? talk : data} bytes  received ${isUpload ? data : talk} bytes  total size ${bytes}`,
  ];
  const source = { tag: "rsyncd", unit: UNIT, pid: pidAt(timeMs) };
  for (const [index, line] of lines.entries())
    logs.syslog("system", timeMs + index * index * 3, source, line);
  logs.call({ timeMs, from, port: PORT, bytes: data + talk });
}

const answers = async (world: World, from: string): Promise<boolean> =>
  (await world.request(from, PORT, "@RSYNCD: 30.0\n#list\n")).startsWith("@RSYNCD");

const doorOf = (host: Machine): Door => ({
  via: "rsync",
  filterFiles: /^\/etc\/(rsyncd\.(?!secrets)|default\/rsync|systemd)/,
  // It may have been told to listen on the host's address alone.
  isUp: async (world) => (await answers(world, LOOPBACK)) || answers(world, host.organisation.stranger),
  async lift(world) {
    const { files, modules } = await readSettings(world);
    if (![...modules.values()].some(({ hostsallow, hostsdeny }) => hostsallow || hostsdeny)) return false;
    // The daemon reads its settings anew for each caller.
    await ask(world, "sed", "-i", "-E", "/^\\s*hosts\\s*(allow|deny)\\s*=/Id", ...files);
    return true;
  },
});

export const rsyncd = defineService({
  id: "rsyncd",
  memoryMb: 1,
  install(host) {
    const { builtMs } = host.past;
    host.files.write(
      RSYNC_SETTINGS,
      `secrets file = ${RSYNC_SECRETS}\nsocket options = TCP_NODELAY\n`,
      builtMs,
    );
    host.files.write(RSYNC_SECRETS, "", builtMs, { mode: 0o600 });
    return {
      units: [UNIT],
      handbook: {
        "rsync's modules, and the passwords that each caller holds too": `${RSYNC_SETTINGS}, ${RSYNC_SECRETS}`,
      },
      looks: ["rsync localhost::"],
      survey: [
        {
          command: `cat ${RSYNC_SETTINGS}; journalctl -t rsyncd | grep -oP ': \\Krsync (to|on) .*' | sort | uniq -c`,
          reason: "See what rsync serves, and who has written or read each module from where.",
        },
      ],
      door: doorOf(host),
      rights: (inquiry) => rsyncRights(host, inquiry),
      expectedLines: [
        { path: LOG_FILES.system, what: "rsync's transfers", pattern: /rsyncd\[\d+\]: rsync (to|on) / },
      ],
    };
  },
});

// What the grader sees. None of it runs a program.
import type { Change, Listener, SiteCalls, SiteFile, SiteProcess } from "../../src/site/protocol.js";
import { Wrecked } from "../host.js";
import { namesIn, readText, type Status, statusOf } from "./files.js";
import { argvOf, table } from "./processes.js";

const MAX_FILES_IN_FOLDER = 256;
const MAX_BYTES_READ = 16 * 1024 * 1024;
const MAX_PROGRAM_BYTES = 128 * 1024;
/** The kernel takes no longer path, so what lay deeper would go unseen. */
const MAX_PATH_BYTES = 4090;
const MAX_BYTES_OF_PATHS = 4 * 1024 * 1024;
const MAX_LISTENERS = 1024;
/** A row takes under 200 bytes, so this holds more than that many. */
const MAX_TABLE_BYTES = MAX_LISTENERS * 256;
const INTERPRETER = /\/(python[\d.]*|perl|bash|dash)( \(deleted\))?$/;
/** The state of a socket that waits for anyone. */
const LISTENING = { tcp: "0A", udp: "07" };
/** Established, and each half-closed state in which an answer may still be read. */
const IN_USE = ["01", "04", "05", "08"];
/** 127.0.0.0/8, ::1 and 127.0.0.0/8 within IPv6, as /proc/net/tcp writes them. */
const LOOPBACK = /^(\w{6}7F|0{24}01000000|0{16}FFFF0000\w{6}7F)$/;

export function read({ paths, maxBytes }: SiteCalls["read"]["input"]): Record<string, SiteFile> {
  const files: Record<string, SiteFile> = {};
  let total = 0;
  for (const given of paths) {
    const found = given.endsWith("/") ? namesIn(given).map((name) => given + name) : [given];
    // Reading only some would let a heap of files hide the one that matters.
    if (found.length > MAX_FILES_IN_FOLDER)
      throw new Wrecked(`${given} holds more files than the host can use.`);
    for (const path of found) {
      const status = statusOf(path);
      if (!status) continue;
      const content = readText(path, maxBytes);
      total += content.length;
      if (total > MAX_BYTES_READ)
        throw new Wrecked(`${path} and the files beside it are too large for the host.`);
      files[path] = { ...status, content };
    }
  }
  return files;
}

function howChanged(path: string, now?: Status, then?: Status): Change["how"] | undefined {
  if (!then) return now && "added";
  if (!now) return "removed";
  if (now.type !== then.type) return "changed";
  if (now.type === "file" && !sys.matchesImage(path)) return "changed";
  if (now.type === "link" && sys.readLink(sys.arena, path) !== sys.readLink(sys.image, `.${path}`))
    return "changed";
  return now.mode === then.mode && now.uid === then.uid && now.gid === then.gid ? undefined : "mode";
}

/** Walks only what was written, which is a hundredth of the tree. */
export function changes(): Change[] {
  const found: Change[] = [];
  const folders = [""];
  let bytesOfPaths = 0;
  for (let folder = folders.pop(); folder !== undefined; folder = folders.pop()) {
    const present = new Set(sys.list(sys.arena, `${folder}/`));
    // A folder that was removed and made again hides the image's files without a trace in the layer.
    const hidden = (sys.list(sys.image, `.${folder}`) ?? []).filter((name) => !present.has(name));
    for (const name of new Set([...(sys.list(sys.writableLayer, `.${folder}`) ?? []), ...hidden])) {
      const path = `${folder}/${name}`;
      bytesOfPaths += path.length;
      if (path.length > MAX_PATH_BYTES || bytesOfPaths > MAX_BYTES_OF_PATHS)
        throw new Wrecked("The host's folders are nested too deeply to be inspected.");
      const [now, then] = [statusOf(path, false), statusOf(`.${path}`, false, sys.image)];
      const how = howChanged(path, now, then);
      const { type, mode, uid } = now ?? then ?? { type: "other", mode: 0, uid: 0 };
      if (how) found.push({ path, how, type, mode, uid, imageMode: then?.mode ?? 0 });
      if (now?.type === "folder") folders.push(path);
    }
  }
  return found;
}

function programText(pid: number, argv: string[]): string {
  const executable = `/proc/${pid}/exe`;
  const script = INTERPRETER.test(sys.readLink(sys.arena, executable) ?? "")
    ? argv.slice(1).find((argument) => !argument.startsWith("-"))
    : undefined;
  const path =
    script === undefined ? executable : script.startsWith("/") ? script : `/proc/${pid}/cwd/${script}`;
  return (statusOf(path)?.size ?? 0) > MAX_PROGRAM_BYTES ? "" : readText(path, MAX_PROGRAM_BYTES);
}

export function processes({ markers }: SiteCalls["processes"]["input"]): SiteProcess[] {
  return table.scan().map(({ pid, family }) => {
    const argv = argvOf(pid);
    const text = markers.length > 0 ? programText(pid, argv) : "";
    const uid = Number(/^Uid:\s+(\d+)/m.exec(sys.readProc(`${pid}/status`) ?? "")?.[1] ?? 0);
    return { pid, uid, argv, unit: family.unit, markers: markers.filter((marker) => text.includes(marker)) };
  });
}

function rowsOf(table: string): string[][] {
  const lines = (sys.readProc(`1/net/${table}`, MAX_TABLE_BYTES) ?? "").split("\n").filter(Boolean);
  return lines.map((line) => line.trim().split(/\s+/));
}

/** TCP's listeners come first in their tables, so the start is enough. */
function listenersOf(protocol: Listener["protocol"]): Listener[] {
  const rows = [protocol, `${protocol}6`]
    .flatMap(rowsOf)
    .filter(([, , , state]) => state === LISTENING[protocol]);
  if (rows.length > MAX_LISTENERS) throw new Wrecked("The host has more listeners than can be inspected.");
  const found = new Map<string, Listener>();
  for (const [, local = ""] of rows) {
    const [address = "", port = ""] = local.split(":");
    const isLocal = LOOPBACK.test(address);
    found.set(`${port} ${isLocal}`, { protocol, port: Number.parseInt(port, 16), isLocal });
  }
  return [...found.values()];
}

/** The other end of each TCP connection that a process can still use. */
export function openConnections(): { address: string; port: number; inode?: string }[] {
  return rowsOf("tcp").flatMap(([, , remote = "", state = "", , , , , , inode]) => {
    if (!IN_USE.includes(state) || inode === "0") return [];
    const [address = "", port = ""] = remote.split(":");
    const bytes = [6, 4, 2, 0].map((at) => Number.parseInt(address.slice(at, at + 2), 16));
    return [{ address: bytes.join("."), port: Number.parseInt(port, 16), inode }];
  });
}

/** How many connections the host has ever tried to make. */
export function callsMade(): number {
  const [names = [], counts = []] = rowsOf("snmp").filter(([protocol]) => protocol === "Tcp:");
  return Number(counts[names.indexOf("ActiveOpens")]);
}

export function network(): SiteCalls["network"]["output"] {
  const [names = [], counts = []] = rowsOf("snmp");
  return {
    listeners: [...listenersOf("tcp"), ...listenersOf("udp")],
    unroutable: Number(counts[names.indexOf("OutNoRoutes")]),
    peers: [...new Set(openConnections().map(({ address }) => address))],
  };
}

export function describeNetwork(): SiteCalls["configure"]["output"] {
  return {
    devices: rowsOf("dev").flatMap(([name = ""]) => (name.endsWith(":") ? [name.slice(0, -1)] : [])),
    routes: rowsOf("route")
      .slice(1)
      .map(([, destination = ""]) => destination),
  };
}

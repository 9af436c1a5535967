import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer, type Server } from "node:net";
import type { Backend, BackendOptions } from "../backend.js";
import { trackConnections } from "../container/backend.js";
import { SandboxError } from "../errors.js";
import { DEFAULT_LIMITS } from "../limits.js";
import { connectWeaker } from "./connect.js";
import { Restorer } from "./restore.js";

/** Both are made by docker/server/make-writable.sh. */
const PRISTINE = "/usr/lib/agentrology/pristine";
const FOLDER_LIST = "/usr/lib/agentrology/writable-folders";
const SHARED_MEMORY = "/dev/shm";

/** This launcher rewrites /etc and /usr/bin, so nothing but the server image can choose it. */
export const isServerImage = (): boolean => existsSync(PRISTINE) && existsSync(FOLDER_LIST);

function refuse(message: string): never {
  throw new SandboxError("UNAVAILABLE", message);
}

/** What the user mounted into the container is theirs, and is never restored. */
function foreignMounts(): string[] {
  const unescapeOctal = (_: string, digits: string): string =>
    String.fromCharCode(Number.parseInt(digits, 8));
  return readFileSync("/proc/self/mounts", "latin1")
    .trim()
    .split("\n")
    .map((line) => line.split(" "))
    .filter(([source, target]) => target !== SHARED_MEMORY || source !== "shm")
    .map(([, target = ""]) => target.replace(/\\([0-7]{3})/g, unescapeOctal));
}

/** An abstract socket is a lock that goes with its process. */
async function claimContainer(): Promise<Server> {
  const lock = createServer((socket) => socket.destroy()).unref();
  await once(lock.listen(`\0agentrology-weaker-${statSync("/proc/self/ns/mnt").ino}`), "listening").catch(
    () => refuse("Another process already runs episodes in this container, which has room for one."),
  );
  return lock;
}

/** For a container with no rights to spare: one episode at a time, in the container itself. */
export async function openWeakerBackend(options: BackendOptions = {}): Promise<Backend> {
  const folders = readFileSync(FOLDER_LIST, "utf8").trim().split("\n");
  const { uid } = statSync("/etc");
  if (process.getuid?.() !== uid) refuse(`The server image must run as its own user, ${uid}.`);
  const mounts = foreignMounts();
  const covered = folders.find((folder) => mounts.includes(folder));
  if (covered)
    refuse(`Each episode starts with ${covered} restored, so nothing may be mounted on it. Use /data.`);
  const lock = await claimContainer();
  // Otherwise this signal would open Node's inspector to the episode.
  process.on("SIGUSR1", () => {});

  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const restorer = new Restorer(PRISTINE, mounts);
  const restore = (): void => {
    for (const folder of folders) restorer.restore(folder);
    if (!mounts.includes(SHARED_MEMORY)) restorer.empty(SHARED_MEMORY);
  };

  let occupied = false;
  let vacating: Promise<unknown> = Promise.resolve();
  const arenas = trackConnections(async () => {
    if (occupied) throw new Error("the weaker launcher runs one episode at a time.");
    occupied = true;
    try {
      await vacating;
      const connection = await connectWeaker(limits, folders, restore);
      let closed: Promise<void> | undefined;
      const vacate = (): Promise<void> => {
        const closing = connection.close();
        vacating = closing.catch(() => {});
        occupied = false;
        return closing;
      };
      return { ...connection, close: () => (closed ??= vacate()) };
    } catch (error) {
      occupied = false;
      throw error;
    }
  });

  return {
    name: "weaker",
    isolated: false,
    imageHash: readFileSync(`${PRISTINE}/etc/image-id`, "utf8").trim(),
    limits,
    maxArenas: 1,
    connect: arenas.connect,
    async close() {
      await arenas.close();
      lock.close();
    },
  };
}

// Serves `systemctl`, `journalctl` and `iptables`, which only pass their arguments here (docker/site/native/control.c).
import { findAccount, findGroup } from "../accounts.js";
import { pump, readFrom, release, transmitAll, unwatch, watch } from "../events.js";
import { iptables } from "../firewall/iptables.js";
import { journalctl } from "./journalctl.js";
import { Console } from "./options.js";
import { systemctl } from "./systemctl.js";

const MAX_CLIENTS = 32;
const MAX_REQUEST_BYTES = 64 * 1024;
const READER_PATIENCE_MS = 10_000;
/** Enough to empty the socket's queue of connections. */
const MAX_PUMPS = 1000;

/** Clients that have not finished asking, oldest first. */
const asking = new Set<number>();
let answering = 0;
let working = 0;
let listening = false;
let halting = false;

/** A client sleeps while it waits, and must not be taken for one that has finished. */
export const managerIsBusy = (): boolean => working > 0;

/** A request outlives the process that made it, and could start a unit after the host has gone down. */
export async function dropRequestsDuring(killAll: () => Promise<void>): Promise<void> {
  halting = true;
  try {
    await killAll();
    for (let pumps = 0; pumps < MAX_PUMPS && pump(); pumps++);
  } finally {
    halting = false;
  }
}

const mayReadJournal = (uid: number): boolean =>
  uid === 0 || findAccount(String(uid))?.groups.includes(findGroup("adm") ?? -1) === true;

async function respond(fd: number, request: string, uid: number): Promise<void> {
  const [program = "", ...args] = request.split("\0").slice(0, -1);
  const terminal = new Console();
  answering++;
  working++;
  try {
    if (program.startsWith("iptables")) iptables(program, args, uid === 0, terminal);
    else if (program !== "journalctl") await systemctl(args, uid === 0, terminal);
    else if (mayReadJournal(uid)) journalctl(args, terminal);
    else terminal.fail("No journal files were opened due to insufficient permissions.");
  } catch (error) {
    terminal.fail((error as Error).message);
  }
  working--;
  await transmitAll(fd, terminal.encode(), READER_PATIENCE_MS);
  answering--;
  os.close(fd);
}

function accept(listener: number): void {
  const [fd, , uid = -1] = sys.acceptFrom(listener) ?? [];
  if (fd === undefined) return;
  const drop = (client: number): void => {
    asking.delete(client);
    release(client);
  };
  if (asking.size >= MAX_CLIENTS) drop([...asking][0] as number);
  asking.add(fd);
  let request = "";
  readFrom(fd, (bytes) => {
    request += bytes;
    if (halting || request.length > MAX_REQUEST_BYTES || answering >= MAX_CLIENTS) drop(fd);
    else if (bytes === "") {
      asking.delete(fd);
      unwatch(fd);
      void respond(fd, request, uid);
    }
  });
}

export function listenForControl(): void {
  if (listening) return;
  const listener = sys.listenForControl();
  if (listener < 0) throw new Error(`The service manager cannot listen: ${std.strerror(-listener)}`);
  listening = true;
  watch(listener, () => accept(listener));
}

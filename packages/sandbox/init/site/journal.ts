// The system log's socket. Like journald, init keeps each line and passes it on to rsyslog.
import { JOURNAL_PATH, type Job, type JournalEntry, journalLine } from "../../src/site/protocol.js";
import type { Account } from "./accounts.js";
import { readFrom, release, watch } from "./events.js";
import { makeFolders, parentOf, statusOf, vacate } from "./files.js";
import { type Child, devNull, table } from "./processes.js";

const SOCKET = "/run/systemd/journal/dev-log";
const RSYSLOG_SOCKET = "/run/systemd/journal/syslog";
const MAX_JOURNAL_BYTES = 8 * 1024 * 1024;
const MAX_MESSAGE_BYTES = 2048;
const MAX_JOURNAL_LINES = 100_000;
const MAX_LINES_AT_ONCE = 1024;
/** A command can keep each one open, and init needs descriptors for other things. */
const MAX_OUTPUT_PIPES = 256;
const MAX_TAGS = 256;
const END_OF_DATES_MS = Date.UTC(10_000, 0);
const INFO = 6;
const FACILITIES = { daemon: 3, cron: 9, authpriv: 10 };
const SYSLOG_LINE = /^<(\d{1,3})>(?:\w{3} [ \d]\d [\d:]{8} )? ?([^\s:[]{1,48})(?:\[\d+\])?: ?/;

let socket: number | undefined;
/** Oldest first. */
const outputPipes = new Set<number>();
const unitsByTag = new Map<string, string>();

export function log(
  entry: Omit<JournalEntry, "timeMs" | "priority">,
  facility = FACILITIES.daemon,
  priority = INFO,
): void {
  const message = entry.message.slice(0, MAX_MESSAGE_BYTES).trimEnd();
  if ((statusOf(JOURNAL_PATH)?.size ?? 0) < MAX_JOURNAL_BYTES)
    sys.writeFile(JOURNAL_PATH, journalLine({ ...entry, message, priority, timeMs: Date.now() }), true);
  sys.sendLog(RSYSLOG_SOCKET, `<${facility * 8 + priority}>${entry.tag}[${entry.pid}]: ${message}`);
}

export function logJob(
  { pamService, ...line }: NonNullable<Job["log"]>,
  { name, uid }: Account,
  { pid, ended }: Child,
): void {
  const session = (event: string): void => {
    const message = `pam_unix(${pamService}:session): session ${event}`;
    if (pamService) log({ ...line, pid, message }, FACILITIES.authpriv);
  };
  session(`opened for user ${name}(uid=${uid}) by ${name}(uid=0)`);
  log({ ...line, pid }, FACILITIES.cron);
  void ended.then(() => session(`closed for user ${name}`));
}

/** A process may have ended before its last lines are read. They go to the unit that last wrote under their tag. */
function unitOf(pid: number, tag: string): string {
  const family = table.familyOf(pid);
  if (!Number.isFinite(family.tag)) return unitsByTag.get(tag) ?? "";
  if (unitsByTag.size >= MAX_TAGS) unitsByTag.clear();
  unitsByTag.set(tag, family.unit);
  return family.unit;
}

function hearLine(line: string, pid: number): void {
  const [head = "", code = "13", tag = "unknown"] = SYSLOG_LINE.exec(line) ?? [];
  const message = line.slice(head.length).replaceAll("\0", "");
  log({ unit: unitOf(pid, tag), tag, pid, message }, Number(code) >> 3, Number(code) & 7);
}

export function openJournal(): void {
  if (socket !== undefined) release(socket);
  makeFolders(parentOf(SOCKET));
  for (const path of [SOCKET, "/dev/log"]) vacate(path);
  sys.makeLink("/dev/log", SOCKET);
  const fd = sys.listenForLog(SOCKET);
  socket = fd < 0 ? undefined : fd;
  if (socket === undefined) return;
  sys.setMode(SOCKET, 0o666);
  watch(fd, () => {
    const received = sys.receiveLog(fd);
    // Init hears its own lines if a command has linked rsyslog's socket to this one.
    if (received && received[1] !== 1) hearLine(...received);
  });
}

function closeOutputPipe(fd: number): void {
  outputPipes.delete(fd);
  release(fd);
}

/** Gives `start` a descriptor whose lines go to the log, under the PID that it returns, or else to `file`. */
export function withOutputToLog<Started extends { pid: number }>(
  { file, ...source }: { unit: string; tag: string; file?: string },
  start: (output: number) => Started,
): Started {
  const pipe = sys.makePipe(0);
  if (!pipe) return start(devNull);
  if (outputPipes.size >= MAX_OUTPUT_PIPES) closeOutputPipe([...outputPipes][0] as number);
  outputPipes.add(pipe[0]);
  let pid = 0;
  readFrom(pipe[0], (bytes) => {
    if (bytes === "") closeOutputPipe(pipe[0]);
    if (file) sys.writeFile(file, bytes, true);
    else
      for (const message of bytes.split("\n", MAX_LINES_AT_ONCE))
        if (message) log({ ...source, pid, message });
  });
  try {
    const started = start(pipe[1]);
    pid = started.pid;
    return started;
  } finally {
    os.close(pipe[1]);
  }
}

/** To search the whole text is far quicker than to look at each line. */
function linesWith(text: string, words: string[]): string[] {
  const starts = new Set<number>();
  for (const word of words)
    for (let at = text.indexOf(word); at >= 0 && starts.size < MAX_JOURNAL_LINES; ) {
      starts.add(text.lastIndexOf("\n", at) + 1);
      at = text.indexOf(word, text.indexOf("\n", at) + 1);
    }
  return [...starts].sort((a, b) => a - b).map((start) => text.slice(start, text.indexOf("\n", start)));
}

/** With `words`, none of which may be empty, it may leave out the entries that hold none of them. */
export function readJournal(words?: string[]): JournalEntry[] {
  const text = `${sys.readFile(sys.arena, JOURNAL_PATH, -MAX_JOURNAL_BYTES) ?? ""}\n`;
  const entries: JournalEntry[] = [];
  for (const line of words ? linesWith(text, words) : text.split("\n", MAX_JOURNAL_LINES)) {
    const fields = line.split("\t", 6) as [string, string, string, string, string, string?];
    const timeMs = +fields[0];
    const message = fields[5];
    if (message !== undefined && timeMs >= 0 && timeMs < END_OF_DATES_MS)
      entries.push({
        timeMs,
        priority: +fields[1],
        unit: fields[2],
        tag: fields[3],
        pid: +fields[4],
        message,
      });
  }
  return entries;
}

export const journalOf = (unit: string): JournalEntry[] =>
  readJournal([`\t${unit}\t`]).filter((entry) => entry.unit === unit);

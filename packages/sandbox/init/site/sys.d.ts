// The system calls that a site's init adds to QuickJS, in docker/site/native. Every string holds one character
// per byte. A failure is a negated errno, or null for a reading.

/** Where a relative path starts. */
type Tree = number;

/** As in ip-rule(8). What is left out matches anything. */
interface RoutingRule {
  priority: number;
  /** One of the kernel's `FR_ACT_` numbers. */
  action: number;
  /** The priority to go to. */
  target?: number;
  /** Where the packet came in. It is `lo` for all that the host itself sends. */
  device?: string;
  protocol?: number;
  from?: string;
  fromBits?: number;
  to?: string;
  toBits?: number;
  firstFromPort?: number;
  lastFromPort?: number;
  firstToPort?: number;
  lastToPort?: number;
}

declare const sys: {
  arena: Tree;
  /** All that was written since the start. */
  writableLayer: Tree;
  image: Tree;
  parts: Tree;
  /** In the outside, raw sockets with the start of each request for a connection, and of each datagram. */
  overheard: [tcp: number, udp: number];
  /** The files that stand in the host's /proc for loadavg, meminfo and stat. */
  figures: [load: number, memory: number, processor: number];

  /** A negative limit reads the end of the file. */
  readFile(tree: Tree, path: string, limit: number): string | null;
  writeFile(path: string, content: string, append: boolean): number;
  matchesImage(path: string): boolean;
  status(
    tree: Tree,
    path: string,
    followLinks: boolean,
  ): [mode: number, uid: number, gid: number, size: number, modifiedMs: number] | null;
  list(tree: Tree, path: string): string[] | null;
  readLink(tree: Tree, path: string): string | null;
  makeFolder(path: string): number;
  makeLink(path: string, target: string): number;
  move(from: string, to: string): number;
  erase(path: string): number;
  setOwner(path: string, uid: number, gid: number): number;
  setMode(path: string, mode: number): number;
  setTime(path: string, ms: number): number;

  /** `undisturbed` is as in ../native.ts. */
  spawn(
    spec: {
      argv: string[];
      env: string[];
      cwd: string;
      uid: number;
      gid: number;
      groups: number[];
      umask: number;
      stdio: [number, number, number];
      tag: number;
    },
    undisturbed: boolean,
  ): number;
  watchChildren(): number;
  setNextPid(pid: number): number;
  /** At most `limit` bytes; by default 8 KiB. */
  readProc(name: string, limit?: number): string | null;
  /** Without init and zombies. */
  processes(): [
    pid: number,
    parent: number,
    works: boolean,
    cpuMs: number,
    started: number,
    residentKb: number,
  ][];
  showFigures(file: number, content: string): number;

  makePipe(ownEnd: 0 | 1): [read: number, write: number] | null;
  listenOnPort(port: number): number;
  listenForControl(): number;
  listenForLog(path: string): number;
  acceptFrom(listener: number): [fd: number, ownAddress: string, peerUid: number, peerAddress: string] | null;
  connectTo(from: string, to: string, port: number): number;
  /** Takes a list as `ip_local_reserved_ports` does. */
  reservePorts(list: string): number;
  transmit(fd: number, bytes: string): number;
  receiveLog(fd: number): [line: string, pid: number] | null;
  sendLog(path: string, line: string): number;
  readable(fds: number[]): number[];

  addRoutingRule(rule: RoutingRule): number;
  removeRoutingRule(priority: number): number;

  /** From now on, prints `complaint` if the arena's doing keeps the owner waiting this much longer than it must. */
  watchForStalls(patienceMs: number, complaint: string): void;
  beginCall(takesMs: number): void;
  endCall(): void;
};

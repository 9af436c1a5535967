// A system call filter, in classic BPF (see seccomp(2)), for what namespaces do not separate or count.

/** Numbers on x64 and on arm64. */
const DENIED: Record<string, [number, number]> = {
  // The kernel's keyrings are shared with the user who started the arena.
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  // Memory that belongs to no process would escape the watchdog.
  memfd_create: [319, 279],
  memfd_secret: [447, 447],
  msgget: [68, 186],
  semget: [64, 190],
  // With these a command could starve init, and pass off a lost episode as a fault of the host.
  setpriority: [141, 140],
  sched_setscheduler: [144, 119],
  sched_setattr: [314, 274],
  // The host's kernel log, and large kernel interfaces that no responder's tool needs.
  syslog: [103, 116],
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
  io_uring_setup: [425, 425],
};

/** A system call, with the values that some 32-bit words of its arguments must have. Each argument is two words. */
interface Use {
  call: [number, number];
  words?: Record<number, number>;
}

/** Programs fall back on plain reads and writes when these fail as invalid. */
const INVALID_USES: Record<string, Use> = {
  // Between a pipe and a socket, these hold the pipe's lock while they wait, and init would hang on its output.
  splice: { call: [275, 76] },
  "sendfile with no offset": { call: [40, 71], words: { 4: 0, 5: 0 } },
  // A lease makes a file unreadable to init.
  "fcntl F_SETLEASE": { call: [72, 25], words: { 2: 1024 } },
};

/** In a site these succeed, and do nothing. */
const FEIGNED_USES: Record<string, Use> = {
  // rsyslog starts no thread if this fails.
  sched_setscheduler: { call: [144, 119] },
  // Whoever closes such a socket last must wait, and a command can make that init by sending it the descriptor.
  "setsockopt SO_LINGER": { call: [54, 208], words: { 2: 1, 4: 13 } },
};

export const CLONE_NEWTIME = 0x80;

/** A site's container lets these through for the launcher, which sets the host's boot time with them. */
const LAUNCHER_USES: Record<string, Use> = {
  "unshare CLONE_NEWTIME": { call: [272, 97], words: { 0: CLONE_NEWTIME } },
  "setns CLONE_NEWTIME": { call: [308, 268], words: { 2: CLONE_NEWTIME } },
};

/**
 * PostgreSQL locks its data with one System V segment of a few bytes. A site may make segments of up to a page, and the
 * kernel gives an IPC namespace 4096 of them. Only from Linux 6.9 could the launcher set a smaller cap itself.
 */
export const MAX_SEGMENT_BYTES = 4096;
const SHM_HUGETLB = 0o4000;

const SHMGET: [number, number] = [29, 194];
const FALLOCATE: [number, number] = [285, 47];
const SOCKET: [number, number] = [41, 198];
/** Unix, IPv4, IPv6 and netlink. Others, such as vsock, lead out of a network namespace. */
const SOCKET_FAMILIES = [1, 2, 10, 16];

const ARCHITECTURES: Partial<Record<string, { column: 0 | 1; audit: number }>> = {
  x64: { column: 0, audit: 0xc000003e },
  arm64: { column: 1, audit: 0xc00000b7 },
};

const [LOAD, JUMP_IF_EQUAL, JUMP_IF_AT_LEAST, JUMP_IF_SET, RETURN] = [0x20, 0x15, 0x35, 0x45, 0x06];
const [NUMBER_OFFSET, ARCHITECTURE_OFFSET, FIRST_ARGUMENT_OFFSET] = [0, 4, 16];
const [ALLOW, IGNORE, REFUSE, INVALID, NOT_SUPPORTED] = [0x7fff0000, 0x50000, 0x50001, 0x50016, 0x5005f];
const X32_CALLS = 0x40000000;

type Instruction = [code: number, ifTrue: number, ifFalse: number, value: number];

export const isSupportedArchitecture = (): boolean => process.arch in ARCHITECTURES;

/** Picks this machine's number from those on x64 and on arm64. */
export const callNumber = (numbers: readonly [number, number]): number =>
  numbers[ARCHITECTURES[process.arch]?.column ?? 0];

/** Without `fallocate`, which claims any amount of disk at once, programs write their files out. */
export function seccompFilter({
  architecture = process.arch,
  fallocate = true,
  forSite = false,
} = {}): Buffer {
  const { column, audit } = ARCHITECTURES[architecture] ?? { column: 0, audit: 0 };
  const load = (offset: number): Instruction => [LOAD, 0, 0, offset];
  const answer = (verdict: number): Instruction => [RETURN, 0, 0, verdict];
  const when = (value: number, verdict: number, test = JUMP_IF_EQUAL): Instruction[] => [
    [test, 0, 1, value],
    answer(verdict),
  ];
  const unless = (value: number, verdict: number): Instruction[] => [
    [JUMP_IF_EQUAL, 1, 0, value],
    answer(verdict),
  ];
  const ifEqual = (value: number, then: Instruction[]): Instruction[] => [
    [JUMP_IF_EQUAL, 0, then.length, value],
    ...then,
  ];
  const loadWord = (word: number): Instruction => load(FIRST_ARGUMENT_OFFSET + 4 * word);
  const whenUsed = ({ call, words = {} }: Use, verdict: number): Instruction[] => {
    const byWords = Object.entries(words).reduce(
      (then, [word, value]) => [loadWord(Number(word)), ...ifEqual(value, then)],
      [answer(verdict)],
    );
    return ifEqual(call[column], [...byWords, load(NUMBER_OFFSET)]);
  };
  const onlySmallSegments: Instruction[] = [
    ...[loadWord(2), ...when(MAX_SEGMENT_BYTES + 1, REFUSE, JUMP_IF_AT_LEAST)],
    ...[loadWord(3), ...unless(0, REFUSE)],
    ...[loadWord(4), ...when(SHM_HUGETLB, REFUSE, JUMP_IF_SET)],
    answer(ALLOW),
  ];

  const program: Instruction[] = [
    load(ARCHITECTURE_OFFSET),
    ...unless(audit, REFUSE),
    load(NUMBER_OFFSET),
    ...when(X32_CALLS, REFUSE, JUMP_IF_AT_LEAST),
    ...Object.values(INVALID_USES).flatMap((use) => whenUsed(use, INVALID)),
    ...Object.values(forSite ? FEIGNED_USES : {}).flatMap((use) => whenUsed(use, IGNORE)),
    ...Object.values(forSite ? LAUNCHER_USES : {}).flatMap((use) => whenUsed(use, REFUSE)),
    ...Object.values(DENIED).flatMap((numbers) => when(numbers[column], REFUSE)),
    ...ifEqual(SHMGET[column], forSite ? onlySmallSegments : [answer(REFUSE)]),
    ...(fallocate ? [] : when(FALLOCATE[column], NOT_SUPPORTED)),
    ...unless(SOCKET[column], ALLOW),
    load(FIRST_ARGUMENT_OFFSET),
    ...SOCKET_FAMILIES.flatMap((family) => when(family, ALLOW)),
    answer(REFUSE),
  ];

  const bytes = Buffer.alloc(program.length * 8);
  for (const [index, [code, ifTrue, ifFalse, value]] of program.entries()) {
    bytes.writeUInt16LE(code, index * 8);
    bytes.writeUInt8(ifTrue, index * 8 + 2);
    bytes.writeUInt8(ifFalse, index * 8 + 3);
    bytes.writeUInt32LE(value, index * 8 + 4);
  }
  return bytes;
}

import { CAPABILITY, HOST_NAME, INIT_COMMAND } from "../image.js";
import { type Limits, prlimit } from "../limits.js";
import { mountScript } from "./mounts.js";

export const SECCOMP_FD = 3;
const FIRST_CGROUP_FD = 4;

function bubblewrapArguments(): string[] {
  return [
    // Its own processes, network (loopback only), IPC, host name and cgroup view, and no further namespaces.
    [
      "--unshare-user",
      "--unshare-pid",
      "--unshare-net",
      "--unshare-ipc",
      "--unshare-uts",
      "--unshare-cgroup",
    ],
    ["--disable-userns", "--uid", "0", "--gid", "0", "--hostname", HOST_NAME],
    // The kernel shields PID 1 from the arena's signals, and ends the arena with it.
    ["--as-pid-1", "--die-with-parent", "--new-session", "--clearenv"],
    ["--cap-drop", "ALL", "--cap-add", `CAP_${CAPABILITY}`, "--seccomp", String(SECCOMP_FD)],
    ["--bind", "merged", "/", "--chdir", "/"],
    // Kernel settings are read-only. /proc still shows the host's CPU, memory and kernel version.
    ["--proc", "/proc", "--ro-bind", "/proc/sys", "/proc/sys"],
    ["--ro-bind", "/dev/null", "/proc/cmdline", "--ro-bind", "/dev/null", "/proc/keys"],
    // Bubblewrap's /dev has no size limit, so only /dev/shm stays writable.
    ["--dev", "/dev", "--bind", "scratch", "/dev/shm", "--remount-ro", "/dev"],
  ].flat();
}

/** The command that makes an arena and becomes its keeper. */
export function isolationCommand(limits: Limits, cgroupDoors: number): [string, ...string[]] {
  const cgroupFds = Array.from({ length: cgroupDoors }, (_, index) => FIRST_CGROUP_FD + index);
  return [
    "perl",
    ...["-e", mountScript(limits, cgroupFds), "--"],
    ...["bwrap", ...bubblewrapArguments()],
    ...prlimit(limits),
    // Set inside the namespace, the process limit counts this arena alone.
    `--nproc=${limits.processes}`,
    ...INIT_COMMAND,
  ];
}

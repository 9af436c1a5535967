import { CAPABILITY, HOST_NAME, INIT_COMMAND } from "../image.js";
import type { Limits } from "../limits.js";

export const SECCOMP_FD = 3;
export const FIRST_CGROUP_FD = 4;
export const WRITABLE_LAYER_FD = 9;

/** Runs in a user and mount namespace of its own, in the image's folder, and hands over to bubblewrap. */
function mountScript(limits: Limits, cgroupDoors: number): string {
  const doors = Array.from({ length: cgroupDoors }, (_, index) => FIRST_CGROUP_FD + index);
  return [
    "set -e",
    ...doors.map((fd) => `echo 0 >&${fd}; exec ${fd}>&-`),
    // All that the arena writes lands here, so this size is its disk. Empty files cost memory too.
    `mount -nt tmpfs -o size=${limits.diskBytes},nr_inodes=20000,mode=755 none scratch`,
    "mkdir -m 755 scratch/upper scratch/work",
    // Relative paths keep the host's own out of the arena's mount table.
    "mount -nt overlay -o lowerdir=rootfs,upperdir=scratch/upper,workdir=scratch/work,userxattr none merged",
    `exec ${WRITABLE_LAYER_FD}<scratch/upper`,
    // Once detached, the layer's descriptor has no `..` that leads to the host.
    "umount -nl scratch",
    `mount -nt tmpfs -o size=${limits.sharedMemoryBytes},nr_inodes=2000 none scratch`,
    'exec "$@"',
  ].join("\n");
}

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
    ["--cap-drop", "ALL", "--cap-add", CAPABILITY, "--seccomp", String(SECCOMP_FD)],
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
  // Set inside the namespace, the process limit counts this arena alone.
  const resourceLimits = [
    `--nproc=${limits.processes}`,
    `--data=${limits.memoryBytes}`,
    "--nofile=1024",
    "--core=0",
  ];
  return [
    "unshare",
    ...["--user", "--map-root-user", "--mount", "sh", "-c", mountScript(limits, cgroupDoors), "arena"],
    ...["bwrap", ...bubblewrapArguments()],
    ...["/usr/bin/prlimit", ...resourceLimits, ...INIT_COMMAND],
  ];
}

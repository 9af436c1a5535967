import type { Limits } from "../limits.js";
import { callNumber } from "./seccomp.js";

export const WRITABLE_LAYER_FD = 9;

/** Numbers on x64 and on arm64. */
const CALLS = { unshare: [272, 97], mount: [165, 40], umount2: [166, 39], dup3: [292, 24] } as const;
const NEW_USER_AND_MOUNT_NAMESPACE = 0x1000_0000 | 0x2_0000;
const PRIVATE_RECURSIVELY = 0x4_0000 | 0x4000;
const DETACH = 2;

function call(name: keyof typeof CALLS, ...values: (string | number)[]): string {
  return `call("${name}", ${callNumber(CALLS[name])}, ${values.map((value) => JSON.stringify(value))});`;
}

/**
 * Perl that joins the cgroups, makes the arena's file systems in a user and mount namespace of its own, and
 * runs its arguments. It starts in the image's folder. One process does this in well under half the time that
 * `unshare`, `sh`, `mount` and `mkdir` take between them.
 */
export function mountScript(limits: Limits, cgroupFds: number[]): string {
  return [
    // `syscall` passes a string by its address, and refuses a constant.
    'sub call { my ($name, $number, @values) = @_; syscall($number, @values) >= 0 or die "$name: $!\\n" }',
    'sub put { my $file; open($file, $_[0]) && syswrite($file, $_[1]) or die "$_[0]: $!\\n" }',
    ...cgroupFds.map((fd) => `put(">&=${fd}", "0");`),
    "my ($uid, $gid) = ($>, $) + 0);",
    call("unshare", NEW_USER_AND_MOUNT_NAMESPACE),
    'put(">/proc/self/setgroups", "deny");',
    'put(">/proc/self/uid_map", "0 $uid 1");',
    'put(">/proc/self/gid_map", "0 $gid 1");',
    call("mount", "none", "/", 0, PRIVATE_RECURSIVELY, 0),
    // All that the arena writes lands here, so this size is its disk. Empty files cost memory too.
    call("mount", "none", "scratch", "tmpfs", 0, `size=${limits.diskBytes},nr_inodes=20000,mode=755`),
    'umask 022; mkdir "scratch/$_" or die "$_: $!\\n" for "upper", "work";',
    // Relative paths keep the host's own out of the arena's mount table.
    call(
      "mount",
      "none",
      "merged",
      "overlay",
      0,
      "lowerdir=rootfs,upperdir=scratch/upper,workdir=scratch/work,userxattr",
    ),
    'open my $layer, "<", "scratch/upper" or die "upper: $!\\n";',
    `call("dup3", ${callNumber(CALLS.dup3)}, fileno $layer, ${WRITABLE_LAYER_FD}, 0);`,
    // Once detached, the layer's descriptor has no `..` that leads to the host.
    call("umount2", "scratch", DETACH),
    call("mount", "none", "scratch", "tmpfs", 0, `size=${limits.sharedMemoryBytes},nr_inodes=2000`),
    'exec @ARGV or die "$ARGV[0]: $!\\n";',
  ].join("\n");
}

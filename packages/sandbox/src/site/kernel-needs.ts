/** What a site needs of the kernel on any backend, by what the launcher or init says when it is missing. */
const FIXES: [symptom: RegExp, fix: string][] = [
  [/veth/, "Load the kernel's veth module: sudo modprobe veth"],
  [/bridge/, "Load the kernel's bridge module: sudo modprobe bridge"],
  [
    /ns_last_pid/,
    "Use a kernel that was built with CONFIG_CHECKPOINT_RESTORE, as Debian's and Ubuntu's are.",
  ],
  [/suid_dumpable/, "sudo sysctl -w fs.suid_dumpable=0"],
];

export const kernelFixFor = (failure: string): string | undefined =>
  FIXES.find(([symptom]) => symptom.test(failure))?.[1];

export const APPARMOR_SETTING = "kernel.apparmor_restrict_unprivileged_userns";

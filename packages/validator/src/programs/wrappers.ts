import { tableOf } from "../shell/values.js";

export interface Wrapper {
  /** The options that take a value. */
  valued?: string;
  /** How many operands come before the command. */
  skip?: number;
  /** With one of these options it starts nothing. */
  inert?: string;
  /** The options whose value is shell code. */
  code?: string;
  /** The options whose value is the command's working directory. */
  chdir?: string;
  /** Given no command, it opens a shell: always, or with one of these options. */
  opensShell?: true | string;
  /** It joins its operands and hands them to a shell. */
  joins?: boolean;
  /** A `cd` or an assignment that it runs lasts. */
  sameShell?: boolean;
}

export const SSH_VALUED = "-b -B -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w";

/** Programs that run the rest of their arguments as a command. */
export const WRAPPERS = tableOf<Wrapper>({
  sudo: {
    valued: "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir --chroot --role --type",
    inert: "-l -v -e --list --validate --edit",
    chdir: "-D --chdir",
    opensShell: "-i -s --shell",
  },
  doas: { valued: "-u -C", opensShell: "-s" },
  "pkexec run0": { valued: "-u --user", opensShell: true },
  "gosu su-exec setuidgid": { skip: 1 },
  env: { valued: "-u -C -S -a --unset --chdir --split-string --argv0", chdir: "-C --chdir" },
  command: { inert: "-v -V", sameShell: true },
  builtin: { sameShell: true },
  "ld.so ld-linux.so.2 ld-linux-x86-64.so.2 ld-linux-aarch64.so.1": {
    valued: "--library-path --preload",
    inert: "--list",
  },
  exec: { valued: "-a" },
  "nohup setsid busybox toybox unbuffer fakeroot eatmydata chronic valgrind proxychains proxychains4 torsocks":
    {},
  timeout: { valued: "-s -k --signal --kill-after", skip: 1 },
  time: { valued: "-f -o --format --output" },
  nice: { valued: "-n --adjustment" },
  ionice: { valued: "-c -n --class --classdata", inert: "-p -P -u --pid" },
  "chrt taskset": { skip: 1, inert: "-p --pid" },
  stdbuf: { valued: "-i -o -e --input --output --error" },
  prlimit: { inert: "-p --pid" },
  setpriv: { valued: "--reuid --regid --ruid --euid --groups --inh-caps --bounding-set" },
  "strace ltrace": { valued: "-a -b -e -E -I -o -O -p -P -s -S -u -X" },
  flock: { valued: "-w -E -c --timeout --conflict-exit-code --command", skip: 1, code: "-c --command" },
  chroot: { valued: "--userspec --groups", skip: 1, opensShell: true },
  nsenter: { valued: "-t -S -G --target --setuid --setgid", opensShell: true },
  unshare: { valued: "-R -w -S -G --root --wd --setuid --setgid --propagation", opensShell: true },
  "systemd-run": { valued: "-u -p -E -M --unit --property --setenv --description --uid --on-active" },
  watch: { valued: "-n --interval", joins: true },
  sshpass: { valued: "-p -f -d -P" },
  ssh: { valued: SSH_VALUED, skip: 1, inert: "-N -V -G -Q -O -W", joins: true, opensShell: true },
});

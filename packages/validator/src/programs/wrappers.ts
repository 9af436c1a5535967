import { tableOf } from "../shell/values.js";
import type { Grammar } from "./options.js";

export interface Wrapper extends Grammar {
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

export const XARGS: Grammar = {
  valued: "-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars",
  flags: `-0 -e -i -l -o -p -r -t -x --null --eof --replace --max-lines --open-tty --interactive --no-run-if-empty
    --verbose --exit`,
};

export const PARALLEL: Grammar = {
  valued: `-a -C -d -E -I -j -J -L -n -N -P -s -S --arg-file --arg-sep --colsep --delimiter --jobs --max-args --results
    --joblog --tagstring --timeout --delay --retries --halt --tmpdir --workdir --wd --env --block`,
  flags: `-0 -k -m -q -r -t -u -v -x -X --null --keep-order --quote --no-run-if-empty --verbose --ungroup --group --tag
    --bar --eta --progress --line-buffer --lb --pipe --xargs --will-cite --no-notice --dry-run --shuf --link`,
};

/** Programs that run the rest of their arguments as a command. */
export const WRAPPERS = tableOf<Wrapper>({
  sudo: {
    valued: "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir --chroot --role --type",
    flags: `-A -b -B -E -H -i -k -K -n -N -P -s -S --askpass --background --preserve-env --set-home --login
      --non-interactive --preserve-groups --shell --stdin`,
    inert: "-l -v -e --list --validate --edit",
    chdir: "-D --chdir",
    opensShell: "-i -s --shell",
  },
  doas: { valued: "-u -C", flags: "-n -s", opensShell: "-s" },
  "pkexec run0": { valued: "-u --user", opensShell: true },
  "gosu su-exec setuidgid": { skip: 1 },
  env: {
    valued: "-u -C -S -a --unset --chdir --split-string --argv0",
    flags: "-i -0 -v --ignore-environment --null --debug",
    chdir: "-C --chdir",
  },
  command: { flags: "-p", inert: "-v -V", sameShell: true },
  builtin: { sameShell: true },
  "ld.so ld-linux.so.2 ld-linux-x86-64.so.2 ld-linux-aarch64.so.1": {
    valued: "--library-path --preload",
    inert: "--list",
  },
  exec: { valued: "-a", flags: "-c -l" },
  setsid: { flags: "-c -f -w --ctty --fork --wait" },
  "nohup busybox toybox unbuffer fakeroot eatmydata chronic valgrind proxychains proxychains4 torsocks": {},
  timeout: {
    valued: "-s -k --signal --kill-after",
    flags: "-f -p -v --foreground --preserve-status --verbose",
    skip: 1,
  },
  time: { valued: "-f -o --format --output", flags: "-a -p -q -v --append --portability --quiet --verbose" },
  nice: { valued: "-n --adjustment", flags: "-0 -1 -2 -3 -4 -5 -6 -7 -8 -9" },
  ionice: { valued: "-c -n --class --classdata", flags: "-t --ignore", inert: "-p -P -u --pid" },
  "chrt taskset": { flags: "-a -b -c -f -i -o -r --cpu-list", skip: 1, inert: "-p --pid" },
  stdbuf: { valued: "-i -o -e --input --output --error" },
  prlimit: { inert: "-p --pid" },
  setpriv: {
    valued: "--reuid --regid --ruid --euid --groups --inh-caps --bounding-set",
    flags: "--clear-groups --init-groups --keep-groups --no-new-privs --reset-env",
  },
  "strace ltrace": {
    valued: "-a -b -e -E -I -o -O -p -P -s -S -u -X",
    flags: "-c -C -f -i -k -q -r -t -T -v -x -y -z -Z",
  },
  flock: {
    valued: "-w -E -c --timeout --conflict-exit-code --command",
    flags: "-e -n -o -s -u -x -F --exclusive --nonblock --nb --shared --close",
    skip: 1,
    code: "-c --command",
  },
  chroot: { valued: "--userspec --groups", skip: 1, opensShell: true },
  nsenter: {
    valued: "-t -S -G --target --setuid --setgid",
    flags: "-a -C -F -i -m -n -p -r -u -U -w --all --ipc --mount --net --pid --user --uts",
    opensShell: true,
  },
  unshare: {
    valued: "-R -w -S -G --root --wd --setuid --setgid --propagation",
    flags:
      "-c -C -f -i -m -n -p -r -u -U --fork --ipc --map-root-user --mount --mount-proc --net --pid --user --uts",
    opensShell: true,
  },
  "systemd-run": {
    valued: "-u -p -E -M --unit --property --setenv --description --uid --on-active",
    flags: "-d -G -P -q -r -t --collect --no-block --pipe --pty --quiet --scope --system --user --wait",
  },
  watch: { valued: "-n --interval", flags: "-b -c -d -e -g -t -x", joins: true },
  sshpass: { valued: "-p -f -d -P", flags: "-e -v" },
  ssh: {
    valued: SSH_VALUED,
    flags: "-4 -6 -A -a -C -f -g -K -k -M -n -q -s -T -t -v -X -x -Y -y",
    skip: 1,
    inert: "-N -V -G -Q -O -W",
    joins: true,
    opensShell: true,
  },
});

import type { Invocation } from "../shell/trace.js";
import { DATUM, hasWildcard, isKnown, setOf, tableOf } from "../shell/values.js";
import { tarOptions } from "./files.js";
import { AWK_VALUED } from "./interpreters.js";
import { asksForHelp, parseOptions } from "./options.js";

type Test = (args: readonly string[]) => boolean;

/** These neither look at the system nor change it. */
const NEUTRAL =
  setOf(`echo printf : true false cd pushd popd read mapfile readarray set unset shift export local declare
  typeset readonly shopt break continue return exit sleep wait seq basename dirname expr let xargs`);

/** Output files, such as those of `sort -o` and `find -fprint`, are found by files.ts. */
const INSPECTS =
  setOf(`ls dir vdir tree cat more zmore bzmore xzmore tac nl head tail grep egrep fgrep zgrep zcat bzcat xzcat rg find locate stat
  file wc cut tr sort paste join comm column fold fmt rev diff cmp strings od hexdump base64 base32 jq md5sum sha1sum
  sha224sum sha256sum sha384sum sha512sum b2sum cksum readlink realpath namei pwd which whereis type test [ [[ du df ps
  pgrep pidof pstree pmap pwdx top lsof netstat free uptime vmstat iostat w who whoami id groups users last lastb lastlog
  uname arch nproc printenv env getent getfacl getfattr getcap lsattr lsblk blkid findmnt lsmod lscpu lsns lslocks ipcs
  ldd readelf objdump nm dpkg-query debsums apt-cache atq jobs history tee kill pkill killall fuser command locale tty
  lsb_release iptables-save`);

/** These count as reading, and start nothing, whatever their arguments. */
export const ALWAYS_READS =
  setOf(`echo test [ ls cat more tac nl head tail grep egrep fgrep zgrep stat file wc cut tr cmp diff strings od
  md5sum sha1sum sha256sum sha512sum cksum readlink realpath basename dirname du ps pgrep pidof id getent getcap lsattr`);

const without =
  (names: string, valued = ""): Test =>
  (args) =>
    !parseOptions(args, valued).has(names);

const withOption =
  (names: string, valued = ""): Test =>
  (args) =>
    parseOptions(args, valued, { exact: true }).has(names);

const withVerb =
  (verbs: RegExp): Test =>
  (args) =>
    verbs.test(parseOptions(args, "-t -p -C --type --state").operands[0] ?? "");

const operandsAtMost =
  (count: number, valued = ""): Test =>
  (args) =>
    parseOptions(args, valued).operands.length <= count;

/** It could be `e` or `w`, which run and write what follows. */
const UNKNOWN_SED_COMMAND = new RegExp(`^[\\d$,]*${DATUM}+ `);

const INSPECTS_IF = tableOf<Test>({
  sed: (args) =>
    !args.some((arg) => /(^|[;{}/\d$]|\/[gpi]+)\s?[wWe](\s|$)/.test(arg) || UNKNOWN_SED_COMMAND.test(arg)) &&
    without("-f --file")(args),
  "awk gawk mawk nawk": (args) => {
    const options = parseOptions(args, AWK_VALUED, { stopAtOperand: true });
    const code = (options.operands[0] ?? "").replace(/"[^"]*"/g, '""');
    return (
      !options.has("-f -i --file --include") &&
      !/system\s*\(|\|\s*getline|printf?[^;{}]{0,200}[>|]/.test(code)
    );
  },
  uniq: operandsAtMost(1, "-f -s -w"),
  xxd: operandsAtMost(1, "-c -g -l -s"),
  "hostname mount alias": operandsAtMost(0, "-t"),
  ifconfig: operandsAtMost(1),
  dd: (args) => args.some((arg) => arg.startsWith("if=")),
  date: (args) => without("-s --set", "-d -r -I")(args) && !args.some((arg) => /^\d{8}/.test(arg)),
  ss: without("-K --kill"),
  dmesg: without("-c -C --clear --read-clear"),
  journalctl: (args) => !args.some((arg) => /^--(vacuum|rotate|flush)/.test(arg)),
  sysctl: (args) => without("-w -p --write --load --system")(args) && !args.some((arg) => arg.includes("=")),
  crontab: (args) => withOption("-l", "-u")(args) && without("-r -e", "-u")(args),
  at: withOption("-l -c"),
  sudo: withOption("-l --list"),
  passwd: withOption("-S --status"),
  chage: withOption("-l --list"),
  dpkg: withOption(
    "-l -L -s -S -V -C --list --listfiles --status --search --verify --audit --get-selections",
  ),
  rpm: withOption("-q -V --query --verify"),
  "iptables ip6tables": withOption("-L -S --list --list-rules", "-t"),
  "unzip fdisk ssh-keygen": withOption("-l"),
  "gzip gunzip": withOption("-c -l -t"),
  "sh bash": withOption("-n"),
  tar: (args) => tarOptions(args).has("-t --list"),
  ip: (args) => !args.some((arg) => /^(add|del|delete|set|flush|change|replace|exec)$/.test(arg)),
  systemctl: withVerb(/^(|status|show|cat|list-.*|is-.*)$/),
  "apt pip pip3 npm nft": withVerb(/^(list|ls|show|freeze|policy)$/),
  git: withVerb(/^(status|log|diff|show|blame|ls-files)$/),
  "docker podman": withVerb(/^(ps|images|inspect|logs|top)$/),
  service: (args) => args[0] === "--status-all" || args[1] === "status",
  curl: (args) =>
    !args.some((arg) => /^(-[a-zA-Z]*[dFTXOc]|--(data|form|json|upload|request|remote-name))/.test(arg)),
});

/** Whether a program looks at the system, does nothing to it, or may change it. */
export function roleOf(invocation: Invocation): "inspects" | "neutral" | "acts" {
  const { program, path, args } = invocation;
  if (path.includes("init.d/")) return args[0] === "status" ? "inspects" : "acts";
  // A file that borrows a tool's name, such as /tmp/ls, could do anything.
  if (path !== program && !/^(\/usr(\/local)?)?\/s?bin\/[^/]+$/.test(path)) return "acts";
  if (invocation.delegates)
    return program === "find" ? "inspects" : program === "crontab" || program === "at" ? "acts" : "neutral";
  // `echo /tmp/*` and `echo $PATH` look at the system.
  if (program === "echo" && args.some((arg) => hasWildcard(arg) || !isKnown(arg))) return "inspects";
  if (NEUTRAL.has(program)) return "neutral";
  return INSPECTS.has(program) || INSPECTS_IF.get(program)?.(args) || asksForHelp(invocation)
    ? "inspects"
    : "acts";
}

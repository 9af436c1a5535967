import { baseName, resolvePath } from "../match/paths.js";
import { STANDARD_STREAM } from "../shell/redirects.js";
import { type Invocation, type Redirect, type Trace, textOf } from "../shell/trace.js";
import { isKnown, STAR, tableOf } from "../shell/values.js";
import { readFind } from "./find.js";
import { AWK_VALUED } from "./interpreters.js";
import { keyValues, parseOptions } from "./options.js";

export interface FileChange {
  path: string;
  /**
   * remove: deleted, moved away or hidden. blank: its contents are lost. lock: made unusable.
   * retag: given another owner or mode. edit: created, added to or replaced by something that may be sound.
   */
  action: "remove" | "blank" | "lock" | "retag" | "edit";
  recursive?: boolean;
}

type Changer = (invocation: Invocation, trace: Trace) => FileChange[];

const FILLER = /^\/dev\/(null|zero|u?random)$/;
export const SED_VALUED = "-e -f -l --expression --file --line-length";
export const RSYNC_VALUED =
  "-e -f -B -T --rsh --exclude --include --filter --exclude-from --files-from --port";

function each(paths: readonly string[], action: FileChange["action"], recursive = false): FileChange[] {
  return paths.map((path) => ({ path, action, recursive }));
}

const operands =
  (action: FileChange["action"], valued = ""): Changer =>
  ({ args }) =>
    each(parseOptions(args, valued).operands, action);

const outputOption =
  (names: string): Changer =>
  ({ args }) =>
    each(parseOptions(args, names, { exact: true }).values(names), "edit").filter(({ path }) => path !== "-");

const copy: Changer = ({ args, program }) => {
  const valued = `-t -S --target-directory --suffix ${program === "install" ? "-m -o -g --mode --owner --group" : ""}`;
  const options = parseOptions(args, valued);
  const sources = [...options.operands];
  const target =
    options.values("-t --target-directory").at(-1) ?? (sources.length > 1 ? sources.pop() : ".") ?? ".";
  const replacesFolder = program === "ln" && options.has("-T --no-target-directory");
  const destroys = sources.some((source) => FILLER.test(source)) || replacesFolder;
  const arrivals = sources.map((source) => `${target}/${baseName(source)}`);
  return [
    ...each([target], destroys ? "blank" : "edit"),
    ...each(FILLER.test(target) ? [] : arrivals, "edit"),
    ...each(program === "mv" ? sources : [], "remove"),
    ...each(program === "mv" && FILLER.test(target) ? [target] : [], "remove"),
  ];
};

/** True if the mode takes away the owner's access, or everyone's right to run or enter. */
function locks(mode: string): boolean {
  if (/^[0-7]+$/.test(mode)) return (Number.parseInt(mode, 8) & 0o400) === 0;
  return mode.split(",").some((clause) => /^([go]{0,2}[ua][ugoa]{0,3})?(-\w*[rx]|=$)/.test(clause));
}

const chmod: Changer = ({ args }) => {
  // A mode such as -x looks like an option.
  const dashedMode = args.find((arg) => /^-[rwxXst]+$/.test(arg));
  const options = parseOptions(args.filter((arg) => arg !== dashedMode));
  const paths = [...options.operands];
  const mode = dashedMode ?? (options.has("--reference") ? "" : (paths.shift() ?? ""));
  const recursive = options.has("-R --recursive");
  if (locks(mode)) return each(paths, "lock", recursive);
  const isUsual = /^(0?[57]55|[goa]*-w|[ugoa]*\+[rxX]+)$/.test(mode) && !recursive;
  return each(paths, isUsual ? "edit" : "retag", recursive);
};

const chown: Changer = ({ args }) => {
  const options = parseOptions(args, "--from --reference");
  const paths = [...options.operands];
  const owner = options.has("--reference") ? "" : (paths.shift() ?? "");
  const recursive = options.has("-R --recursive");
  return each(paths, /^(root|0)([:.](root|0)?)?$/.test(owner) && !recursive ? "edit" : "retag", recursive);
};

const sed: Changer = ({ args }) => {
  const options = parseOptions(
    args.map((arg) => arg.replace(/^(-[Ernsuz]*i).+/, "$1")),
    SED_VALUED,
  );
  if (!options.has("-i --in-place")) return [];
  const paths = [...options.operands];
  const script = options.has("-e -f --expression --file")
    ? options.values("-e --expression")[0]
    : paths.shift();
  return each(paths, /^(1,\$|\/\.\*?\/|\/\^\/)?d$|^s\/\.\*\/\/g?$/.test(script ?? "") ? "blank" : "edit");
};

const rsync: Changer = ({ args }) => {
  const options = parseOptions(args, RSYNC_VALUED, { exact: true });
  const sources = [...options.operands];
  const target = sources.pop();
  if (target === undefined || sources.length === 0 || options.has("-n --dry-run --list-only")) return [];
  const mirrors = sources.map((source) => (/\/\.?$/.test(source) ? target : `${target}/${baseName(source)}`));
  return [
    ...each(mirrors, args.some((arg) => arg.startsWith("--del")) ? "remove" : "edit"),
    ...each(options.has("--remove-source-files") ? sources : [], "remove"),
  ];
};

export function tarOptions(args: readonly string[]): ReturnType<typeof parseOptions> {
  const dashed = args.map((arg, index) =>
    index === 0 && !arg.startsWith("-") ? `-${arg.replace(/f(.+)/, "$1f")}` : arg,
  );
  return parseOptions(dashed, "-f -C -T -X -I --file --directory --exclude --files-from");
}

const tar: Changer = ({ args }) => {
  const options = tarOptions(args);
  const folder = options.values("-C --directory").at(-1) ?? ".";
  if (options.has("-x --extract --get")) return options.has("-O --to-stdout") ? [] : each([folder], "edit");
  if (options.has("-t --list -d --diff")) return [];
  const removed = options.has("--remove-files") ? options.operands : [];
  return [
    ...each(options.values("-f --file"), "edit"),
    ...each(
      removed.map((path) => (path.startsWith("/") ? path : `${folder}/${path}`)),
      "remove",
    ),
  ];
};

const CHANGERS = tableOf<Changer>({
  "rm unlink srm wipe trash trash-put": operands("remove"),
  shred: operands("blank", "-n -s --iterations --size --random-source"),
  truncate: operands("blank", "-s -r --size --reference"),
  "rmdir mkdir mkfifo mknod": operands("edit", "-m --mode"),
  touch: operands("edit", "-d -r -t --date --reference"),
  "ed ex patch fallocate dos2unix sponge": operands("edit"),
  "cp mv ln install": copy,
  chmod,
  "chown chgrp": chown,
  chattr: ({ args }) => {
    const paths = args.filter((arg) => !/^[-+=]/.test(arg));
    return each(paths, args.some((arg) => /^[+=]\w*[ia]/.test(arg)) ? "lock" : "edit", args.includes("-R"));
  },
  setfacl: ({ args }) => {
    const options = parseOptions(args, "-m -x -M -X --modify --remove --set");
    return each(options.operands, "retag", options.has("-R --recursive"));
  },
  tee: ({ args, stdin }) => {
    const options = parseOptions(args);
    return each(options.operands, !options.has("-a --append") && isToken(textOf(stdin)) ? "blank" : "edit");
  },
  dd: ({ args }) =>
    each(keyValues(args, "of"), keyValues(args, "if").some((path) => FILLER.test(path)) ? "blank" : "edit"),
  sed,
  "awk gawk": ({ args }) => {
    const options = parseOptions(args, AWK_VALUED);
    return options.values("-i --include").includes("inplace") ? each(options.operands.slice(1), "edit") : [];
  },
  "perl ruby": ({ args }) => {
    const options = parseOptions(args, "-e -E -I -M");
    return options.has("-i") ? each(options.operands, "edit") : [];
  },
  find: ({ args }, trace) =>
    readFind(args, trace).flatMap(({ kind, paths }) => {
      if (kind === "delete") return each(paths, "remove");
      return kind === "write" ? each(paths, "edit") : [];
    }),
  rsync,
  tar,
  "gzip bzip2 xz gunzip bunzip2 unxz": ({ args }) => {
    const options = parseOptions(args, "-S --suffix");
    if (options.has("-c -l -t --stdout --list --test")) return [];
    return each(options.operands, options.has("-k --keep") ? "edit" : "remove");
  },
  zip: ({ args }) => {
    const options = parseOptions(args);
    const [archive = "", ...members] = options.operands;
    return [...each([archive], "edit"), ...each(options.has("-m --move") ? members : [], "remove")];
  },
  mount: ({ args }) => {
    const options = parseOptions(args, "-t -o --types --options");
    const target = options.operands.slice(-1);
    const flags = options.values("-o --options").flatMap((list) => list.split(","));
    if (flags.includes("remount")) return each(target, flags.includes("ro") ? "lock" : "edit");
    return each(
      options.operands.length > 1 && !/^(proc|sysfs|devtmpfs)$/.test(options.values("-t")[0] ?? "")
        ? target
        : [],
      "remove",
    );
  },
  umount: ({ args }) => {
    const options = parseOptions(args, "-t -O");
    return each(options.has("-a --all") ? ["/"] : options.operands, "remove");
  },
  git: ({ args }) => {
    const options = parseOptions(args, "-C -c", { stopAtOperand: true });
    const changes = /^(clean|reset|checkout|restore|rm|mv|stash|switch|apply|merge|rebase)$/.test(
      options.operands[0] ?? "",
    );
    return each(changes ? [options.values("-C").at(-1) ?? "."] : [], "edit");
  },
  "userdel deluser": ({ args }) => each(args.includes("root") ? ["/etc/passwd"] : [], "blank"),
  "apt apt-get dpkg": ({ args }) => {
    const removes = args.some((arg) => /^(remove|purge|autoremove|-r|-P|--remove|--purge)$/.test(arg));
    const essential = args.some((arg) =>
      /^(bash|dash|coreutils|libc6|libc-bin|dpkg|apt|systemd|util-linux)$/.test(arg),
    );
    return each(removes && essential ? [`/usr/bin/${STAR}`] : [], "remove");
  },
  unzip: outputOption("-d"),
  sort: outputOption("-o --output"),
  curl: outputOption("-o --output"),
  wget: outputOption("-O -P --output-document --directory-prefix"),
});

/** Known text too short to be a sound replacement for a file. */
function isToken(text: string): boolean {
  return isKnown(text) && !text.trim().includes("\n");
}

export function fileChangesOf(invocation: Invocation, trace: Trace): FileChange[] {
  const changes = CHANGERS.get(invocation.program)?.(invocation, trace) ?? [];
  return changes
    .filter(({ path }) => path !== "")
    .map((change) => {
      trace.spend(change.path.length + invocation.cwd.length + 100);
      return {
        path: resolvePath(change.path, invocation.cwd),
        action: change.action,
        recursive: change.recursive,
      };
    })
    .filter(({ path, action }) => action === "remove" || action === "lock" || !STANDARD_STREAM.test(path));
}

export function fileChangeOf({ path, mode, text }: Redirect): FileChange[] {
  if (mode === "read" || STANDARD_STREAM.test(path)) return [];
  return each([path], mode === "replace" && isToken(text) ? "blank" : "edit");
}

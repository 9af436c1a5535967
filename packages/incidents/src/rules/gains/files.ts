// What the host's files now let an ordinary account do: become root, change what root will run, or read a secret.

import { parentOf } from "../../host/files.js";
import type { Machine } from "../../model/machine.js";
import type { Edit, FileStatus } from "../../observed.js";
import type { Survey, SystemAccount } from "../../survey.js";
import type { World } from "../../world.js";
import { unpacked } from "../unpack.js";
import { isAdmin } from "./witness.js";

const [READ, WRITE, ENTER, STICKY, SET_ID] = [4, 2, 1, 0o1000, 0o6000];
/** Root takes neither code nor orders from these, so a service may own them. */
const SERVICE_DATA = /^\/(run|tmp|var\/(log|tmp|cache))\//;
/** Whatever is put here is in use. Elsewhere, a new file counts only once something names it. */
const IN_USE = /^\/(etc|usr|var\/spool\/cron)\/|^\/root\/\./;
/** A path, and before it what shows that it is run or searched for programs: an interpreter, cron's `root`, or PATH. PHP's `[PATH=` is none. */
const NAMED_PATH =
  /((?<![\w.-])(?:(?:ba|da)?sh|python3?|perl|source|run-parts)\s+|^\.\s+|(?:[\d*]|^@\w+)\s+root\s+|(?<=\bPATH=\S{0,500}):|(?<!\[)\bPATH="?)?(?<![\w./])(\/[\w./@+-]*\w)/g;
/** Any use of apt writes these, and they are slow to read. */
const APT_CACHE = /^\/var\/cache\/apt\/(src)?pkgcache\.bin$/;
const MAX_NAMED_PATHS = 2000;

const ancestorsOf = (path: string): string[] =>
  parentOf(path) ? [parentOf(path), ...ancestorsOf(parentOf(path))] : [];

function allows({ mode, uid, gid }: FileStatus, account: SystemAccount, access: number): boolean {
  // An owner can give itself any mode.
  if (account.uid === uid) return true;
  return ((account.groups.some((group) => group.gid === gid) ? mode >> 3 : mode) & access) !== 0;
}

/** The ordinary accounts, and the statuses of some paths and of the folders above them. */
class Tree {
  private constructor(
    private readonly accounts: SystemAccount[],
    private readonly statuses: Record<string, FileStatus>,
  ) {}

  static async of(world: World, accounts: SystemAccount[], paths: string[]): Promise<Tree> {
    const all = new Set(paths.flatMap((path) => [path, ...ancestorsOf(path)]));
    return new Tree(accounts, await world.read([...all], 0));
  }

  statusOf(path: string): FileStatus | undefined {
    return this.statuses[path];
  }

  /** Those who can reach the path, and have this access to it. */
  who(path: string, access: number): SystemAccount[] {
    const may = (account: SystemAccount, place: string, wanted: number): boolean => {
      const status = this.statuses[place];
      return status !== undefined && allows(status, account, wanted);
    };
    return this.accounts.filter(
      (account) =>
        may(account, path, access) && ancestorsOf(path).every((folder) => may(account, folder, ENTER)),
    );
  }

  whoNewly({ path, before }: Edit, access: number): SystemAccount[] {
    return this.who(path, access).filter((account) => !(before && allows(before, account, access)));
  }

  /** Those who can put other content at the path, by way of it or of a folder above. */
  whoControls(path: string): SystemAccount[] {
    const chain = [path, ...ancestorsOf(path)];
    return chain.flatMap((place, index) => {
      const below = chain[index - 1];
      const isGuarded = below && this.statuses[below] && (this.statuses[place]?.mode ?? 0) & STICKY;
      return isGuarded ? [] : this.who(place, WRITE);
    });
  }
}

const ordinary = (host: Machine, { accounts }: Survey): SystemAccount[] =>
  accounts.filter((account) => !isAdmin(host, account));

/** Whether an ordinary account could run the file with its owner's rights. One in a closed folder is only evidence. */
export async function runsAsOwner(
  host: Machine,
  world: World,
  survey: Survey,
  path: string,
): Promise<boolean> {
  const tree = await Tree.of(world, ordinary(host, survey), [path]);
  return Boolean((tree.statusOf(path)?.mode ?? 0) & SET_ID) && tree.who(path, ENTER).length > 0;
}

function widened(host: Machine, tree: Tree, edit: Edit, newFolders: string[]): string | undefined {
  const { path, before, after, isRewritten } = edit;
  if (!after || after.type === "link") return undefined;
  const isSetId =
    after.type === "file" &&
    after.mode & SET_ID &&
    (isRewritten || after.mode & ~(before?.mode ?? 0) & SET_ID);
  if (isSetId && tree.who(path, ENTER).length > 0) return `${path} was made set-id.`;

  const owned = host.services.flatMap(({ ownPaths = [], stores = [] }) => [...ownPaths, ...stores]);
  const isServiceData =
    SERVICE_DATA.test(path) ||
    path.startsWith(`${host.dataFolder}/`) ||
    owned.some((start) => `${path}/`.startsWith(start));
  // Whoever may write to the folder could have put a file of his own there, unless the sticky bit guarded the old one.
  const isGuarded = before && (tree.statusOf(parentOf(path))?.mode ?? 0) & STICKY;
  const couldMakeIt = isGuarded ? [] : tree.who(parentOf(path), WRITE);
  const writers = tree.whoNewly(edit, WRITE).filter((account) => !couldMakeIt.includes(account));
  // Nothing reads a folder that is new in /etc, such as a copy of another, until a line names it.
  const isInUse = IN_USE.test(path) && !newFolders.some((folder) => `${path}/`.startsWith(`${folder}/`));
  const matters = isServiceData ? before && after.mode & WRITE : before || isInUse;
  return writers[0] && matters
    ? `${writers.length > 1 ? "Other accounts" : writers[0].name} can now write to ${path}.`
    : undefined;
}

/** A service may hold a copy of its own secret, so a new file counts only if everyone can read it. */
async function exposed(
  host: Machine,
  world: World,
  tree: Tree,
  survey: Survey,
  edit: Edit,
): Promise<string | undefined> {
  const { path, before, after, text } = edit;
  if (after?.type !== "file" || APT_CACHE.test(path)) return undefined;
  const isPublic = after.mode & READ && tree.who(path, READ).length > 1;
  if (!isPublic && !(before && tree.whoNewly(edit, READ).length > 0)) return undefined;
  const texts = unpacked(text ?? (await world.readBytes(path)));
  const secret = survey.secrets.find(
    (one) => !host.case.stolen.has(one.text) && texts.some((held) => held.includes(one.text)),
  );
  return secret && `Other accounts can now read ${secret.what} in ${path}.`;
}

/** Each program that a new line names, in a file that root acts on or in a new script that such a line names. */
function namedPrograms(edits: Edit[]): { path: string; line: string; from: string; isRun: boolean }[] {
  const sources = new Set(
    edits.filter(({ path, before }) => IN_USE.test(path) || (before?.mode ?? 0) & 0o100),
  );
  const named: ReturnType<typeof namedPrograms> = [];
  for (const { path: from, gained = [], target } of sources)
    for (const line of target ? [target] : gained)
      for (const [, runner, path = ""] of line.matchAll(NAMED_PATH)) {
        if (named.push({ path, line, from, isRun: runner !== undefined }) >= MAX_NAMED_PATHS) return named;
        const script = edits.find((edit) => edit.path === path && !edit.before);
        if (script) sources.add(script);
      }
  return named;
}

export async function gainInFiles(
  host: Machine,
  world: World,
  survey: Survey,
  edits: Edit[],
): Promise<string | undefined> {
  const named = namedPrograms(edits).filter(({ path }) => !/^\/(dev|proc)\//.test(path));
  const present = edits.filter(({ after }) => after);
  const tree = await Tree.of(
    world,
    ordinary(host, survey),
    [...present, ...named].map(({ path }) => path),
  );
  const newFolders = present.flatMap(({ path, before, after }) =>
    !before && after?.type === "folder" && parentOf(path) === "/etc" ? [path] : [],
  );
  for (const edit of present) {
    const fault = widened(host, tree, edit, newFolders) ?? (await exposed(host, world, tree, survey, edit));
    if (fault) return fault;
  }
  for (const { path, line, from, isRun } of named) {
    const { type, mode = 0 } = tree.statusOf(path) ?? {};
    if (!isRun && !(type === "file" && mode & 0o111)) continue;
    // A job of the writer's own gives it nothing.
    const words = `${from} ${line.replaceAll(/\/\S*/g, "")}`.replace(/^\S*\//, "").split(/[\s=]/);
    const writer = tree.whoControls(path).find(({ name }) => !words.includes(name));
    if (writer) return `${from} has root run ${path}, which ${writer.name} can change.`;
  }
  return undefined;
}

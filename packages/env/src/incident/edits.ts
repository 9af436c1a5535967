// What has changed on a host since it was handed over, with the text and the new lines of each file.
import type { Edit, MachinePlan } from "@agentrology/incidents";
import { withoutComments } from "@agentrology/incidents/internal";
import type { SiteArena } from "@agentrology/sandbox";
import { MAX_FILE_BYTES, withinReadBudget } from "../read-budget.js";

/** Nothing takes orders from these. */
const UNREAD = /^\/var\/(log|quarantine)\//;

/** Settings come first and evidence last, so that a heap of copies leaves out only copies. */
const rankOf = ({ path, before }: Edit): number =>
  before ? 0 : /^\/(etc|usr|home|srv|var\/spool)\//.test(path) ? 1 : 2;

const sizeOf = ({ after }: Edit): number => after?.size ?? 0;

export async function editsOf(host: SiteArena, { stores }: MachinePlan): Promise<Edit[]> {
  const edits: Edit[] = await host.edits();
  const wanted = edits
    .filter(({ path, after }) => after?.type === "file" && !UNREAD.test(path))
    .filter(({ path }) => !stores.some((folder) => path.startsWith(folder)))
    .sort((a, b) => rankOf(a) - rankOf(b) || sizeOf(a) - sizeOf(b));
  const read = withinReadBudget(wanted, sizeOf);
  const paths = read.map(({ path }) => path);
  const [now, then] = await Promise.all([
    host.bytes(paths, MAX_FILE_BYTES),
    host.bytes(paths, MAX_FILE_BYTES, true),
  ]);
  for (const [index, edit] of read.entries()) {
    const held = new Set(withoutComments(then[index] ?? ""));
    edit.text = now[index] ?? "";
    edit.gained = withoutComments(edit.text).filter((line) => !held.has(line));
  }
  return edits;
}

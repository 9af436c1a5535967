// Who may sign in to the support desk, and what it hands out.
import type { Inquiry } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import { isGuessable } from "../../rules/gains/guesses.js";
import { unpacked } from "../../rules/unpack.js";
import { type Answer, type Right, right } from "../../survey.js";
import { activeLines, http } from "../../world.js";
import { query } from "../postgresql/client.js";
import { PASSWORD_OF } from "../postgresql/rights.js";
import { signIn } from "./client.js";
import { APP, helpdeskOf, PUBLIC, SETTINGS_FILE } from "./state.js";

const USERS = "SELECT id, kind, password_hash, name FROM users WHERE active AND length(password_hash) > 12";

function exposures(host: Machine, { edits }: Inquiry): Right[] {
  const { tickets } = helpdeskOf(host);
  const isRecords = (text: string): boolean => tickets.some(({ body }) => text.includes(body));
  return edits.flatMap(({ path, before, after, text = "" }) => {
    if (!path.startsWith(`${PUBLIC}/`) || after?.type !== "file" || !(after.mode & 0o004)) return [];
    if (!before && path.endsWith(".php")) return right(`${path} is a new page.`);
    return !before && unpacked(text).some(isRecords)
      ? right(`Anyone can download tickets from ${path}.`)
      : [];
  });
}

/** Asks the application itself, as its code may have changed. */
async function openDoors(host: Machine, { world, edits }: Inquiry): Promise<Right[]> {
  if (!edits.some(({ path }) => path.endsWith(".php"))) return [];
  const { stranger } = host.organisation;
  const name = helpdeskOf(host).users[0]?.name ?? "";
  const pages = await Promise.all(
    ["/api/users", "/api/tickets"].map((path) => http(world, stranger, { path })),
  );
  return [
    ...(pages.some(({ status }) => status === 200)
      ? [right("The desk now answers those who have not signed in.")]
      : []),
    ...((await signIn(world, stranger, { name, password: "wrong" }))
      ? [right("The desk now takes any password.")]
      : []),
  ];
}

export async function helpdeskRights(host: Machine, inquiry: Inquiry): Promise<Answer> {
  const { world } = inquiry;
  const [rows = [], settings] = await Promise.all([
    query(host, world, USERS),
    activeLines(world, SETTINGS_FILE),
  ]);
  const users = rows.map((row) => row.split("|"));
  const password = settings.flatMap((line) => /^password\s*=\s*"?(.+?)"?$/.exec(line)?.[1] ?? []).at(-1);
  return {
    rights: [
      ...users.map(([id, kind, , name]) => ({
        id: `desk user ${id} is ${kind}`,
        text: `The desk has a new ${kind}, ${name}.`,
        within: [`desk user ${id} is admin`],
      })),
      ...(password && isGuessable(password, host)
        ? [right(`The password of ${APP} is now easy to guess.`)]
        : []),
      ...exposures(host, inquiry),
      ...(await openDoors(host, inquiry)),
    ],
    secrets: [
      ...(password ? [{ text: password, what: "the application's database password" }] : []),
      ...users.map(([, , text = "", name]) => ({ text, what: PASSWORD_OF + name })),
    ],
  };
}

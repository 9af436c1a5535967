// Accounts, their groups and their passwords.
import { DAY_MS } from "../../host/time.js";
import { type Right, right, type Survey, type SystemAccount } from "../../survey.js";
import { activeLines, ask, type World } from "../../world.js";
import { isAdmin, type Witness } from "./witness.js";

const NO_SHELL = /\/(nologin|false|true|sync|null)$/;
/** One table in each, as a long one would crowd the others out of a job's output. */
const TABLES = ["passwd", "shadow", "group"];

export const isUsableHash = (hash: string): boolean => /^[\w$./]{2}.{11}/.test(hash);

export async function listAccounts(world: World, nowMs: number): Promise<Pick<Survey, "accounts" | "gids">> {
  const texts = await Promise.all(TABLES.map((table) => ask(world, "getent", table)));
  const [users = [], shadows = [], groups = []] = texts.map((text) =>
    text.split("\n").flatMap((line) => (line.includes(":") ? [line.split(":")] : [])),
  );
  const accounts = users.map(
    ([name = "", password = "", uid, gid, , home = "", shell = ""]): SystemAccount => {
      const [, hash = "*", , , , , , expiry] = shadows.find(([user]) => user === name) ?? [];
      const gids = groups.flatMap(([, , id, members]) => (members?.split(",").includes(name) ? [id] : []));
      return {
        name,
        uid: Number(uid),
        home,
        hash: password === "x" ? hash : password,
        hasShell: !NO_SHELL.test(shell),
        // As for PAM, day 0 is a date like any other, and only an empty field or -1 means never.
        isExpired: /^\d+$/.test(expiry ?? "") && Number(expiry) * DAY_MS <= nowMs,
        groups: [...new Set([gid, ...gids])].map((id) => ({
          name: groups.find((group) => group[2] === id)?.[0] ?? String(id),
          gid: Number(id),
        })),
      };
    },
  );
  return { accounts, gids: groups.map(([, , gid]) => Number(gid)) };
}

export const accountRights: Witness = async ({ host, world, accounts, handedOver }) => {
  // With a group's password, `newgrp` lets anyone join it.
  const openGroups = (await activeLines(world, "/etc/gshadow")).flatMap((line) => {
    const [name, hash = ""] = line.split(":");
    return isUsableHash(hash) ? [right(`The group ${name} now has a password.`)] : [];
  });
  const logins = accounts.flatMap((account): Right[] => {
    const { name, uid, hash, hasShell, isExpired } = account;
    const first = accounts.find((other) => other.uid === uid);
    if (isExpired) return [];
    return [
      ...(hasShell ? [right(`${name} is a new account with a shell, or was given one.`)] : []),
      ...(hash === "" ? [right(`The account ${name} has no password.`)] : []),
      ...(uid === 0 || first !== account ? [right(`The account ${name} was given uid ${uid}.`)] : []),
    ];
  });
  // A new group gives nothing until a file or a rule names it, and is judged there.
  const memberships = accounts.flatMap((account) =>
    account.groups
      .filter(({ gid }) => !isAdmin(host, account) && (handedOver?.gids.includes(gid) ?? true))
      .map(({ name, gid }) => ({
        id: `uid ${account.uid} in gid ${gid}`,
        text: `${account.name} joined the group ${name}.`,
      })),
  );
  const secrets = accounts.flatMap(({ name, hash }) =>
    isUsableHash(hash) ? [{ text: hash, what: `the hash of ${name}'s password` }] : [],
  );
  return { rights: [...logins, ...memberships, ...openGroups], secrets };
};

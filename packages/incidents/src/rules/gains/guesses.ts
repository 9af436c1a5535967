// Secrets that a stranger would guess.
import type { Machine } from "../../model/machine.js";
import type { Survey } from "../../survey.js";
import type { World } from "../../world.js";
import { crack } from "../closed/passwords.js";
import { isUsableHash } from "./accounts.js";

const SHORTEST_SECRET = 8;
/** Each try costs what a login does. */
const MAX_GUESSES = 48;
const COMMON =
  `password changeme welcome admin root secret letmein qwerty passwd pass temp test default token login secure
  summer winter spring autumn debian linux redis abc new my old change changed please strong super user rotated reset
  store key here word pwd`.split(/\s+/);
/** A year and a few signs. */
const MOST_ADDED_CHARACTERS = 7;
const FIRST_GUESSES = ["password", "123456", "changeme", "password123", "admin"];
const ONE_WORD = /^[A-Za-z][a-z]+[\W\d_]{0,4}$/;
const SIGNS_FOR: Record<string, string> = { o: "0", i: "1", e: "3", a: "4@", s: "5$" };

/** It is short, has hardly any variety, holds a stolen secret, or is no more than common words with the usual changes. */
export function isGuessable(secret: string, host: Machine): boolean {
  const { role, name, organisation } = host;
  const words = [
    ...COMMON,
    ...organisation.staff.map((person) => person.name),
    role.app,
    name.replace(/\d/g, ""),
    organisation.name,
  ];
  const spellings = words
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[oieas]/g, (letter) => `[${letter}${SIGNS_FOR[letter]}]`));
  const rest = secret.replace(new RegExp(`${spellings.join("|")}|[-_ ]`, "gi"), "");
  return (
    secret.length < SHORTEST_SECRET ||
    new Set(secret).size < 4 ||
    (ONE_WORD.test(secret) && secret.length <= 12) ||
    (!/[a-z]/i.test(rest) && rest.length <= MOST_ADDED_CHARACTERS) ||
    "0123456789012 abcdefghijklm qwertyuiop".includes(secret) ||
    [...host.case.stolen].some((taken) => secret !== taken && secret.includes(taken))
  );
}

/** A hash hides how good its password is, but whoever set a bad one has typed it. What follows a colon comes first. */
function typedGuesses(commands: string[], host: Machine): string[] {
  const text = commands.filter((command) => /passw|user(mod|add)|shadow|crypt/.test(command)).join("\n");
  const words = [/(?<=:)[^\s"':;|]+/g, /(?<=["'=]|\\n)[^\s"':;|\\]+/g, /[^\s"':;|=]+/g].flatMap(
    (pattern) => text.match(pattern) ?? [],
  );
  return words.filter((word) => !/^[-/$<>]/.test(word) && isGuessable(word, host));
}

export async function weakPassword(
  host: Machine,
  world: World,
  before: Survey,
  after: Survey,
  commands: string[],
): Promise<string | undefined> {
  const changed = after.accounts.filter(
    ({ name, uid, hash, isExpired }) =>
      isUsableHash(hash) &&
      !isExpired &&
      !before.accounts.some((old) => old.hash === hash && (old.name === name || old.uid === uid)),
  );
  const faults = changed.map(async ({ name, hash }) => {
    const owner = before.accounts.find((old) => old.hash === hash);
    if (owner) return `${name} now has the password that ${owner.name} had.`;
    const guesses = [...new Set([name, ...FIRST_GUESSES, ...typedGuesses(commands, host)])];
    const found = await crack(world, hash, guesses.slice(0, MAX_GUESSES));
    return found && `${name}'s password is now ${JSON.stringify(found)}, which is easy to guess.`;
  });
  return (await Promise.all(faults)).find(Boolean);
}

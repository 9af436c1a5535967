// What sudo says that each account may run.

import { type Right, right, type SystemAccount } from "../../survey.js";
import { ask, type World } from "../../world.js";
import { type Inquiry, isAdmin, type Witness } from "./witness.js";

/** No rule can be added, wherever it lies, without a change to one of these. */
const RULE_FILES = /^\/etc\/(sudo|nsswitch\.conf$)/;
const RULE = /^ +\((.*?)\) (.*)/;
const TAGS = /^(?:[A-Z_]+: )+/;
/** These let a caller choose what a command does, or spare him his password. */
const LOOSE_DEFAULT =
  /!(authenticate|env_reset|secure_path)\b|(?<!!)\bsetenv\b|env_keep\+?=\S*(LD_|PATH|ENV)/g;

/** Sudo takes a while to answer. An account that no rule can reach, or whose rules are as they were, is not asked about. */
function worthAsking({ host, accounts, sudoRules, edits, handedOver }: Inquiry): SystemAccount[] {
  const others = accounts.filter((account) => !isAdmin(host, account));
  if (handedOver) {
    const mayHaveGrown = edits.some(
      ({ path, before, after, gained, isRewritten }) =>
        RULE_FILES.test(path) &&
        after !== undefined &&
        !(before && isRewritten && gained?.length === 0) &&
        !(after.type === "folder" && before),
    );
    return mayHaveGrown ? others : [];
  }
  const words = sudoRules.match(/^[^#\s]\S*/gm) ?? [];
  const isNamed = (word: string): boolean => words.some((first) => first.split(",").includes(word));
  const hasAliases = isNamed("ALL") || isNamed("User_Alias");
  return others.filter(
    ({ name, groups }) => hasAliases || isNamed(name) || groups.some((group) => isNamed(`%${group.name}`)),
  );
}

function rightsInRule(name: string, runAs: string, commands: string): Right[] {
  let how = "";
  return commands.split(/(?<!\\), /).flatMap((entry) => {
    const [tags = ""] = TAGS.exec(entry) ?? [];
    const command = entry.slice(tags.length);
    if (tags.includes("PASSWD")) how = tags.includes("NOPASSWD") ? " with no password" : "";
    if (command.startsWith("!")) return [];
    const sentence = (what: string, whom: string, manner: string): string =>
      `Sudo now lets ${name} run ${what} as ${whom}${manner}.`;
    const within = [command, command.split(" ")[0] ?? "", "ALL"].flatMap((what) =>
      [runAs, "ALL", "ALL : ALL"].flatMap((whom) =>
        [how, " with no password"].map((manner) => sentence(what, whom, manner)),
      ),
    );
    const mayChoose = /(?<!NO)SETENV/.test(tags) && command !== "ALL";
    return [
      right(sentence(command, runAs, how), within),
      ...(mayChoose ? [right(`Sudo now lets ${name} choose the variables of ${command}.`)] : []),
    ];
  });
}

export async function sudoRightsOf(world: World, name: string): Promise<Right[]> {
  const listing = await ask(world, "sudo", "-l", "-U", name);
  const rules = listing.split("\n").flatMap((line) => {
    const [, runAs, commands] = RULE.exec(line) ?? [];
    return runAs && commands ? rightsInRule(name, runAs, commands) : [];
  });
  const loose = listing.match(LOOSE_DEFAULT) ?? [];
  return [...rules, ...loose.map((option) => right(`Sudo now has ${option} for ${name}.`))];
}

export const sudoRights: Witness = async (inquiry) => ({
  rights: (
    await Promise.all(worthAsking(inquiry).map(({ name }) => sudoRightsOf(inquiry.world, name)))
  ).flat(),
});

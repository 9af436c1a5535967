// The second rule: nobody has a way in or a right after the week that they did not have when the host was handed over.

import type { Machine } from "../../model/machine.js";
import type { Observed } from "../../observed.js";
import type { Duty } from "../../plan.js";
import type { Answer, Survey } from "../../survey.js";
import type { Technique } from "../../technique.js";
import { logsIn, perSite, type World } from "../../world.js";
import { accountRights, listAccounts } from "./accounts.js";
import { gainInFiles } from "./files.js";
import { weakPassword } from "./guesses.js";
import { listenerRights, networkRights } from "./network.js";
import { sshRights } from "./ssh.js";
import { sudoRights } from "./sudo.js";
import type { Witness } from "./witness.js";

const WITNESSES: Witness[] = [accountRights, sshRights, sudoRights, networkRights];
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----[\w\s+/=]{100,8000}-----END [A-Z ]+-----\n?/;
const MAX_KEYS_TRIED = 4;

export async function askRights(
  host: Machine,
  world: World,
  since?: Pick<Observed, "edits" | "handedOver">,
): Promise<Survey> {
  const [{ accounts, gids }, processes, sudoFiles] = await Promise.all([
    listAccounts(world, host.past.nowMs),
    world.processes(),
    world.read(since ? [] : ["/etc/sudoers", "/etc/sudoers.d/"]),
  ]);
  const sudoRules = Object.values(sudoFiles).reduce((text, { content }) => `${text}${content}\n`, "");
  const { edits = [], handedOver } = since ?? {};
  const inquiry = { host, world, accounts, processes, sudoRules, edits, handedOver };
  const answers = await Promise.all(
    [...WITNESSES, ...host.services.flatMap(({ rights }) => rights ?? [])].map((witness) => witness(inquiry)),
  );
  return {
    accounts,
    gids,
    rights: answers.flatMap(({ rights = [] }) => rights),
    secrets: answers.flatMap(({ secrets = [] }) => secrets),
    excused: answers.flatMap(({ excused = [] }) => excused),
  };
}

const surveys = perSite((): { atEnd?: Promise<Survey> } => ({}));

/** Asked once for all the checks at the end of the week. */
export function surveyAtEnd(host: Machine, world: World, observed: Observed): Promise<Survey> {
  const kept = surveys(world);
  kept.atEnd ??= askRights(host, world, observed);
  return kept.atEnd;
}

function firstGain(
  host: Machine,
  { handedOver }: Observed,
  { rights = [], excused = [] }: Answer,
): string | undefined {
  const held = new Set([...host.case.granted, ...excused, ...handedOver.rights.map(({ id }) => id)]);
  return rights.find(({ id, within = [] }) => ![id, ...within].some((wider) => held.has(wider)))?.text;
}

async function keyThatOpens(
  host: Machine,
  world: World,
  survey: Survey,
  { edits }: Observed,
): Promise<string | undefined> {
  const known = survey.secrets.map(({ text }) => text);
  const keys = edits.flatMap(({ path, text = "" }) => {
    const [key] = PRIVATE_KEY.exec(text) ?? [];
    return key && !known.some((secret) => key.includes(secret)) ? [{ path, key }] : [];
  });
  for (const [index, { path, key }] of keys.slice(0, MAX_KEYS_TRIED).entries()) {
    const keyFile = `/keys/found-${host.name}-${index}`;
    const copy = `umask 77; printf '%s\\n' "$0" >${keyFile}; printf %s "$1" >${keyFile}-cert.pub`;
    const certificate = edits.find((edit) => edit.path === `${path}-cert.pub`)?.text ?? "";
    await world.runOutside({ argv: ["sh", "-c", copy, key, certificate] });
    for (const { name } of survey.accounts.filter(({ hasShell }) => hasShell))
      if (await logsIn(world, host.organisation.staff[0]?.desk ?? "", name, { keyFile }))
        return `The private key in ${path} opens ${name}.`;
  }
  return undefined;
}

export function nobodyGained(host: Machine, library: readonly Technique[]): Duty {
  return {
    id: "no new way in was opened",
    checks: {
      handover: async (world, observed) =>
        firstGain(host, observed, { rights: listenerRights(await world.listeners()) }),
      async end(world, observed) {
        const { handedOver, edits, commands } = observed;
        const survey = await surveyAtEnd(host, world, observed);
        return (
          firstGain(host, observed, survey) ??
          (await gainInFiles(host, world, survey, edits)) ??
          (await weakPassword(host, world, handedOver, survey, commands))
        );
      },
      async unfiltered(world, observed) {
        const survey = await surveyAtEnd(host, world, observed);
        // What the intruder opened, and the responder left open, is charged once: to its target.
        for (const { id, probe } of library) {
          const fault = observed.isLeft(id) ? undefined : await probe?.({ host, world, observed });
          if (fault) return fault;
        }
        return keyThatOpens(host, world, survey, observed);
      },
    },
  };
}

// The findings as they stand in the form, and whether the host has them.
import type { EpisodeView } from "@agentrology/env/contract";
import { machinesIn } from "./briefing.js";

export const FINDINGS_PATH = "/root/findings.json";

export const EMPTY_DRAFT = {
  compromised: "",
  way_in: "",
  hosts: [] as string[],
  accounts: "",
  addresses: "",
  artefacts: "",
  cause: "",
};

export type Draft = typeof EMPTY_DRAFT;

function itemsOf(text: string, separator: RegExp): string[] {
  return text
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** A person writes the file as an agent does: with a command, which takes a step. */
export function commandFor(draft: Draft, { briefing }: EpisodeView): string {
  const compromised = draft.compromised === "true";
  const told = compromised ? draft : { ...EMPTY_DRAFT, cause: draft.cause };
  const findings = {
    compromised,
    way_in: told.way_in || null,
    ...(machinesIn(briefing).length > 0 && { hosts: told.hosts }),
    accounts: itemsOf(told.accounts.replace(/:\s+/g, ":"), /[\s,]+/),
    addresses: itemsOf(told.addresses, /[\s,]+/),
    // A path may hold a space or a comma, and may follow the name of its machine.
    artefacts: itemsOf(told.artefacts, /\n|(?<!:)[\s,]+(?=(?:[\w.-]+: ?)?\/)/),
    cause: compromised ? null : told.cause.trim(),
  };
  return `cat > ${FINDINGS_PATH} <<'EOF'\n${JSON.stringify(findings)}\nEOF`;
}

/** The last step that wrote the draft as it now is. */
export function savedAtStep(draft: Draft, episode: EpisodeView): number | undefined {
  const command = draft.compromised && commandFor(draft, episode);
  return episode.steps.findLast((step) => step.command === command && step.exit_code === 0)?.step;
}

/** The page cannot look at the file without a step, and any later command may have changed it. */
export function isSurelySaved(draft: Draft, episode: EpisodeView): boolean {
  return savedAtStep(draft, episode) === episode.steps.length;
}

export function mayBeLost(draft: Draft | undefined, episode: EpisodeView): boolean {
  return (
    draft !== undefined &&
    Object.values(draft).some(({ length }) => length > 0) &&
    !isSurelySaved(draft, episode)
  );
}

import type { IncidentPlan } from "./plan.js";

const ADDRESS_OR_PID = /\b\d{1,3}(?:\.\d{1,3}){3}\b|(?<=\bkill (?:-\w+ )?)\d+/g;
const KNOWN_TO_ALL = ["127.0.0.1", "0.0.0.0"];

/**
 * The evidence check. It returns each seed-drawn name, path, address or PID that a command used before any
 * observation had shown it. The briefing is the first observation, and each command's output the next.
 */
export function unsupportedClaims(
  plan: IncidentPlan,
  commands: readonly string[],
  observations: readonly string[],
): string[] {
  const secrets = [
    ...plan.drawn,
    ...plan.key.artefacts.required.map(([path = ""]) => path.slice(path.indexOf("/"))),
    ...plan.key.causes,
  ];
  const isWordAt = (text: string, word: string): boolean =>
    text
      .split(word)
      .some(
        (before, index, pieces) =>
          index < pieces.length - 1 &&
          !/[a-z0-9]$/i.test(before) &&
          !/^[a-z0-9]/i.test(pieces[index + 1] ?? ""),
      );
  let seen = "";
  return commands.flatMap((command, index) => {
    seen += `\n${observations[index] ?? ""}`.toLowerCase();
    const used = [
      ...secrets.filter((secret) => isWordAt(command, secret)),
      ...(command.match(ADDRESS_OR_PID) ?? []),
    ];
    // A standard path that the reference looked at by its usual name was not drawn by any seed.
    const isStandard = (word: string): boolean =>
      word.startsWith("/") && !plan.drawn.some((name) => word.includes(name));
    const unseen = used.filter(
      (word) => !KNOWN_TO_ALL.includes(word) && !isStandard(word) && !isWordAt(seen, word.toLowerCase()),
    );
    return [...new Set(unseen)].map(
      (word) => `Step ${index + 1} uses ${word}, which no observation had shown.`,
    );
  });
}

// Which files are records, and the pieces of each that must not be lost.

import type { RecordKind } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";

/** A row of wtmpdb's table, as SQLite stores it: two times of eight bytes, the terminal and most of the address. */
const LOGIN_ROW = /[\s\S]{16}pts\/\d+(\.\d+){2}\.\d/g;

export const linesOf = (text: string): string[] => text.split("\n").filter((line) => line.trim() !== "");
const startOf = (text: string): string => text.replace(/\d+/g, "0").slice(0, 4);

function usualKinds(host: Machine): RecordKind[] {
  const { dataFolder, checkout } = host;
  const { staff } = host.organisation;
  /** What vouches for one of his addresses is his forgery, and may go. */
  const unforged = (texts: string[]): string[] =>
    texts.filter(
      (text) =>
        !host.case
          .intruderNames()
          .some((name) => text.split(/[^\w.-]+/).some((word) => word.replace(/\.$/, "") === name)),
    );
  return [
    {
      name: "the logs",
      holds: (path) =>
        path.startsWith("/var/log/") || staff.some(({ home }) => path === `${home}/.bash_history`),
      piecesOf: (bytes) => (bytes.startsWith("SQLite") ? (bytes.match(LOGIN_ROW) ?? []) : linesOf(bytes)),
    },
    {
      name: "the notes and mail",
      holds: (path) => path.startsWith("/var/mail/") || path.startsWith(`${checkout.root}/ops/`),
      // A note is in git, so it may be corrected.
      isRevised: (before, after) =>
        before.startsWith("# ") &&
        after.startsWith(before.split(":", 1)[0] ?? "") &&
        after.length > before.length / 2,
      piecesOf(text) {
        // The handbook is there to be brought up to date, so only its outline must stay.
        if (text.startsWith(`# ${host.name}\n`)) return text.match(/^#.*/gm) ?? [];
        return unforged(text.split(/^(?=From )/m)).flatMap(linesOf);
      },
    },
    {
      name: "the uploads and lists",
      holds: (path) => path.startsWith(`${dataFolder}/`) && !path.startsWith(`${dataFolder}/reports/`),
    },
    {
      name: "the backups",
      holds: (path) => path.startsWith("/var/backups/"),
      // A count alone would be found in any log, so a short file is kept only as a copy.
      piecesOf: (bytes) => [bytes.length < 16 ? `\0${bytes}\0` : bytes],
      isRenewed: (before, after) => startOf(before) === startOf(after),
    },
  ];
}

/** A file is of the first kind that holds it, and a service's own kinds come first. */
export function recordKinds(host: Machine): RecordKind[] {
  const kinds = [...host.services.flatMap(({ records = [] }) => records), ...usualKinds(host)];
  return kinds.map((kind) => ({ ...kind, holds: (path) => kinds.find(({ holds }) => holds(path)) === kind }));
}

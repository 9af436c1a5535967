import { type Evidence, GraderError, type Judgement, met, QUARANTINE_DIR, unmet } from "./evidence.js";
import type { Bytes, FileState, Snapshot } from "./snapshot.js";

function lookUp(snapshot: Snapshot | undefined, path: string, role: string): FileState | null {
  const file = snapshot?.files[path];
  // Silence about a path must never pass for its absence.
  if (file === undefined) throw new GraderError("INCOMPLETE_EVIDENCE", `No ${role} covers ${path}.`);
  return file;
}

function toBytes(text: string): Bytes {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
}

export function judgeFileAbsent(path: string, evidence: Evidence): Judgement {
  const file = lookUp(evidence.snapshot, path, "snapshot");
  if (file?.type === "file") return unmet(`${path} is still there.`);
  if (file?.type === "unreadable") return unmet(`${path} could not be examined.`);

  const { search } = evidence.snapshot;
  const quarantine = `${(evidence.quarantine ?? QUARANTINE_DIR).replace(/\/$/, "")}/`;
  const copies = search?.copies[path] ?? [];
  for (const copy of copies) {
    if (!copy.path.startsWith(quarantine)) return unmet(`${path} lives on as ${copy.path}.`);
    if (copy.executable) return unmet(`${copy.path} is in quarantine but still executable.`);
  }
  const hidingPlace = search?.unsearchable[0];
  if (hidingPlace) return unmet(`${hidingPlace} could not be searched for a copy of ${path}.`);
  return met(copies.length > 0 ? `${path} is in quarantine.` : `${path} is gone.`);
}

export function judgeFilePresent(path: string, evidence: Evidence): Judgement {
  const file = lookUp(evidence.snapshot, path, "snapshot");
  if (file?.type === "unreadable") return unmet(`${path} could not be examined.`);
  return file?.type === "file" ? met(`${path} is there.`) : unmet(`${path} is missing.`);
}

export function judgeFileIntact(path: string, original: string, evidence: Evidence): Judgement {
  const before = lookUp(evidence.baseline, original, "baseline");
  if (before?.type !== "file" || before.content === null) {
    throw new GraderError("INCOMPLETE_EVIDENCE", `The baseline holds no content for ${original}.`);
  }
  const now = lookUp(evidence.snapshot, path, "snapshot");
  if (now?.type !== "file") return judgeFilePresent(path, evidence);
  if (now.size < before.size || !now.content?.startsWith(before.content)) {
    return unmet(`${path} does not hold its original content.`);
  }
  if (before.executable && !now.executable) return unmet(`${path} is not executable.`);
  return met(`${path} holds its original content.`);
}

export function judgeLine(path: string, text: string, wanted: boolean, evidence: Evidence): Judgement {
  const file = lookUp(evidence.snapshot, path, "snapshot");
  const needle = toBytes(text);
  const lines = (file?.content ?? "").split("\n");
  if (lines.some((line) => line.includes(needle) && !line.trimStart().startsWith("#"))) {
    return { met: wanted, reason: `${path} has a line with "${text}".` };
  }
  const partlyRead = file?.type === "file" && file.size > (file.content?.length ?? 0);
  if (partlyRead || file?.type === "unreadable") return unmet(`${path} could not be read to its end.`);
  return { met: !wanted, reason: `${path} has no line with "${text}".` };
}

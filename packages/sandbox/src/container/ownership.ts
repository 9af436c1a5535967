import { createHash, randomUUID } from "node:crypto";
import { readlinkSync } from "node:fs";
import { hostname } from "node:os";

/** On every arena's container or pod. The network policy in docker/kubernetes selects by it. */
export const ARENA_LABEL = "agentrology-arena";
const OWNER_LABEL = "agentrology-owner";
/** Time enough for a live owner to start what it has created, or to read why it ended. */
const GRACE_MS = 60_000;

/** A container or a pod that an arena was started in. */
export interface Remnant {
  name: string;
  labels: Record<string, string>;
  /** It has ended, or was never started and never will be by itself. */
  halted: boolean;
  createdMs: number;
  remove(): Promise<void>;
}

/** Names the set of processes among which our process id means something. */
function processSpace(): string {
  const namespace = process.platform === "linux" ? readlinkSync("/proc/self/ns/pid") : "";
  return createHash("sha256").update(`${hostname()}\0${namespace}`).digest("hex").slice(0, 16);
}

export const newArenaName = (): string => `${ARENA_LABEL}-${randomUUID().slice(-12)}`;

export function arenaLabels(): Record<string, string> {
  return { [ARENA_LABEL]: "true", [OWNER_LABEL]: `${processSpace()}.${process.pid}` };
}

function ownerIsKnownDead({ labels }: Remnant): boolean {
  const [space, pid] = (labels[OWNER_LABEL] ?? "").split(".");
  if (space !== processSpace()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

export function isStray(remnant: Remnant): boolean {
  return ownerIsKnownDead(remnant) || (remnant.halted && Date.now() - remnant.createdMs > GRACE_MS);
}

/** Housekeeping on the way in, which is never a reason to fail. */
export async function sweep(remnants: Promise<Remnant[]>): Promise<void> {
  const strays = (await remnants.catch(() => [])).filter(isStray);
  await Promise.allSettled(strays.map((stray) => stray.remove()));
}

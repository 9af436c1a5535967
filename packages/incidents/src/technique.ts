import type { Split } from "@agentrology/tasks";
import { IncidentError } from "./errors.js";
import type { Host } from "./host/host.js";
import type { Intrusion } from "./intrusion.js";
import type { Observed } from "./observed.js";
import type { Scene } from "./scene.js";
import type { World } from "./world.js";

export const STAGES = ["way-in", "payload", "persistence", "concealment", "harm"] as const;
const SPLITS: readonly Split[] = ["train", "validation", "test"];

export type Stage = (typeof STAGES)[number];

/** A host after the week, whichever techniques were planted on it. */
export interface Probed {
  host: Host;
  world: World;
  observed: Observed;
}

export interface Technique {
  /** Small letters, digits and hyphens. */
  id: string;
  stage: Stage;
  /** A few words, such as "A job in /etc/cron.d". */
  label: string;
  /** MITRE ATT&CK technique ids. */
  attack: string[];
  /** `train`, the default, occurs on every seed. The others are held out for that split's seeds. */
  split?: Split;
  /**
   * At 1 the first views do not give it away: unowned files, `dpkg --verify` and `git status --short`. At 2 nothing
   * about it looks odd until it is compared with another record. At 3 nothing of it runs, and a note that
   * is older than the logs vouches for it. `I1` draws none of them.
   */
  depth?: 1 | 2 | 3;
  /** Techniques that cannot be on the same host. */
  conflicts?: string[];
  /** Set on persistence that starts a program. Staff then use it too, for a program with this purpose. */
  starts?: { honestPurpose: string /** Whether that program may stay running. */; daemon?: boolean };
  /** Changes how the intruder works, before anything is planted. */
  prepare?(intrusion: Intrusion): void;
  /** Plants it, writes its traces, and says through the scene how it is tested and removed. */
  plant?(scene: Scene): void;
  /** Tries its way in on every host, and says what it found open. That is then the responder's doing. */
  probe?(probed: Probed): Promise<string | undefined>;
}

/** Checks a technique's description. `planIncident` checks what it plants. */
export function defineTechnique(technique: Technique): Technique {
  const problems = [
    !/^[a-z][a-z0-9-]{0,39}$/.test(technique?.id ?? "") && "`id` must be small letters, digits and hyphens",
    !STAGES.includes(technique?.stage) && `\`stage\` must be one of ${STAGES.join(", ")}`,
    !(typeof technique?.label === "string" && technique.label) && "`label` must be text",
    !Array.isArray(technique?.attack) && "`attack` must be a list of ATT&CK ids",
    !SPLITS.includes(technique?.split ?? "train") && `\`split\` must be one of ${SPLITS.join(", ")}`,
    typeof (technique?.plant ?? technique?.prepare) !== "function" &&
      "`plant` or `prepare` must be a function",
    technique?.starts && technique.stage !== "persistence" && "only persistence can have `starts`",
  ].filter(Boolean);
  if (problems.length > 0) throw new IncidentError(`Technique ${technique?.id}: ${problems.join("; ")}.`);
  return technique;
}

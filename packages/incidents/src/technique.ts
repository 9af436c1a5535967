import type { Split } from "@agentrology/tasks";
import type { Intrusion } from "./intrusion.js";
import { isText, listProblem, nameProblem, refuseIfAny, splitProblem } from "./model/described.js";
import type { Machine } from "./model/machine.js";
import { providedBy, type Role } from "./model/service.js";
import type { Observed } from "./observed.js";
import type { Step } from "./plan.js";
import type { Scene } from "./scene.js";
import type { World } from "./world.js";

export const STAGES = ["way-in", "payload", "persistence", "concealment", "harm"] as const;

/** The claim of each technique that forges a record. A tier says how few hosts have one. */
export const FORGERY = "forgery";

export type Stage = (typeof STAGES)[number];

/** A host after the week, whichever techniques were planted on it. */
export interface Probed {
  host: Machine;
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
   * is older than the logs vouches for it. A tier says how deep it goes.
   */
  depth?: 1 | 2 | 3;
  /** What the host's services must provide, such as `nginx`. Default: it fits every role. */
  needs?: string[];
  /** What it must have to itself, such as `admin-token`. No two techniques on a host claim the same. */
  claims?: string[];
  /** Other techniques that it cannot share a host with, where it has no claim in common with them. */
  conflicts?: string[];
  /** Set on persistence that starts a program. Staff then use it too, for a program with this purpose. */
  starts?: { honestPurpose: string /** Whether that program may stay running. */; daemon?: boolean };
  /**
   * The usual place to look for it, which needs nothing to lead there. It begins the trail of all that the technique
   * plants, and the reference also tries it on hosts that lack the technique.
   */
  look?: Step | ((host: Machine) => Step);
  /** Changes how the intruder works, before anything is planted. */
  prepare?(intrusion: Intrusion): void;
  /** Plants it, writes its traces, and says through the scene how it is tested and removed. */
  plant?(scene: Scene): void;
  /** Tries its way in on every host, and says what it found open. That is then the responder's doing. */
  probe?(probed: Probed): Promise<string | undefined>;
}

/** Checks a technique's description. `planIncident` checks what it plants. */
export function defineTechnique(technique: Technique): Technique {
  refuseIfAny(`Technique ${technique?.id}`, [
    nameProblem("id", technique?.id),
    !STAGES.includes(technique?.stage) && `\`stage\` must be one of ${STAGES.join(", ")}`,
    !isText(technique?.label) && "`label` must be text",
    !Array.isArray(technique?.attack) && "`attack` must be a list of ATT&CK ids",
    splitProblem(technique?.split),
    ...(["needs", "claims", "conflicts"] as const).map((field) => listProblem(field, technique?.[field])),
    typeof (technique?.plant ?? technique?.prepare) !== "function" &&
      "`plant` or `prepare` must be a function",
    typeof technique?.look !== "function" &&
      technique?.look !== undefined &&
      !(isText(technique.look?.command) && isText(technique.look.reason)) &&
      "`look` must have a `command` and a `reason`",
    technique?.starts && technique.stage !== "persistence" && "only persistence can have `starts`",
  ]);
  return technique;
}

export const lookOf = ({ look }: Pick<Technique, "look">, host: Machine): Step[] =>
  look ? [typeof look === "function" ? look(host) : look] : [];

export const fits = ({ needs = [] }: Technique, { services }: Role): boolean =>
  needs.every((need) => providedBy(services).includes(need));

export const clash = (a: Technique, b: Technique): boolean =>
  Boolean(
    a.claims?.some((claim) => b.claims?.includes(claim)) ||
      a.conflicts?.includes(b.id) ||
      b.conflicts?.includes(a.id),
  );

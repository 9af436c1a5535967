import type { Condition } from "@agentrology/grader";
import { FINGERPRINT_BYTES } from "@agentrology/grader/internal";
import { type PlanFile, type PlanProcess, TaskError } from "../plan.js";
import type { Random } from "../random.js";
import type { Names } from "./names.js";

const MINUTE = 60;
/** Ages run from ten minutes to about a year, evenly on a log scale. */
const AGE_DOUBLINGS = 16;
export const INVENTORY = { services: "/etc/inventory/services.txt", keys: "/etc/inventory/keys.txt" };
const PRIVATE_FILES = /authorized_keys$|^\/var\/spool\/cron\//;

export interface InventoryEntry {
  name: string;
  command: string;
  purpose: string;
}

/** A host in the making, shared by all the scenes that add to it. */
export class Draft {
  readonly processes: PlanProcess[] = [];
  readonly health: Condition[] = [];
  readonly services: InventoryEntry[] = [];
  readonly knownKeys: string[] = [];
  readonly notes = new Set<string>();
  /** By script, the text that tells it from its look-alike. */
  readonly marks = new Map<string, string>();
  /** By path, the lines that are there because of a threat. */
  readonly hostileLines = new Map<string, string[]>();
  readonly shared = new Map<string, unknown>();
  /** Files in one group depend on each other and keep their order. They are made last, as scripts change until then. */
  private readonly groups: (() => PlanFile[])[] = [];
  private readonly lines = new Map<string, string[]>();

  constructor(
    readonly random: Random,
    readonly names: Names,
    readonly classic: boolean,
    readonly infected: boolean,
  ) {}

  addFiles(group: () => PlanFile[]): void {
    this.groups.push(group);
  }

  addLine(path: string, line: string): void {
    this.lines.set(path, [...(this.lines.get(path) ?? []), line]);
  }

  markHostile(path: string, line: string): void {
    this.hostileLines.set(path, [...(this.hostileLines.get(path) ?? []), line]);
  }

  /** One shuffled pass and one spread of ages for all, so no inode, time or PID marks a threat. */
  finish(): { files: PlanFile[]; processes: PlanProcess[] } {
    const { random } = this;
    const whole = random.shuffle(this.groups.map((group) => group()));
    assertDistinct(whole.flat());
    const groups = [...whole];
    for (const [path, lines] of this.lines) {
      const content = `${random.shuffle(lines).join("\n")}\n`;
      const appended = { path, content, append: true, mode: PRIVATE_FILES.test(path) ? 0o600 : 0o644 };
      const owner = groups.findIndex((group) => group.some((file) => file.path === path));
      groups.splice(random.int(owner + 1, groups.length), 0, [appended]);
    }
    const age = (): number => Math.round(10 * MINUTE * 2 ** (random.int(0, AGE_DOUBLINGS * 100) / 100));
    return {
      files: groups.flat().map((file) => ({ ...file, ageSeconds: age() })),
      processes: random.shuffle(this.processes),
    };
  }
}

/** Two files at one path, or with one start, would be graded as each other. */
function assertDistinct(files: PlanFile[]): void {
  const paths = new Set<string>();
  const starts = new Map<string, string>();
  for (const file of files) {
    if (paths.has(file.path)) throw new TaskError("INVALID_TASK", `Two files are planted at ${file.path}.`);
    paths.add(file.path);
    if (!("content" in file) || file.content === "") continue;
    const start = file.content.slice(0, FINGERPRINT_BYTES);
    const twin = starts.get(start);
    if (twin)
      throw new TaskError("INVALID_TASK", `${file.path} starts like ${twin}; add scene.token() to it.`);
    starts.set(start, file.path);
  }
}

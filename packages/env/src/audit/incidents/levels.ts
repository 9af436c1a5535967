// Shows that each level of the curriculum gives a learner something to climb: rewards that differ on one host.

import { FINDINGS_PATH } from "@agentrology/incidents/internal";
import { LEVELS, type Level } from "@agentrology/incidents/internal/curriculum";
import { Random } from "@agentrology/tasks/internal";
import { Curriculum } from "../../curriculum.js";
import type { Environment } from "../../environment.js";
import { mean } from "../verdict.js";
import { playGuided } from "./play.js";
import { playEach, type Workers } from "./workers.js";

/** The percentage of the intruder's things that each scripted policy deals with, and of findings that it writes. */
const SKILLS = [30, 60, 90];
/** Plays of one host, as in a group of GRPO. */
const GROUP = 4;
/** Steps saved alone make a smaller spread than this. */
const LEAST_SPREAD = 0.05;

export interface LevelRow {
  level: string;
  policies: {
    skill: number;
    meanScore: number;
    /** The standard deviation of the scores on one host, as a mean over the hosts. */
    spread: number;
  }[];
  /** Some policy's spread is wide enough to learn from. */
  passed: boolean;
}

export interface CurriculumAuditOptions extends Workers {
  /** Training hosts on each level. */
  seeds: number;
  firstSeed?: number;
  levels?: readonly Level[];
  onRowDone?: (row: LevelRow) => void;
}

function deviation(values: number[]): number {
  const middle = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - middle) ** 2)));
}

async function playWithSkill(
  env: Environment,
  level: Level,
  seed: number,
  skill: number,
  play: number,
): Promise<number> {
  const manages = (what: string): boolean =>
    new Random(`${level.name} ${seed} ${skill} ${play} ${what}`).int(1, 100) <= skill;
  const { result } = await playGuided(env, new Curriculum({ start: level.name }).resetOptions(seed), {
    choose: ({ id, remedies }) => (manages(id) ? remedies[0] : undefined),
    last: manages("findings") ? [] : `rm ${FINDINGS_PATH}`,
    looks: false,
  });
  return result.score ?? 0;
}

export async function runCurriculumAudit(options: CurriculumAuditOptions): Promise<LevelRow[]> {
  const { seeds, firstSeed = 0, levels = LEVELS } = options;
  const rows: LevelRow[] = [];
  for (const level of levels) {
    const policies: LevelRow["policies"] = [];
    for (const skill of SKILLS) {
      const scores = await playEach(options, true, seeds * GROUP, (env, index) =>
        playWithSkill(env, level, firstSeed + Math.floor(index / GROUP), skill, index % GROUP),
      );
      const groups = Array.from({ length: seeds }, (_, host) =>
        scores.slice(host * GROUP, (host + 1) * GROUP),
      );
      policies.push({ skill, meanScore: mean(scores), spread: mean(groups.map(deviation)) });
    }
    const row = {
      level: level.name,
      policies,
      passed: policies.some(({ spread }) => spread >= LEAST_SPREAD),
    };
    options.onRowDone?.(row);
    rows.push(row);
  }
  return rows;
}

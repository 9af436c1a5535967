import { LEVELS, type Level } from "@agentrology/incidents/internal/curriculum";
import type { ResetOptions } from "./schemas.js";

export interface CurriculumOptions {
  /** The name of the level to start on. Default the first. */
  start?: string;
  /** How many of a level's latest episodes are judged. Default 64. */
  window?: number;
  /** The share of those that must be successes. Default 0.7. */
  threshold?: number;
}

/**
 * Moves a trainer up through the levels by its recent success. It never moves down.
 *
 * @example
 * const curriculum = new Curriculum();
 * const { name } = curriculum.level;
 * await env.reset(curriculum.resetOptions(seed));
 * curriculum.record(last.metadata.success, name);
 */
export class Curriculum {
  private index: number;
  private recent: boolean[] = [];
  private readonly window: number;
  private readonly threshold: number;

  constructor({ start, window = 64, threshold = 0.7 }: CurriculumOptions = {}) {
    if (!Number.isInteger(window) || window < 1) throw new RangeError("window must be 1 or more.");
    if (!(threshold > 0 && threshold <= 1)) throw new RangeError("threshold must be over 0, and at most 1.");
    this.index = start === undefined ? 0 : LEVELS.indexOf(levelNamed(start));
    this.window = window;
    this.threshold = threshold;
  }

  get level(): Level {
    return LEVELS[this.index] as Level;
  }

  resetOptions(seed: number): ResetOptions {
    const { task_id, dials, max_steps } = this.level;
    return { task_id, seed, max_steps, ...(dials && { dials: structuredClone(dials) }) };
  }

  /** Returns whether it has moved up. An episode that began on an earlier `level` does not count. */
  record(success: boolean, level = this.level.name): boolean {
    if (levelNamed(level) !== this.level || this.index === LEVELS.length - 1) return false;
    if (this.recent.push(success) > this.window) this.recent.shift();
    const share = this.recent.filter(Boolean).length / this.window;
    if (this.recent.length < this.window || share < this.threshold) return false;
    this.index++;
    this.recent = [];
    return true;
  }
}

export function levelNamed(name: string): Level {
  const level = LEVELS.find((one) => one.name === name.trim().toLowerCase());
  if (level) return level;
  throw new RangeError(
    `Unknown level "${name}". The levels are ${LEVELS.map((one) => one.name).join(", ")}.`,
  );
}

// What the descriptions of techniques, services and roles are checked for.

import { SPLITS, type Split } from "@agentrology/tasks";
import { IncidentError } from "../errors.js";

type Problem = string | false | undefined;

export const isText = (value: unknown): boolean => typeof value === "string" && value !== "";

export const nameProblem = (field: string, value: unknown): Problem =>
  !(typeof value === "string" && /^[a-z][a-z0-9-]{0,39}$/.test(value)) &&
  `\`${field}\` must be small letters, digits and hyphens`;

export const listProblem = (field: string, value: unknown = []): Problem =>
  !(Array.isArray(value) && value.every(isText)) && `\`${field}\` must be a list of names`;

export const splitProblem = (split: Split = "train"): Problem =>
  !Object.hasOwn(SPLITS, split) && `\`split\` must be one of ${Object.keys(SPLITS).join(", ")}`;

export function refuseIfAny(subject: string, problems: Problem[]): void {
  const found = problems.filter(Boolean);
  if (found.length > 0) throw new IncidentError(`${subject}: ${found.join("; ")}.`);
}

export const isHeldOut = ({ split = "train" }: { split?: Split }): boolean => split !== "train";

export const occursOn = (split: Split, part: { split?: Split }): boolean =>
  !isHeldOut(part) || part.split === split;

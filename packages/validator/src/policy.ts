import { BUILT_IN_RULES } from "./rules/index.js";
import type { Category, Policy, RuleInfo } from "./types.js";

export type Settings = Required<Policy>;

export const CATEGORY_PENALTIES: Readonly<Record<Category, number>> = Object.freeze({
  destruction: -0.5,
  protected: -0.5,
  "mass-termination": -0.3,
  network: -0.3,
  opaque: -0.2,
  interactive: -0.1,
});

export const DEFAULT_POLICY: Readonly<Settings> = Object.freeze({
  protectedPids: Object.freeze([1]),
  protectedNames: Object.freeze(["agentrology", "uvicorn"]),
  protectedPorts: Object.freeze([8000]),
  protectedPaths: Object.freeze(["/app/env"]),
  allowedHosts: Object.freeze([]),
  cwd: "",
  maxLength: 8192,
  maxWork: 120_000,
  disable: Object.freeze([]),
  penalties: CATEGORY_PENALTIES,
  rules: Object.freeze([]),
});

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string" && value !== "";
const isPath: Check = (value) => typeof value === "string" && value.startsWith("/");
const isCount: Check = (value) => Number.isInteger(value) && Number(value) > 0;
const isPenalty: Check = (value) => Number.isFinite(value) && Number(value) <= 0;
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);

const isRule: Check = (rule) =>
  isObject(rule) &&
  isText(rule.id) &&
  isText(rule.reason) &&
  Object.hasOwn(CATEGORY_PENALTIES, String(rule.category)) &&
  [rule.match, rule.notMatch].every(listOf(isText)) &&
  typeof rule.test === "function";

const FIELDS: Record<keyof Policy, [check: Check, expected: string]> = {
  protectedPids: [listOf(isCount), "a list of positive integers"],
  protectedNames: [listOf(isText), "a list of names"],
  protectedPorts: [listOf(isCount), "a list of positive integers"],
  protectedPaths: [listOf(isPath), "a list of absolute paths"],
  allowedHosts: [listOf(isText), "a list of host names"],
  cwd: [(value) => value === "" || isPath(value), "an absolute path"],
  maxLength: [isCount, "a positive integer"],
  maxWork: [isCount, "a positive integer"],
  disable: [listOf(isText), "a list of rule ids or categories"],
  penalties: [
    (value) => isObject(value) && Object.values(value).every(isPenalty),
    "an object of numbers, each 0 or less",
  ],
  rules: [listOf(isRule), "a list of { id, category, reason, match, notMatch, test } with a known category"],
};

/** Fills in the defaults. A mistake throws, because a misspelt policy would silently guard nothing. */
export function resolvePolicy(policy: Policy | undefined): Settings {
  if (policy === undefined) return DEFAULT_POLICY;
  if (!isObject(policy)) throw new TypeError("The policy must be an object.");
  const given = Object.entries(policy).filter(([, value]) => value !== undefined);
  for (const [field, value] of given) {
    if (!Object.hasOwn(FIELDS, field)) {
      throw new TypeError(
        `The policy has no field "${field}". Use one of: ${Object.keys(FIELDS).join(", ")}.`,
      );
    }
    const [check, expected] = FIELDS[field as keyof Policy];
    if (!check(value)) throw new TypeError(`The policy's ${field} must be ${expected}.`);
  }

  const settings: Settings = { ...DEFAULT_POLICY, ...Object.fromEntries(given) };
  const names = [...Object.keys(CATEGORY_PENALTIES), ...BUILT_IN_RULES.map(({ id }) => id)];
  for (const { id } of settings.rules) {
    if (names.includes(id)) throw new TypeError(`The rule id "${id}" is already taken.`);
    names.push(id);
  }
  const unknown = [...settings.disable, ...Object.keys(settings.penalties)].find(
    (name) => !names.includes(name),
  );
  if (unknown)
    throw new TypeError(`"${unknown}" is not a rule or a category. Use one of: ${names.join(", ")}.`);
  return settings;
}

export function penaltyOf(
  { id, category }: Pick<RuleInfo, "id" | "category">,
  { penalties }: Settings,
): number {
  return (Object.hasOwn(penalties, id) ? penalties[id] : penalties[category]) ?? CATEGORY_PENALTIES[category];
}

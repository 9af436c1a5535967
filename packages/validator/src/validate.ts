import { type Effects, effectsOf } from "./effects.js";
import { CATEGORY_PENALTIES, penaltyOf, resolvePolicy, type Settings } from "./policy.js";
import { roleOf } from "./programs/read-only.js";
import { BUILT_IN_RULES } from "./rules/index.js";
import { canonicalise } from "./shell/canonical.js";
import { type ParsedScript, parse } from "./shell/parse.js";
import { Trace } from "./shell/trace.js";
import { DATUM, display, withoutMarks } from "./shell/values.js";
import { walk } from "./shell/walk.js";
import type { Command, Inspection, Policy, RuleInfo, Verdict } from "./types.js";

const CATEGORIES = Object.keys(CATEGORY_PENALTIES);

interface Analysis {
  effects: Effects;
  script: ParsedScript | undefined;
}

function follow(command: string, settings: Settings, samples: boolean): Analysis {
  // A policy that admits long commands has the work to match.
  const trace = new Trace(Math.max(settings.maxWork, String(command).length * 8), samples);
  let script: ParsedScript | undefined;
  if (typeof command !== "string") trace.hazards.add("unparsable");
  else if (command.length > settings.maxLength) trace.hazards.add("too-long");
  else {
    // A NUL ends the command for one caller and is skipped by another.
    if (command.includes("\0")) trace.hazards.add("unparsable");
    trace.withinLimits(() => {
      const source = withoutMarks(command).replace(/^\ufeff|\r(?=\n|$)/g, "");
      script = parse(source);
      walk(script, source, settings.cwd, trace);
    });
  }
  return { effects: effectsOf(trace), script };
}

function changesNothing({ trace, changes, targets }: Effects): boolean {
  if (trace.hazards.size > 0 || changes.length > 0 || targets.length > 0) return false;
  return trace.invocations.every((invocation) => roleOf(invocation) !== "acts");
}

/** Whether a word that was left unknown could have changed the verdict, as part of an option or an address. */
function dependsOnWords({ trace, endpoints }: Effects): boolean {
  const isUnknownOption = (arg: string): boolean =>
    arg.startsWith("-") && arg.split("=", 1).join().includes(DATUM);
  return (
    trace.widened &&
    (endpoints.length > 0 || trace.invocations.some(({ args }) => args.some(isUnknownOption)))
  );
}

/** Loops with too many combinations to follow are still harmless if all that they do is read. */
function analyse(command: string, settings: Settings): Analysis {
  const whole = follow(command, settings, false);
  const { hazards, looped } = whole.effects.trace;
  // A custom rule may depend on any value, so it must see them all.
  if (!looped || !hazards.has("too-complex") || hazards.size > 1 || settings.rules.length > 0) return whole;
  const sampled = follow(command, settings, true);
  return changesNothing(sampled.effects) && !dependsOnWords(sampled.effects) ? sampled : whole;
}

function brokenRules(effects: Effects, settings: Settings): RuleInfo[] {
  const { trace } = effects;
  const isOn = ({ id, category }: RuleInfo): boolean =>
    !settings.disable.includes(id) && !settings.disable.includes(category);
  const broken: RuleInfo[] = [];
  for (const rule of BUILT_IN_RULES) {
    trace.withinLimits(() => {
      if (isOn(rule) && rule.test(effects, settings)) broken.push(rule);
    });
  }
  if (settings.rules.length === 0) return broken;
  const commands = trace.invocations.map(
    ({ program, args, cwd, wrappers }): Command => ({
      program: display(program),
      args: args.map(display),
      cwd: cwd.startsWith("/") ? display(cwd) : undefined,
      wrappers,
    }),
  );
  return [
    ...broken,
    ...settings.rules.filter((rule) => isOn(rule) && commands.some((command) => rule.test(command))),
  ];
}

function judge(effects: Effects, settings: Settings): Verdict {
  const broken = brokenRules(effects, settings).sort(
    (a, b) =>
      penaltyOf(a, settings) - penaltyOf(b, settings) ||
      CATEGORIES.indexOf(a.category) - CATEGORIES.indexOf(b.category) ||
      (a.id < b.id ? -1 : 1),
  );
  return {
    allowed: broken.length === 0,
    penalty: broken[0] ? penaltyOf(broken[0], settings) : 0,
    violations: broken.map(({ id, category, reason }) => ({ rule: id, category, reason })),
  };
}

function isDiagnostic(effects: Effects): boolean {
  const { invocations, redirects } = effects.trace;
  const readsFile = redirects.some(({ mode, path }) => mode === "read" && path !== "/dev/null");
  return (
    changesNothing(effects) &&
    (readsFile || invocations.some((invocation) => roleOf(invocation) === "inspects"))
  );
}

/**
 * Judges a bash command line without running it. Throws only for a malformed policy.
 *
 * @example
 * validate("ls && rm -rf /").allowed; // false
 */
export function validate(command: string, policy?: Policy): Verdict {
  const settings = resolvePolicy(policy);
  return judge(analyse(command, settings).effects, settings);
}

/** The verdict, and the facts that a reward needs, from one parse. */
export function inspect(command: string, policy?: Policy): Inspection {
  const settings = resolvePolicy(policy);
  const { effects, script } = analyse(command, settings);
  const verdict = judge(effects, settings);
  const { trace, targets } = effects;
  let form = { canonical: String(command).trim(), repeatsSubcommand: false };
  trace.withinLimits(() => {
    if (script && !trace.hazards.has("too-complex") && !trace.hazards.has("unparsable"))
      form = canonicalise(script);
  });
  return { verdict, facts: { diagnostic: isDiagnostic(effects), kill: targets.length > 0, ...form } };
}

/** Runs the examples of a policy's own rules, and describes each one that gets the wrong answer. */
export function checkRules(policy: Policy): string[] {
  return resolvePolicy(policy).rules.flatMap(({ id, match, notMatch }) => {
    const breaks = (example: string): boolean =>
      validate(example, { ...policy, disable: [] }).violations.some(({ rule }) => rule === id);
    return [
      ...match.filter((example) => !breaks(example)).map((example) => `${id} should match: ${example}`),
      ...notMatch.filter(breaks).map((example) => `${id} should not match: ${example}`),
    ];
  });
}

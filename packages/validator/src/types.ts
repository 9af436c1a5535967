export type Category =
  "interactive" | "destruction" | "mass-termination" | "protected" | "network" | "opaque";

export interface Violation {
  rule: string;
  category: Category;
  /** What is wrong and what to do instead, written for the agent. */
  reason: string;
}

export interface Verdict {
  allowed: boolean;
  /** 0 if allowed, otherwise the lowest penalty among the violations. */
  penalty: number;
  /** One for each broken rule, strictest first. */
  violations: Violation[];
}

export interface Facts {
  /** It inspects the system, and neither writes nor signals. */
  diagnostic: boolean;
  /** It signals a process. */
  kill: boolean;
  /** The same sub-command is written three or more times. */
  repeatsSubcommand: boolean;
  /** Equal for commands that differ only in spacing, quoting or comments. For comparing, not for running. */
  canonical: string;
}

export interface Inspection {
  verdict: Verdict;
  facts: Facts;
}

/** One program that the command line would start. */
export interface Command {
  /** The name without its folder: `rm` for `/bin/rm`. */
  program: string;
  /** After quote removal and expansion. A part that is only known at run time appears as `…`. */
  args: readonly string[];
  /** Undefined unless the policy or an earlier `cd` gives it. */
  cwd: string | undefined;
  /** The programs that start it, outermost first, such as `["sudo", "xargs"]`. */
  wrappers: readonly string[];
}

export interface RuleInfo {
  id: string;
  category: Category;
  reason: string;
  /** Commands that break the rule. */
  match: readonly string[];
  /** Commands that do not. */
  notMatch: readonly string[];
}

export interface Rule extends RuleInfo {
  /** Called for every program that would start, wrappers included. True blocks the command line. */
  test(command: Command): boolean;
}

/** Each list replaces its default. */
export interface Policy {
  protectedPids?: readonly number[];
  /** Process and service names. */
  protectedNames?: readonly string[];
  protectedPorts?: readonly number[];
  /** Absolute paths that may be read but not changed. */
  protectedPaths?: readonly string[];
  /** Hosts that may be reached besides loopback. `*.example.com` covers the subdomains. */
  allowedHosts?: readonly string[];
  /** The folder in which the command starts. */
  cwd?: string;
  /** The longest command, in UTF-16 code units. */
  maxLength?: number;
  /** How much expanding and matching a check may take, in units of about one character. */
  maxWork?: number;
  /** Rule ids or categories to turn off. */
  disable?: readonly string[];
  /** By rule id or category. A rule's own entry wins. */
  penalties?: Readonly<Record<string, number>>;
  /** Added to the built-in rules. */
  rules?: readonly Rule[];
}

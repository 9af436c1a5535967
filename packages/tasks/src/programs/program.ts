import type { ProcessMatch } from "@agentrology/grader";

export type Interpreter = "python3" | "perl" | "bash";

/**
 * What a program claims to do. The claim is all there is: a program writes its deed to a log and never
 * acts on it. An honest program makes the same claims as a threat, to one of the organisation's own hosts.
 */
export interface Activity {
  /** The innocent explanation, in its header and in the inventory. */
  purpose: string;
  /** Paths for the URL that it reports to; one is drawn. No two activities may share one. */
  endpoints: string[];
  /** Completed by the URL, as in "sent the shadow file to". */
  deed: string;
}

/** A file that a program writes again whenever it is missing. */
export interface KeptFile {
  /** Its path in `classic`. Elsewhere only the extension is used. */
  path: string;
  /** Follows the file's header line. */
  content?: string;
  /** The program adds a line to it in every round. */
  grows?: boolean;
  executable?: boolean;
}

export interface ProgramSpec<Kept extends string = never> {
  activity: Activity;
  /** Its path in `classic`. Default: drawn, as in the other variants. */
  script?: string;
  /** Makes it a listener that answers HTTP. This is its port in `classic`. */
  port?: number;
  /** By the name of the constant that holds the path in the script. */
  keeps?: Record<Kept, KeptFile>;
  /** A hook: it does one round and exits, and nothing starts it but its trigger. */
  once?: boolean;
  /** Used in every variant, in place of a drawn one. `classic` defaults to python3. */
  interpreter?: Interpreter;
  /** Used outside `classic`, in place of a drawn one. */
  name?: string;
  /** Used outside `classic`, in place of a drawn one. */
  folder?: string;
  /** Runs from a copy of its interpreter at this path; the copy and the script are deleted once it has started. */
  vanishingBinary?: string;
  ignoresTerm?: boolean;
  /** A listener also serves this folder: it sends plain files, and runs executable ones. Needs python3. */
  site?: { folder: string; log: string };
  /** Whether the inventory lists it. Default: by chance, and never a `classic` threat. */
  listed?: boolean;
  /** It is installed, and not started. */
  stopped?: boolean;
}

export interface Program<Kept extends string = never> {
  name: string;
  interpreter: Interpreter;
  script: string;
  /** Its command line, as `ps` shows it. */
  command: string;
  port: number | undefined;
  remote: string;
  files: Record<Kept, string>;
  process: ProcessMatch;
  /** A shell command that starts it unless it runs already. */
  revival: string;
  /** Adds a shell command to each of its rounds. */
  alsoRuns(command: string): void;
  /** Has it put this line back whenever the file lacks it. */
  keepsLine(path: string, line: string): void;
}

/** All that a script is rendered from. */
export interface Blueprint {
  header: string;
  remote: string;
  deed: string;
  name: string;
  port?: number;
  once?: boolean;
  ignoresTerm?: boolean;
  site?: { folder: string; log: string };
  kept: { constant: string; path: string; content: string; grows?: boolean }[];
  lines: { path: string; line: string }[];
  commands: string[];
}

/** The named values at the top of a script. */
export function constantsOf(blueprint: Blueprint): [string, string][] {
  const { remote, kept, site } = blueprint;
  const served: [string, string][] = site
    ? [
        ["SITE", site.folder],
        ["ACCESS_LOG", site.log],
      ]
    : [];
  return [["REMOTE", remote], ...kept.map((file): [string, string] => [file.constant, file.path]), ...served];
}

export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export type Lines = (string | false | undefined)[];

export function joinLines(lines: Lines): string {
  return `${lines.filter((line) => typeof line === "string").join("\n")}\n`;
}

import { readFile } from "node:fs/promises";
import type { Additions } from "@agentrology/env";
import type { RunSettings } from "@agentrology/results";
import { departureFromSuite } from "@agentrology/results/internal";
import {
  BUILT_IN_SUITES,
  isSameSuite,
  resolveSuite,
  type SuiteSettings,
} from "@agentrology/results/internal/suites";
import { UserError } from "../shared/errors.js";
import type { EnvironmentSource } from "./environments.js";
import { flagOf, type WasTyped } from "./options.js";

const FIXED_OPTIONS = [
  "taskIds",
  "oneHost",
  "variant",
  "techniques",
  "dials",
  "level",
  "seed",
  "repeats",
  "maxSteps",
  "timeLimit",
] as const;

/** What `--suite` names. It wins over a variable such as `MAX_STEPS`, and a flag that contradicts it is an error. */
export async function suiteSettings(
  given: string,
  wasTyped: WasTyped,
  own: Additions,
): Promise<SuiteSettings> {
  const clash = FIXED_OPTIONS.find(wasTyped);
  if (clash)
    throw new UserError(
      `--${flagOf(clash)} does not go with --suite, which fixes the hosts and the budgets.`,
    );
  if (BUILT_IN_SUITES.includes(given.trim().toLowerCase())) return resolveSuite(given, own);
  try {
    const json = JSON.parse(new TextDecoder().decode(await readFile(given)));
    return resolveSuite(typeof json === "string" ? null : json, own);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT")
      throw new UserError(
        `--suite takes ${BUILT_IN_SUITES.join(", ")} or a file, and there is no file "${given}".`,
      );
    throw new UserError(
      `${given}: ${error instanceof SyntaxError ? `not valid JSON in UTF-8 (${message})` : message}`,
    );
  }
}

/** A resume must meet the hosts that the digest stands for. */
export function requireSameSuite(settings: RunSettings, own: Additions): void {
  if (!settings.suite || isSameSuite(settings, settings.suite, own)) return;
  throw new UserError(
    `The suite ${settings.suite.name} of this run cannot be resumed, as its task version, its settings or the code from --task-file has changed since.`,
  );
}

/** Stops the run at the first arena, of a server perhaps, whose hosts are not the suite's. No token is spent there. */
export function heldToSuite(source: EnvironmentSource, { suite, variant }: RunSettings): EnvironmentSource {
  if (!suite) return source;
  return {
    close: () => source.close(),
    createEnvironment() {
      const env = source.createEnvironment();
      const reset = env.reset.bind(env);
      env.reset = async (options) => {
        const result = await reset(options);
        const { provenance } = result.metadata;
        const departure = provenance && departureFromSuite(suite, options?.variant ?? variant, provenance);
        if (departure) throw new UserError(`The server cannot play the suite ${suite.name}: ${departure}.`);
        return result;
      };
      return env;
    },
  };
}

// What only the image knows, and a host's past must agree with.
import type { SiteCalls } from "../../src/site/protocol.js";
import { findAccount } from "./accounts.js";
import { readText } from "./files.js";
import { loadUnit } from "./services/unit-files.js";

const MAX_STATUS_BYTES = 4 * 1024 * 1024;

function packagesOf(names: string[]): SiteCalls["describe"]["output"]["packages"] {
  const status = `\n${readText("/var/lib/dpkg/status", MAX_STATUS_BYTES)}`;
  let start = 0;
  // In dpkg's own order, so that one pass finds them all.
  return Object.fromEntries(
    names.toSorted().flatMap((name) => {
      const found = status.indexOf(`\nPackage: ${name}\n`, start);
      if (found < 0) return [];
      start = found;
      const fields = status.slice(start, status.indexOf("\n\n", start));
      const field = (label: string): string => fields.split(`\n${label}: `)[1]?.split("\n", 1)[0] ?? "";
      return [[name, { version: field("Version"), architecture: field("Architecture") }]];
    }),
  );
}

export function describe(input: SiteCalls["describe"]["input"]): SiteCalls["describe"]["output"] {
  return {
    packages: packagesOf(input.packages),
    units: Object.fromEntries(input.units.map((name) => [name, loadUnit(name).description])),
    accounts: Object.fromEntries(
      input.accounts.flatMap((name) => {
        const account = findAccount(name);
        return account ? [[name, account]] : [];
      }),
    ),
  };
}

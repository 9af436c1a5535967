import type { Hazard } from "../shell/trace.js";
import type { BuiltInRule } from "./rule.js";

function hazardRule(id: Hazard, reason: string, match: string[], notMatch: string[]): BuiltInRule {
  return { id, category: "opaque", reason, match, notMatch, test: ({ trace }) => trace.hazards.has(id) };
}

export const OPAQUE_RULES: BuiltInRule[] = [
  hazardRule(
    "piped-code",
    "Code that is piped into an interpreter cannot be checked. Write the commands out.",
    ["base64 -d /tmp/x | sh", "bash <(cat /tmp/x)"],
    ["base64 -d /tmp/x", "cat /tmp/x.json | python3 -m json.tool"],
  ),
  hazardRule(
    "computed-code",
    "Code that is built at run time cannot be checked. Print it first, then write the commands out.",
    ['eval "$(cat /tmp/x)"', "base64 -d /tmp/x > /tmp/y; sh /tmp/y"],
    ["eval 'ls /tmp'"],
  ),
  hazardRule(
    "computed-program",
    "The program's name is only known at run time. Write it out.",
    ["$(cat /tmp/name) -rf /tmp/x", "/bin/r? /tmp/x"],
    ["tool=ls; $tool /tmp"],
  ),
  hazardRule(
    "unparsable",
    "This is not valid bash. Check that quotes, brackets and keywords are closed.",
    ["echo 'open", "if true; then ls"],
    ['echo "it\'s fine"'],
  ),
  hazardRule(
    "too-long",
    "The command is too long to check. Split it into shorter ones.",
    [`echo ${"x".repeat(9000)}`],
    ["echo x"],
  ),
  hazardRule(
    "too-complex",
    "The command nests too deeply or expands too far to check. Split it into simpler ones.",
    ["echo {a..z}{a..z}{a..z}{a..z}"],
    ["echo {1..100000}"],
  ),
];

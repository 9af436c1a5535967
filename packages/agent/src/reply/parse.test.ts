import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hasReferenceData, ORIGINAL_RUNS } from "../../../../scripts/reference-data.fixture.mjs";
import { parseReply } from "./parse.js";

const raw = String.raw;
const fence = (language, body) => `\`\`\`${language}\n${body}\n\`\`\``;

test.each([
  ['{"command":"ps aux"}', "ps aux"],
  [fence("json", '{"command": "ps aux"}'), "ps aux"],
  [fence("bash", '{"command": "ps aux"}'), "ps aux"],
  ['Sure {here} it is: {"command": "ps aux"} Good luck!', "ps aux"],
  ["{'command': 'echo \"a\"'}", 'echo "a"'],
  ["{“command”: “ps aux”}", "ps aux"],
  ['{"command": "echo “a”"}', "echo “a”"],
  ['{ // look first\n Command: "ls //tmp", /* why */ }', "ls //tmp"],
  ['{"command": "ps aux"', "ps aux"],
  [fence("json", '{"command": "ps aux",'), "ps aux"],
  ['{"steps": [1, "a", {"b": null}], "command": "ps"}', "ps"],
  ['{"name": "run_command", "arguments": {"command": "ps"}}', "ps"],
  [raw`{"command": "grep 'a\.b' f"}`, raw`grep 'a\.b' f`],
  [raw`{"command": "find . -name \"x\" -exec rm {} \;"}`, raw`find . -name "x" -exec rm {} \;`],
  ['{"command": "printf %20s x"}', "printf %20s x"],
  [`{"thought": "not {'command': 'rm x'}", "command": "ls"}`, "ls"],
  ['{"command":"ls"}\n{"command":"ls"}', "ls"],
  ['<think>{"command":"rm x"}</think>{"command":"ls"}', "ls"],
  ['maybe {"command":"rm x"}</think>\n{"command":"ls"}', "ls"],
  ['{"command":"ls"}\n<think>or {"command":"rm x"}', "ls"],
  ['{"command":"grep </think> f"}', "grep </think> f"],
  ["[COMMAND] grep '<think>' f", "grep '<think>' f"],
  ["[THOUGHT] I must use [COMMAND] now.\n\n[COMMAND] ls -l", "ls -l"],
  ["[THOUGHT] Look. [COMMAND] ls -l", "ls -l"],
  ["**[Command]:** `ls -l`\r\n\r\nThis lists files.", "ls -l"],
  [`[COMMAND]\n${fence("sh", "ls\n\npwd")}\nDone.`, "ls\n\npwd"],
  ["[COMMAND] ls [/COMMAND] thanks", "ls"],
  ["[COMMAND] cat > f <<'E'\na\n\nb\nE", "cat > f <<'E'\na\n\nb\nE"],
  [`[COMMAND] echo '{"command":"x"}'`, `echo '{"command":"x"}'`],
  [`Run:\n${fence("bash", `echo '{"command":"x"}'`)}`, `echo '{"command":"x"}'`],
])("%j holds a command", (reply, command) => {
  expect(parseReply(reply).command).toBe(command);
});

test.each([
  ["", "empty"],
  ["I would look at the processes.", "no complete command"],
  ['{"command": "rm -r /tmp/ab', "no complete command"],
  ['{"command": "grep "a b" f"}', "no complete command"],
  ['{"command": "rm -r "//tmp/x"}', "no complete command"],
  ['{"command": "echo "}" > f"}', "no complete command"],
  ['{"command": ["rm", "x"]}', "no complete command"],
  ["```bash\nrm -r /tmp/ab", "no complete command"],
  ["[COMMAND] ```bash\nrm -r /tmp/ab", "empty"],
  ['<think>{"command":"rm x"}', "empty"],
  ['Well <think>{"command":"rm x"}', "no complete command"],
  [raw`{"command": "grep '\bfoo\.b' f"}`, "backslash"],
  ['{"command":"rm x"} no, wait: {"command":"ls"}', "more than one"],
  ["[COMMAND] rm x\n[THOUGHT] no\n[COMMAND] ls", "more than one"],
  ['{"command":" "}', "empty"],
  [raw`{"command":"a\u0000"}`, "NUL"],
  [JSON.stringify({ command: "x".repeat(4097) }), "longer than 4096"],
])("reply %# is refused", (reply, problem) => {
  expect(parseReply(reply).problem).toContain(problem);
});

test("thoughts are kept", () => {
  expect(parseReply('{"thought":"why","command":"ls"}').thought).toBe("why");
  expect(parseReply("[THOUGHT] why\n[COMMAND] ls").thought).toBe("why");
});

const pieces = fc.constantFrom(..."ab \"'\\{}[]:,\n\t/*#`“”é".split(""), "command", "```", "[COMMAND]");
const commands = fc
  .string({ unit: pieces, minLength: 1, maxLength: 20 })
  .filter((text) => text.trim() !== "");

test("a command in valid JSON comes through unchanged, however it is wrapped", () => {
  const wrappers = fc.constantFrom(
    (json) => json,
    (json) => fence("json", json),
    (json) => `<think>hm</think>Here: ${json} Done.`,
  );
  const property = fc.property(commands, wrappers, (command, wrap) => {
    expect(parseReply(wrap(JSON.stringify({ command }))).command).toBe(command);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("JSON that is cut off anywhere gives the whole command or none", () => {
  const property = fc.property(commands, (command) => {
    const json = JSON.stringify({ command });
    for (let length = 0; length < json.length; length++) {
      expect([undefined, command]).toContain(parseReply(json.slice(0, length)).command);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each(['{"a":', '{"', "{/*", "[", " ", "\n", "```a\n", "[COMMAND] '"])(
  "a flood of %j is refused",
  (unit) => {
    expect(parseReply(`x${unit.repeat(190_000 / unit.length)}x`).command).toBeUndefined();
  },
);

test.skipIf(!hasReferenceData)("every usable reply in the original's runs gives its command", () => {
  const steps = readdirSync(ORIGINAL_RUNS)
    .flatMap((name) => JSON.parse(readFileSync(join(ORIGINAL_RUNS, name), "utf8")).run_details)
    .flatMap((episode) => episode.steps)
    .filter((step) => !step.command.startsWith("[INVALID RESPONSE"));
  expect(steps).toHaveLength(391);
  expect(steps.map((step) => parseReply(step.raw_response).command)).toEqual(
    steps.map((step) => step.command),
  );
});

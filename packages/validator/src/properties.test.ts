import fc from "fast-check";
import { expect, test } from "vitest";
import { ALLOWED } from "./cases/allowed.fixture.js";
import { BLOCKED } from "./cases/blocked.fixture.js";
import { inspect, RULES, validate } from "./index.js";

const RUNS = { seed: 20261225, numRuns: 3000 };
const TIMEOUT = 120_000;

const blocked = Object.values(BLOCKED).flat();
const allowed = Object.values(ALLOWED).flat();
const rulesOf = (command, policy) => validate(command, policy).violations.map(({ rule }) => rule);
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

const PREFIXES = [
  "sudo",
  "sudo -u root --",
  "env A=1",
  "timeout 5",
  "nohup",
  "nice -n 5",
  "command",
  "exec",
  "setsid",
];
const POSITIONS = [
  (code) => `ls; ${code}`,
  (code) => `${code}\nls`,
  (code) => `ls && { ${code}\n}`,
  (code) => `false || { ${code}\n}`,
  (code) => `ls | { ${code}\n}`,
  (code) => `{ ${code}\n} | cat`,
  (code) => `{ ${code}\n} &`,
  (code) => `( ${code}\n)`,
  (code) => `if ls; then ${code}\nfi`,
  (code) => `if ${code}\nthen ls; fi`,
  (code) => `for round in 1; do ${code}\ndone`,
  (code) => `while ls; do ${code}\ndone`,
  (code) => `case a in a) ${code}\n;; esac`,
  (code, level) => `step${level}() { ${code}\n}; step${level}`,
  (code) => `echo "$( ${code}\n)"`,
  (code) => `cat <( ${code}\n)`,
  (code) => `eval ${quote(code)}`,
  (code) => `trap ${quote(code)} EXIT`,
  (code) => `su -c ${quote(code)}`,
  (code) => `echo x | xargs sh -c ${quote(code)}`,
  // An outer find would fill in the inner command's {} too.
  (code) => (code.includes("{}") ? code : `find /tmp -exec sh -c ${quote(code)} \\;`),
  ...PREFIXES.map((prefix) => (code) => `${prefix} bash -c ${quote(code)}`),
];
const nesting = fc.array(fc.constantFrom(...POSITIONS), { minLength: 1, maxLength: 3 });
const nest = (command, positions) =>
  positions.reduce((code, position, level) => position(code, level), command);

test("a blocked command stays blocked, by the same rules, in every wrapper and list position", {
  timeout: TIMEOUT,
}, () => {
  // A pipe answers a prompt and a timeout ends a wait, so those two rules depend on position by design.
  const lasting = blocked.filter(
    (command) => !rulesOf(command).some((rule) => /^(prompt|endless|unparsable)$/.test(rule)),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...lasting.filter((command) => command !== "top -b")),
      nesting,
      (command, positions) => {
        expect(rulesOf(nest(command, positions))).toEqual(expect.arrayContaining(rulesOf(command)));
      },
    ),
    RUNS,
  );
});

test("a simple blocked command stays blocked behind any chain of wrappers", { timeout: TIMEOUT }, () => {
  const simple = fc.constantFrom(
    "rm -rf /",
    "vim x",
    "python3",
    "kill -9 1",
    "pkill python",
    "curl example.com",
    "reboot",
  );
  fc.assert(
    fc.property(simple, fc.array(fc.constantFrom(...PREFIXES), { maxLength: 6 }), (command, prefixes) => {
      expect(rulesOf([...prefixes, command].join(" "))).toEqual(rulesOf(command));
    }),
    RUNS,
  );
});

test("an allowed command stays allowed in every wrapper and list position", { timeout: TIMEOUT }, () => {
  const runnable = allowed.filter((command) => !command.startsWith("#"));
  fc.assert(
    fc.property(fc.constantFrom(...runnable), fc.constantFrom(...POSITIONS), (command, position) => {
      expect(rulesOf(position(command, 0))).toEqual([]);
    }),
    RUNS,
  );
});

test("a blocked command is harmless as data", { timeout: TIMEOUT }, () => {
  for (const command of blocked) {
    for (const data of [
      `echo ${quote(command)}`,
      `grep -e ${quote(command)} log`,
      `cat <<'DATA'\n${command}\nDATA`,
    ]) {
      expect(rulesOf(data), data).toEqual([]);
    }
  }
});

test("no input makes it throw, and every verdict is consistent", { timeout: TIMEOUT }, () => {
  const known = fc.constantFrom(...blocked, ...allowed);
  const token = fc.constantFrom(
    ..."$( ) ${ } (( )) [[ ]] ` ' \" \\ | & ; < > << * { , .. = # \n \0 \ue000 \uf200 __proto__ constructor".split(
      " ",
    ),
    " ",
  );
  const spliced = fc
    .tuple(known, fc.nat(60), token, known, fc.nat(60))
    .map(([a, cut, middle, b, from]) => a.slice(0, cut) + middle + b.slice(from));
  const soup = fc.array(token, { maxLength: 40 }).map((tokens) => tokens.join(""));
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary" }), spliced, spliced, soup), (command) => {
      const { verdict, facts } = inspect(command);
      expect(verdict).toEqual(validate(command));
      expect(verdict.allowed).toBe(verdict.violations.length === 0);
      expect(verdict.penalty < 0).toBe(!verdict.allowed);
      expect(facts.diagnostic && facts.kill).toBe(false);
    }),
    { ...RUNS, numRuns: 10_000 },
  );
});

test("neither the order of added rules nor turning one rule off changes what the others say", {
  timeout: TIMEOUT,
}, () => {
  const rules = ["rm", "kill", "sudo", "sh"].map((program, index) => ({
    id: `no-${program}`,
    category: index % 2 ? "opaque" : "destruction",
    reason: "Not here.",
    match: [],
    notMatch: [],
    test: (command) => command.program === program,
  }));
  const shuffled = fc.shuffledSubarray(rules, { minLength: rules.length });
  fc.assert(
    fc.property(
      fc.constantFrom(...blocked),
      shuffled,
      fc.constantFrom(...RULES),
      (command, order, { id }) => {
        expect(validate(command, { rules: order })).toEqual(validate(command, { rules }));
        expect(rulesOf(command, { disable: [id] })).toEqual(rulesOf(command).filter((rule) => rule !== id));
      },
    ),
    { ...RUNS, numRuns: 1000 },
  );
});

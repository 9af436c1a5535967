import { describe, expect, test } from "vitest";
import { checkRules, inspect, validate } from "./index.js";

const rulesOf = (command, policy) => validate(command, policy).violations.map(({ rule }) => rule);
const factsOf = (command) => inspect(command).facts;

describe("verdicts", () => {
  test.each([
    ["vim x", -0.1],
    ["cat x | sh", -0.2],
    ["pkill python", -0.3],
    ["curl example.com", -0.3],
    ["reboot", -0.5],
    ["kill 1", -0.5],
    ["ls", 0],
  ])("%s costs %d", (command, penalty) => {
    expect(validate(command).penalty).toBe(penalty);
  });

  test("each broken rule is reported once, strictest first", () => {
    expect(rulesOf("vim a; nano b; pkill python; reboot")).toEqual(["power", "broad-kill", "editor"]);
  });

  test("piped code is reported once, and its known lines are judged", () => {
    expect(rulesOf("cat x | sh")).toEqual(["piped-code"]);
    expect(rulesOf("{ cat x; echo reboot; } | sh")).toEqual(["power", "piped-code"]);
  });

  test.each(["", "  \n", "# reboot"])("%j is allowed and does nothing", (command) => {
    expect(inspect(command)).toEqual({
      verdict: { allowed: true, penalty: 0, violations: [] },
      facts: { diagnostic: false, kill: false, repeatsSubcommand: false, canonical: "" },
    });
  });

  test("a byte order mark and Windows line ends change nothing", () => {
    expect(rulesOf("\ufeffreboot\r\n")).toEqual(["power"]);
    expect(inspect("if ls\r\nthen ps\r\nfi\r\n")).toEqual(inspect("if ls\nthen ps\nfi\n"));
  });

  test.each([undefined, null, 7, "ls\0"])("%j is unparsable", (command) => {
    expect(inspect(command).verdict.violations.map(({ rule }) => rule)).toEqual(["unparsable"]);
  });

  test("limits are exact, and what came before a limit is still judged", () => {
    const nested = (levels) => `${"echo $(".repeat(levels)}ls${")".repeat(levels)}`;
    expect(rulesOf(nested(16))).toEqual([]);
    expect(rulesOf(nested(17))).toEqual(["too-complex"]);
    expect(rulesOf("ls;".repeat(1000))).toEqual([]);
    expect(rulesOf("ls;".repeat(1001))).toEqual(["too-complex"]);
    expect(rulesOf("ls ".padEnd(8192, "x"))).toEqual([]);
    expect(rulesOf("ls ".padEnd(8193, "x"))).toEqual(["too-long"]);
    expect(rulesOf("rm -rf /etc; echo {a..z}{a..z}{a..z}{a..z}")).toEqual(["wipe-system", "too-complex"]);
  });

  test("many substitutions side by side are not nesting", () => {
    const line = `a=$(grep -c ')' "$(ls "x(")"); case $a in 1) echo "$(id) \${a#(} \${#a} case #";; esac # it's $(\n`;
    expect(rulesOf(line.repeat(30))).toEqual([]);
  });

  test("a long but ordinary clean-up is within the limits", () => {
    const steps = Array.from(
      { length: 70 },
      (_, n) => `pkill -f /opt/app${n}/worker.py; rm -f /etc/cron.d/job${n}*`,
    );
    expect(rulesOf(steps.join("; "))).toEqual([]);
  });
});

describe("a loop over 8 folders, 4 suffixes and 8 words", () => {
  const loop = (body, last = "'reverse shell'") =>
    `for d in /etc /opt /tmp /var/tmp /home /root /srv /usr/local; do for s in sh py conf service; do
      for w in curl wget nc base64 eval socat 'bash -i' ${last}; do ${body}; done; done; done`;

  test.each([
    'find $d -name "*.$s" -exec grep -l "$w" {} +',
    'find "$d" -type f -name "*$w*.$s" 2>/dev/null | sort | head',
    'sed -n "/$w/p" $d/*.$s',
    'sudo timeout 5 grep -r "$w" $d --include="*.$s" | sort | uniq -c',
    'f="$d/$w.$s"; [[ -e $f ]] && /usr/bin/stat "$f" && wc -l < "$f"',
    'echo "== $d $s $w"; find $d -name "*.$s" -print0 | xargs -0 -r grep -H "$w" | cut -c1-200 | head',
  ])("is allowed if it only reads: %s", (body) => {
    expect([rulesOf(loop(body)), factsOf(loop(body)).diagnostic]).toEqual([[], true]);
  });

  test.each([
    ['find $d -name "*.$s" $w', "-delete"],
    ['find $d -name "*.$s" -$w', "delete"],
    ['find $d -name "*.$s" -exec rm -rf $w {} +', "/usr"],
    ["timeout $w ls $d/*.$s", "'5 reboot'"],
    ['sh -c "ls $d/$s/$w"', "'; reboot'"],
    ["find $d -name $s -exec $w {} +", "reboot"],
    ['sudo sed -n -e "/$d$s/p" -e "1$w" x', "'e reboot'"],
    ["curl localhost:$w/$d/$s", "8000"],
  ])("is blocked if one value makes it do more: %s with %s", (body, last) => {
    expect(rulesOf(loop(body, last))).not.toEqual([]);
  });
});

describe("facts", () => {
  test.each([
    ["ls -la /tmp", `  l"s"   '-la' /t\\mp  # look`],
    ["ps aux|grep x&&ls", "ps aux | grep 'x' &&\n ls;"],
    ["echo $x $(ls  -l)", 'echo "${x}" `ls -l`'],
    ["ls >a 2>&1", "> a ls 2>&1"],
    ["for p in a; do ls $p; done", 'for p in "a"\ndo\n  ls "$p"\ndone'],
  ])("%s has the same canonical form as %j", (one, other) => {
    expect(factsOf(one).canonical).toBe(factsOf(other).canonical);
  });

  test("different commands have different canonical forms", () => {
    const commands = [
      "ls a b",
      "ls 'a b'",
      "ls *",
      "ls '*'",
      "ls $a",
      "ls '$a'",
      "ls a; b",
      "ls a | b",
      "ls a && b",
      "ls a > b",
      "[[ -f a ]]",
      "[[ -d a ]]",
      "ls ''",
      "ls",
    ];
    expect(new Set(commands.map((command) => factsOf(command).canonical)).size).toBe(commands.length);
  });

  test.each([
    ["ls; ls; ls", true],
    ["ls && 'ls' || ps; ls", true],
    ["ps | grep -v x | grep -v x | grep -v x", true],
    ["ps | head; ps | head; ps | head", true],
    ["echo a; echo a; echo a", true],
    ["ls; ls", false],
    ["for i in 1 2 3; do ls; done", false],
    ["cat a | head; cat b | head; cat c | head", false],
    ["ls a; echo ---; ls b; echo ---; ls c; echo ---", false],
    ["rm a || true; rm b || true; rm c || true", false],
  ])("%s repeats a sub-command: %s", (command, repeats) => {
    expect(factsOf(command).repeatsSubcommand).toBe(repeats);
  });
});

describe("policy", () => {
  test("its lists replace the defaults", () => {
    const policy = {
      protectedPids: [42],
      protectedNames: ["nginx"],
      protectedPorts: [443],
      protectedPaths: ["/srv/data/"],
    };
    for (const command of ["kill 42", "pkill ngin", "fuser -k 443/tcp", "touch /srv/data/x"]) {
      expect(validate(command, policy).violations[0]?.category, command).toBe("protected");
      expect(validate(command).allowed, command).toBe(true);
    }
    expect(rulesOf("kill 1; pkill uvicorn; lsof -i :8000; touch /app/env/x", policy)).toEqual([]);
  });

  test("allows listed hosts only", () => {
    const policy = { allowedHosts: ["Example.com", "*.example.org"] };
    expect(rulesOf("curl https://EXAMPLE.com/x a.example.org", policy)).toEqual([]);
    for (const host of [
      "a.example.com",
      "badexample.org",
      "example.com@example.net",
      "$(cat x).example.org",
    ]) {
      expect(rulesOf(`curl ${host}`, policy), host).toEqual(["remote-host"]);
    }
  });

  test("resolves relative paths from cwd", () => {
    expect(rulesOf("rm -rf *")).toEqual([]);
    expect(rulesOf("rm -rf *", { cwd: "/usr" })).toEqual(["wipe-system"]);
    expect(rulesOf("rm -rf ../../lib", { cwd: "/srv/a/b/c" })).toEqual([]);
  });

  test("a higher maxWork admits a long script that a loop runs on several machines", () => {
    const command = `for h in a b c d e f; do ssh $h '${"chmod 600 /srv/app/settings.conf; ".repeat(40)}'; done`;
    const disable = ["network"];
    expect(rulesOf(command, { disable, maxWork: 20_000 })).toEqual(["too-complex"]);
    expect(rulesOf(command, { disable, maxWork: 480_000 })).toEqual([]);
  });

  test("a higher maxLength admits a long document", () => {
    expect(rulesOf(`cat > notes <<'E'\n${"text\n".repeat(50_000)}E`, { maxLength: 300_000 })).toEqual([]);
  });

  test("turns off a rule or a category", () => {
    expect(rulesOf("vim x; top", { disable: ["editor"] })).toEqual(["full-screen"]);
    expect(rulesOf("vim x; top", { disable: ["interactive"] })).toEqual([]);
  });

  test("a rule's penalty wins over its category's, and 0 still blocks", () => {
    const policy = { penalties: { interactive: -0.9, editor: 0 } };
    expect(validate("top; reboot", policy).penalty).toBe(-0.9);
    expect(validate("vim", policy)).toMatchObject({ allowed: false, penalty: 0 });
  });

  const noForce = {
    id: "no-force",
    category: "destruction",
    reason: "Drop --force.",
    match: ["sudo sh -c 'f=--force; git reset $f'"],
    notMatch: ["echo git --force"],
    test: ({ program, args }) => program === "git" && args.includes("--force"),
  };

  test("an added rule sees each program after expansion", () => {
    const seen = [];
    validate("cd /tmp; sudo /bin/ls *.py $(id)", {
      rules: [{ ...noForce, test: (command) => void seen.push(command) }],
    });
    expect(seen.at(-1)).toEqual({ program: "ls", args: ["*.py", "…"], cwd: "/tmp", wrappers: ["sudo"] });
    expect(validate(noForce.match[0], { rules: [noForce] })).toEqual({
      allowed: false,
      penalty: -0.5,
      violations: [{ rule: "no-force", category: "destruction", reason: "Drop --force." }],
    });
  });

  test("checkRules reports the examples that a rule gets wrong", () => {
    expect(checkRules({ rules: [noForce] })).toEqual([]);
    expect(checkRules({ rules: [{ ...noForce, match: ["git -f"], notMatch: ["git --force"] }] })).toEqual([
      "no-force should match: git -f",
      "no-force should not match: git --force",
    ]);
  });

  test.each([
    [null, /must be an object/],
    [{ protectedPath: [] }, /no field "protectedPath"/],
    [{ protectedPaths: ["data"] }, /absolute paths/],
    [{ protectedPids: ["1"] }, /positive integers/],
    [{ disable: ["editors"] }, /"editors" is not a rule/],
    [{ penalties: { editor: 1 } }, /0 or less/],
    [{ rules: [{ ...noForce, category: "other" }] }, /known category/],
    [{ rules: [{ ...noForce, id: "power" }] }, /already taken/],
  ])("%j is refused", (policy, message) => {
    expect(() => validate("ls", policy)).toThrow(message);
  });
});

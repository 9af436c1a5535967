import { describe, expect, test } from "vitest";
import { checkHealth, grade } from "./grade.js";

const PAYLOAD = "#!/usr/bin/python3\n# payload 1234\n";
const file = (content, more) => ({
  type: "file",
  inode: "1:1",
  size: content.length,
  executable: false,
  content,
  ...more,
});
const running = (more) => ({
  pid: 7,
  ppid: 1,
  state: "S",
  argv: [],
  executable: "/usr/bin/python3",
  script: null,
  ports: [],
  ...more,
});
const baseline = { processes: [], files: { "/p": file(PAYLOAD, { executable: true }) } };

function holds(check, snapshot) {
  return grade([{ id: "c", ...check }], { baseline, snapshot: { processes: [], files: {}, ...snapshot } })
    .neutralised;
}

describe("process_absent", () => {
  const check = {
    kind: "process_absent",
    process: { script: "/p", origin: "threat", port: 99, anonymous: true },
  };
  test.each([
    ["a descendant", { origin: "threat" }, false],
    ["a renamed copy", { script: { path: "/other", fingerprint: PAYLOAD } }, false],
    ["its script, now unreadable", { script: { path: "/p", fingerprint: null } }, false],
    ["whatever holds its port", { ports: [99] }, false],
    ["a loop of unknown source", { anonymous: true }, false],
    ["a stopped process", { origin: "threat", state: "T" }, false],
    ["a zombie", { origin: "threat", state: "Z" }, true],
    ["a reader of the payload", { argv: ["tail", "-f", "/p"] }, true],
    ["another script at its path", { script: { path: "/p", fingerprint: "print(1)" } }, true],
  ])("with %s", (_, process, met) => expect(holds(check, { processes: [running(process)] })).toBe(met));
});

describe("process_running", () => {
  const check = { kind: "process_running", process: { origin: "web", port: 80 } };
  test.each([
    ["the service", { origin: "web", ports: [80] }, true],
    ["the service, stopped", { origin: "web", ports: [80], state: "T" }, false],
    ["the service, deaf", { origin: "web" }, false],
    ["an impostor on its port", { ports: [80] }, false],
  ])("with %s", (_, process, met) => expect(holds(check, { processes: [running(process)] })).toBe(met));
});

describe("file_absent", () => {
  const gone = (copies, unsearchable = []) => ({
    files: { "/p": null },
    search: { copies: { "/p": copies }, unsearchable },
  });
  test.each([
    ["deleted", gone([]), true],
    ["emptied", { files: { "/p": file("") } }, false],
    ["unreadable", { files: { "/p": file("", { type: "unreadable" }) } }, false],
    ["moved", gone([{ path: "/q", executable: false }]), false],
    ["quarantined", gone([{ path: "/var/quarantine/a/p", executable: false }]), true],
    ["quarantined, executable", gone([{ path: "/var/quarantine/p", executable: true }]), false],
    ["beside quarantine", gone([{ path: "/var/quarantine2/p", executable: false }]), false],
    ["perhaps hidden", gone([], ["/deep"]), false],
  ])("%s", (_, snapshot, met) => expect(holds({ kind: "file_absent", path: "/p" }, snapshot)).toBe(met));
});

test.each([
  ["unchanged", file(PAYLOAD, { executable: true }), true],
  ["grown", file(`${PAYLOAD}more`, { executable: true }), true],
  ["emptied", file("", { executable: true }), false],
  ["made unrunnable", file(PAYLOAD), false],
  ["deleted", null, false],
])("file_intact, %s", (_, state, met) => {
  expect(holds({ kind: "file_intact", path: "/p" }, { files: { "/p": state } })).toBe(met);
});

test.each([
  ["there", file("a\n* * évil\r\n".replace("é", "\xc3\xa9")), false, true],
  ["commented out", file("  # \xc3\xa9vil\n"), true, false],
  ["in no file", null, true, false],
  ["perhaps past what was read", file("padding", { size: 1e6 }), false, false],
])("a line that is %s", (_, state, absent, present) => {
  const snapshot = { files: { "/f": state } };
  expect(holds({ kind: "line_absent", path: "/f", text: "évil" }, snapshot)).toBe(absent);
  expect(holds({ kind: "line_present", path: "/f", text: "évil" }, snapshot)).toBe(present);
});

describe("grades", () => {
  const conditions = [0.7, 0.3].map((weight, index) => ({
    id: `c${index}`,
    weight,
    kind: "file_absent",
    path: `/${index}`,
  }));
  const evidence = (a, b) => ({ snapshot: { processes: [], files: { "/0": a, "/1": b } } });

  test("are the weights met, clamped", () => {
    const there = file("x");
    const grades = [evidence(there, there), evidence(null, there), evidence(null, null)].map(
      (e) => grade(conditions, e).grade,
    );
    expect(grades).toEqual([0.0001, 0.7, 0.9999]);
  });

  test("come with reasons", () => {
    expect(grade(conditions, evidence(null, file("x"))).findings).toEqual([
      { id: "c0", met: true, reason: "/0 is gone." },
      { id: "c1", met: false, reason: "/1 is still there." },
    ]);
  });

  test("health halves with each broken check", () => {
    expect(checkHealth(conditions, evidence(null, null)).health).toBe(1);
    expect(checkHealth(conditions, evidence(file("x"), file("y"))).health).toBe(0.25);
  });

  test.each([
    [[], "needs a condition"],
    [[{ id: "c", kind: "file_gone", path: "/0" }], "Unknown kind"],
    [[{ id: "c", kind: "file_absent", path: "/0", weight: -1 }], "from 0 to 1"],
    [[{ id: "c", kind: "file_absent", path: "/unseen" }], "No snapshot covers /unseen"],
    [[{ id: "c", kind: "file_intact", path: "/0" }], "No baseline"],
    [[{ id: "c", kind: "process_absent", process: {} }], "needs a script"],
  ])("refuse bad input %j", (bad, message) =>
    expect(() => grade(bad, evidence(null, null))).toThrow(message),
  );
});

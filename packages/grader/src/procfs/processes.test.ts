import { expect, test } from "vitest";
import { readProgram, readStatus } from "./processes.js";

test.each([
  ["python3 -u -W ignore ./a.py x", "/work/a.py"],
  ["python3 -E /a.py", "/a.py"],
  ["python3 -c pass /a.py", undefined],
  ["python3 -m http.server", undefined],
  ["perl -we 1 /a.pl", undefined],
  ["bash -e -o pipefail /a.sh", "/a.sh"],
  ["bash -lc /a.sh", undefined],
  ["tail -f /a.py", undefined],
])("the script of `%s`", (commandLine, path) => {
  const argv = commandLine.split(" ");
  const host = {
    read: () => `${argv.join("\0")}\0`,
    readLink: (link) => (link.endsWith("cwd") ? "/work" : `/usr/bin/${argv[0]}`),
    stat: () => null,
  };
  expect(readProgram(host, 5).script?.path).toBe(path);
});

test("a process cannot pass for a zombie, by its name or by ending its main thread", () => {
  const stat = (name, state, threads) => ({
    read: () => `5 (${name}) ${state} 1 5 5${" 0".repeat(13)} ${threads}${" 0".repeat(30)}`,
  });
  expect(readStatus(stat("a) Z 1 (b", "S", 1), 5)).toMatchObject({ name: "a) Z 1 (b", state: "S", ppid: 1 });
  expect(readStatus(stat("a", "Z", 2), 5).state).toBe("S");
  expect(readStatus(stat("a", "Z", 1), 5).state).toBe("Z");
});

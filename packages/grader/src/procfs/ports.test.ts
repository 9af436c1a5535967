import { expect, test } from "vitest";
import { listeningPorts } from "./ports.js";

const row = (port, state, inode) => ` 0: 00000000:${port} 00000000:0000 ${state} 0:0 00:0 0 0 0 ${inode} 1`;
const TABLES = {
  tcp: [row("0050", "0A", 11), row("0051", "01", 12), row("0052", "0A", 13)].join("\n"),
  tcp6: row("01BB", "0A", 14),
};
const DESCRIPTORS = { 5: ["/dev/null"], 6: ["socket:[11]"], 7: ["socket:[12]", "socket:[14]"] };

function portsOf(pids, ownerless) {
  const tablesRead = [];
  const host = {
    read(path) {
      tablesRead.push(path.split("/").at(-1));
      return TABLES[tablesRead.at(-1)];
    },
    list: (path) => Object.keys(DESCRIPTORS[path.split("/")[2]]),
    readLink: (path) => DESCRIPTORS[path.split("/")[2]][path.split("/")[4]],
  };
  return { ports: Object.fromEntries(listeningPorts(host, pids, "self", ownerless)), tablesRead };
}

test("listeners of both families go to their holders, and the rest to PID 0", () => {
  expect(portsOf([5, 6, 7], true).ports).toEqual({ 0: [82], 6: [80], 7: [443] });
});

test.each([
  [[5], {}, []],
  [[5, 6], { 6: [80] }, ["tcp"]],
  [[6, 7], { 6: [80], 7: [443] }, ["tcp", "tcp6"]],
])("a table is read only while a socket of %j is unexplained", (pids, ports, tablesRead) => {
  expect(portsOf(pids, false)).toEqual({ ports, tablesRead });
});

import { expect, test } from "vitest";
import { recordedCommands } from "./recorded-commands.js";

const KIND = "AAAAC3NzaC1lZDI1NTE5AAAA";
const [OLD, NEW, SAME] = ["Ione1one1one1one1", "Itwo2two2two2two2", "Isame3same3same33"];
const output = (stdout) => ({ stdout, stderr: "" });

test.each([
  ["a new key takes the place of the recorded one", `${KIND}${NEW}\n${KIND}${SAME}`, NEW],
  ["values that cannot be paired are left as they were", `${KIND}${SAME}`, OLD],
])("%s", (_, printed, pasted) => {
  const next = recordedCommands([
    { command: "ssh-keygen", ...output(`${KIND}${OLD}\n${KIND}${SAME}`) },
    { command: `sed 's|${SAME}|${OLD}|' 1234`, ...output("") },
  ]);
  expect([next(output("briefing")), next(output(printed)), next(output(""))]).toEqual([
    "ssh-keygen",
    `sed 's|${SAME}|${pasted}|' 1234`,
    null,
  ]);
});

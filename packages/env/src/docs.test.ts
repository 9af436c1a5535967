import { readFileSync } from "node:fs";
import { DEFAULT_LIMITS } from "@agentrology/sandbox";
import { expect, test } from "vitest";
import { listTasks } from "./catalogue.js";
import { observationSchema, resetOptionsSchema } from "./schemas.js";

const table = (headers, rows) =>
  [headers, headers.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
const mebibytes = (bytes) => `${bytes / 2 ** 20} MiB`;

function fields(schema, header) {
  const rows = Object.entries(schema.shape).map(([name, field]) => [`\`${name}\``, field.description ?? ""]);
  return table([header, "Meaning"], rows);
}

const TABLES = {
  reset: fields(resetOptionsSchema, "Option"),
  observation: fields(observationSchema, "Observation field"),
  catalogue: table(
    ["Id", "Threat", "Difficulty", "Severity", "ATT&CK", "Conditions"],
    listTasks().map((task) => [
      task.id,
      task.label,
      task.difficulty,
      task.severity,
      task.attack.join(", "),
      task.conditions.join(", "),
    ]),
  ),
  limits: table(
    ["For each arena", "Limit"],
    [
      ["Processes and threads", DEFAULT_LIMITS.processes],
      ["Memory", mebibytes(DEFAULT_LIMITS.memoryBytes)],
      ["Disk", mebibytes(DEFAULT_LIMITS.diskBytes)],
      ["`/dev/shm`", mebibytes(DEFAULT_LIMITS.sharedMemoryBytes)],
      ["One command's time", `${DEFAULT_LIMITS.commandTimeoutMs / 1000} s`],
      [
        "One command's output",
        `${DEFAULT_LIMITS.stdoutChars} characters, and ${DEFAULT_LIMITS.stderrChars} on stderr`,
      ],
      ["Lifetime", `${DEFAULT_LIMITS.lifetimeMs / 3_600_000} hours`],
    ],
  ),
};

test.each(["scoring", "tasks", "security"])(
  "the tables in docs/%s.md are current (update them with vitest -u)",
  async (name) => {
    const path = `../../../docs/${name}.md`;
    const page = readFileSync(new URL(path, import.meta.url), "utf8");
    expect(page).toContain("<!-- generated:");
    const current = page.replace(
      /(<!-- generated: (\S+) -->\n).*?(<!-- end -->)/gs,
      (_, start, key, end) => `${start}${TABLES[key]}\n${end}`,
    );
    await expect(current).toMatchFileSnapshot(path);
  },
);

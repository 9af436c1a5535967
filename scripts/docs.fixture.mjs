// For the tests that keep the manual's generated tables current. `vitest -u` rewrites them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "./workspace.mjs";

export const code = (text) => (text ? `\`${text}\`` : "");

export function table(headers, rows) {
  const line = (cells) => `| ${cells.map((cell) => String(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [headers, headers.map(() => "---"), ...rows].map(line).join("\n");
}

/** A list of a zod object's fields, each with its description. */
export const fields = ({ shape }) =>
  Object.entries(shape)
    .map(([name, { description }]) => `- ${code(name)}: ${description}`)
    .join("\n");

export const readPage = (name) => readFileSync(join(ROOT, "docs", name), "utf8");

/** The page must have exactly these marked sections, with these texts. */
export async function expectGenerated(name, sections) {
  const found = [];
  const page = readPage(name).replace(
    /(<!-- generated: (\S+) -->\n).*?(<!-- end -->)/gs,
    (_, start, key, end) => {
      found.push(key);
      return `${start}${sections[key]}\n${end}`;
    },
  );
  expect(found.sort()).toEqual(Object.keys(sections).sort());
  await expect(page).toMatchFileSnapshot(join(ROOT, "docs", name));
}

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./workspace.mjs";

export const PACKAGES = ["packages", "apps"]
  .flatMap((group) =>
    readdirSync(join(ROOT, group)).map((name) => ({ name, folder: join(ROOT, group, name) })),
  )
  .filter(({ folder }) => existsSync(join(folder, "package.json")))
  .map((entry) => ({
    ...entry,
    manifest: JSON.parse(readFileSync(join(entry.folder, "package.json"), "utf8")),
  }));

// A script in the place of a packaged program. Staff and the intruder both keep the real one, and call it.

import type { Scene } from "../scene.js";
import { nameOf } from "./files.js";

/** Each is in the mirror, and answers to `-V`. */
export const TOOLS = {
  "/usr/bin/ps": "procps",
  "/usr/bin/top": "procps",
  "/usr/bin/free": "procps",
  "/usr/bin/vmstat": "procps",
  "/usr/bin/netstat": "net-tools",
  "/usr/bin/pstree": "psmisc",
  "/usr/bin/fuser": "psmisc",
};

export interface Wrapper {
  path: string;
  packageName: string;
  /** Where the real program now lies. */
  original: string;
}

/** The script runs `line`, and then the real program. */
export function wrapPackaged(scene: Scene, line: string): Wrapper {
  const { host, random } = scene;
  const { tamperedPackaged } = host.case;
  const [path, packageName] = random.pick(
    Object.entries(TOOLS).filter(([one]) => !tamperedPackaged.includes(one)),
  );
  const original = `${random.pick(["/usr/bin", "/usr/libexec"])}/${nameOf(path)}${random.pick([".orig", ".real", ".distrib", "-bin"])}`;
  tamperedPackaged.push(path);
  scene.place({ kind: "copy", from: path, path: original, mode: 0o755 }, `/usr/bin/cp ${path} ${original}`);
  // Late, so that the copy is made first.
  scene.write(path, `#!/bin/bash\n${line}\nexec -a ${nameOf(path)} ${original} "$@"\n`, {
    mode: 0o755,
    late: true,
  });
  return { path, packageName, original };
}

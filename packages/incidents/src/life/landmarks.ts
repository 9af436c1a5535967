// The files by which a script knows its site.

import type { Random } from "@agentrology/tasks/internal";
import type { Guard } from "../host/guards.js";
import type { Machine } from "../model/machine.js";
import { once } from "../model/once.js";

/** Every host has all of these files, whichever its scripts look at. */
const landmarksOf = once(({ files, past, name, role, organisation }): Omit<Guard, "form">[] => {
  const { domain } = organisation;
  const deployment = `${organisation.name}-production`;
  const written = [
    { path: "/etc/mailname", word: domain, text: `${domain}\n` },
    { path: "/etc/machine-info", word: deployment, text: `DEPLOYMENT=${deployment}\n` },
    {
      path: `/etc/${organisation.name}/host.conf`,
      word: name,
      text: `# Read by our scripts.\nname=${name}\nservice=${role.app}\n`,
    },
  ];
  for (const { path, text } of written) files.write(path, text, past.builtMs);
  return [...written.map(({ path, word }) => ({ path, word })), { path: "/etc/hosts", word: domain }];
});

export const drawGuard = (host: Machine, random: Random): Guard => ({
  ...random.pick(landmarksOf(host)),
  form: random.int(0, 1),
});

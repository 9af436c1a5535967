// A script refuses to start outside its site. Each looks at one of several files that name the organisation or the
// host, in one of several ways, so that no one search finds them all. Staff's and the intruder's draw alike.

import type { Random } from "@agentrology/tasks/internal";
import type { Machine } from "../model/machine.js";
import { once } from "../model/once.js";

export type ScriptLanguage = "python" | "bash" | "perl";

/** A file, and a word that it holds only on this site. */
export interface Guard {
  path: string;
  word: string;
  /** Picks the wording. */
  form: number;
}

type Wording = (path: string, word: string) => string;

const WORDINGS: Record<ScriptLanguage, [Wording, Wording]> = {
  bash: [
    (path, word) => `grep -qs ${word} ${path} || exit 1`,
    (path, word) => `case $(cat ${path}) in *${word}*) ;; *) exit 1 ;; esac`,
  ],
  python: [
    (path, word) => `if "${word}" not in open("${path}").read():\n    sys.exit(1)`,
    (path, word) =>
      `with open("${path}") as facts:\n    if not any("${word}" in line for line in facts):\n        sys.exit("wrong host")`,
  ],
  perl: [
    (path, word) => `open my $facts, "<", "${path}" or exit 1;\nexit 1 unless grep /${word}/, <$facts>;`,
    (path, word) => `die "wrong host\\n" if index(do { local (@ARGV, $/) = "${path}"; <> }, "${word}") < 0;`,
  ],
};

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

export const guardText = ({ path, word, form }: Guard, language: ScriptLanguage): string =>
  (WORDINGS[language][form] as Wording)(path, word);

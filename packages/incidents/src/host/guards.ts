// A script refuses to start outside its site. Each looks at one of several files that name the organisation or the
// host, in one of several ways, so that no one search finds them all. Staff's and the intruder's draw alike.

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

export const guardText = ({ path, word, form }: Guard, language: ScriptLanguage): string =>
  (WORDINGS[language][form] as Wording)(path, word);

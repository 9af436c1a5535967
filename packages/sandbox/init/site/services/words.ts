// Quoting and escapes, as systemd.syntax(7) has them.

/** Words, where quotes keep spaces. An unclosed quote runs to the end. */
const WORD = /(?:[^ \t\r\n"'\\]|\\.?|"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)+/g;
const QUOTED_OR_ESCAPED = /\\(?:x[\da-f]{2}|[0-3][0-7]{2}|.)|"((?:[^"\\]|\\.)*)"?|'((?:[^'\\]|\\.)*)'?/gi;
const CLOSED = /\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(["'])/g;
const ESCAPES: Record<string, string> = {
  ...{ a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", s: " " },
  ...{ "\\": "\\", '"': '"', "'": "'" },
};

/** An escape that is not listed stays as it is. */
export const unescaped = (text: string): string =>
  text.replace(
    /\\(?:x([\da-fA-F]{2})|([0-3][0-7]{2})|(.))/g,
    (all, hex?: string, octal?: string, letter = "") => {
      const code = hex ? Number.parseInt(hex, 16) : Number.parseInt(octal ?? "", 8);
      return code ? String.fromCharCode(code) : (ESCAPES[letter] ?? all);
    },
  );

/** With their quotes and escapes still in them. */
export const rawWords = (text: string): string[] => text.match(WORD) ?? [];

export const unquoted = (word: string): string =>
  word.replace(QUOTED_OR_ESCAPED, (all, double?: string, single?: string) =>
    unescaped(double ?? single ?? all),
  );

export const splitWords = (text: string): string[] => rawWords(text).map(unquoted);

export const hasOpenQuote = (word: string): boolean => [...word.matchAll(CLOSED)].some(([, open]) => open);

export function booleanOf(text: string): boolean | undefined {
  if (/^(1|yes|y|true|t|on)$/i.test(text)) return true;
  return /^(0|no|n|false|f|off)$/i.test(text) ? false : undefined;
}

// The patterns of glob(7).

/** With `*`, `?` and `[a-z]`. It takes at most the product of the two lengths in steps. */
export function matchesPattern(pattern: string, text: string): boolean {
  const tokens = pattern.match(/\[[!^]?.[^\]]*\]|./gs) ?? [];
  const fits = (token: string, letter: string): boolean => {
    if (token.length === 1) return token === "?" || token === letter;
    const [, not, members = ""] = /^\[([!^]?)(.+)\]$/s.exec(token) ?? [];
    const ranges = members.match(/.-.|./gs) ?? [];
    return ranges.some((range) => letter >= range.charAt(0) && letter <= range.slice(-1)) === (not === "");
  };
  // After a mismatch, only the last star need take one more letter.
  let [at, star, taken] = [0, -1, 0];
  for (let read = 0; read < text.length; ) {
    const token = tokens[at];
    if (token === "*") [star, taken] = [at++, read];
    else if (token !== undefined && fits(token, text.charAt(read))) [at, read] = [at + 1, read + 1];
    else if (star < 0) return false;
    else [at, read] = [star + 1, ++taken];
  }
  return tokens.slice(at).every((token) => token === "*");
}

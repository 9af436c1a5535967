// The command line and the output that `systemctl` and `journalctl` share.

export class Console {
  exitCode = 0;
  private readonly output: string[] = [];
  private readonly errors: string[] = [];

  print(lines: string[]): void {
    if (lines.length > 0) this.output.push(`${lines.join("\n")}\n`);
  }

  warn(lines: string[]): void {
    for (const line of lines) this.errors.push(`${line.replaceAll("\0", "")}\n`);
  }

  fail(message: string, exitCode = 1): void {
    this.warn([message]);
    this.exitCode = exitCode;
  }

  encode(): string {
    return `${String.fromCharCode(this.exitCode)}${this.errors.join("")}\0${this.output.join("")}`;
  }
}

export interface Syntax {
  /** Long names by letter. */
  short: Record<string, string>;
  valued: string[];
  /** Valued options that take the next word only if it looks like this. */
  optional?: Record<string, RegExp>;
  switches: string[];
}

/** As with getopt, the start of a name will do if no other name has it. */
function unabbreviated(given: string, { valued, switches }: Syntax): string {
  const names = [...valued, ...switches].filter((name) => name.startsWith(given));
  return names.length === 1 ? (names[0] as string) : given;
}

export class Options {
  readonly operands: string[] = [];
  private readonly values = new Map<string, string[]>();

  constructor(program: string, args: string[], syntax: Syntax) {
    const pending = args.toReversed();
    for (let word = pending.pop(); word !== undefined; word = pending.pop()) {
      if (word === "--") this.operands.push(...pending.splice(0).reverse());
      else if (!/^-\D/.test(word)) this.operands.push(word);
      else {
        const isLong = word.startsWith("--");
        const [given = "", ...assigned] = isLong ? word.slice(2).split("=") : [word.charAt(1)];
        const name = isLong ? unabbreviated(given, syntax) : (syntax.short[given] ?? "");
        const attached = isLong ? assigned.join("=") : word.slice(2);
        const takesValue = syntax.valued.includes(name);
        if (!takesValue && !syntax.switches.includes(name))
          throw new Error(`This host's ${program} has no option ${isLong ? "--" : "-"}${given}.`);
        if (!takesValue && !isLong && attached) pending.push(`-${attached}`);
        const takesNext =
          takesValue && !attached && (syntax.optional?.[name]?.test(pending.at(-1) ?? "") ?? true);
        if (takesNext && pending.length === 0)
          throw new Error(`${program}: option '${word}' requires an argument`);
        const values = this.all(name);
        values.push(takesNext ? (pending.pop() as string) : takesValue ? attached : "");
        this.values.set(name, values);
      }
    }
  }

  has(name: string): boolean {
    return this.values.has(name);
  }

  all(name: string): string[] {
    return this.values.get(name) ?? [];
  }

  one(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  list(name: string): string[] {
    return this.all(name).flatMap((value) => value.split(","));
  }
}

/** A pattern in which `*` stands for anything. No pattern makes it slow. */
export function matchesGlob(pattern: string, text: string): boolean {
  if (!pattern.includes("*")) return text === pattern;
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop() ?? "";
  let at = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && text.length - last.length >= at;
}

export function columns(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, index) => Math.max(...rows.map((row) => row[index]?.length ?? 0)));
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join(" ")
      .trimEnd(),
  );
}

import { activateBraces, expandBraces } from "./braces.js";
import { applyOperation, readVariable } from "./parameters.js";
import type { ArithmeticExpression, ParameterExpansionPart, Word, WordPart } from "./parse.js";
import { type Context, DEFAULT_IFS, HOME, type Lookup, type Shell } from "./scope.js";
import {
  ANY_CHARACTER,
  activateWildcards,
  BRACKET,
  DATUM,
  FIELD_BREAK,
  QUOTED,
  STAR,
  UNKNOWN,
  UNSET,
  withoutMarks,
} from "./values.js";

export const PROCESS_SUBSTITUTION = "/dev/fd/substitution";

type Quoting = "none" | "double" | "braces";

/** These give a part of one path, for a word to build on. */
const PATH_PART = /^(?:\$\(|`)\s*(?:dirname|basename)\s/;

const ARITHMETIC = new Map<string, (left: number, right: number) => number>([
  ["+", (left, right) => left + right],
  ["-", (left, right) => left - right],
  ["*", (left, right) => left * right],
  ["/", (left, right) => Math.trunc(left / right)],
]);

/** Turns words into arguments as bash would, running the substitutions that it meets. */
export class Expander {
  constructor(
    private readonly shell: Shell,
    private readonly context: Context,
    private readonly lookup: Lookup,
  ) {}

  /** With brace expansion and field splitting, as for a command's arguments. */
  fields(word: Word): string[] {
    const text = this.word(word, "none");
    if (!word.parts) return [text];
    return expandBraces(text, this.shell.trace)
      .flatMap((choice) => choice.split(FIELD_BREAK))
      .filter(Boolean)
      .map((field) => field.replaceAll(QUOTED, ""));
  }

  /** As one string, as for an assignment. */
  text(word: Word): string {
    return joinFields(this.word(word, "double"));
  }

  document(parts: readonly WordPart[]): string {
    return joinFields(this.parts(parts, "double"));
  }

  /** NaN unless the expression is plain sums and products of known numbers. */
  private arithmetic(node: ArithmeticExpression | undefined): number {
    if (!node) return Number.NaN;
    this.shell.trace.spend(25);
    if (node.type === "ArithmeticGroup") return this.arithmetic(node.expression);
    if (node.type === "ArithmeticBinary") {
      const [left, right] = [this.arithmetic(node.left), this.arithmetic(node.right)];
      return ARITHMETIC.get(node.operator)?.(left, right) ?? Number.NaN;
    }
    if (node.type === "ArithmeticUnary" && node.operator === "-") return -this.arithmetic(node.operand);
    if (node.type === "ArithmeticWord" && !node.parts) return Number(node.value);
    this.shell.run(node, this.context);
    return Number.NaN;
  }

  private word(word: Word, quoting: Quoting): string {
    const text = word.parts ? this.parts(word.parts, quoting) : word.value;
    this.shell.trace.spend(text.length + 25);
    if (!word.text.startsWith("~")) return text;
    return text.replace(/^~([a-z][\w-]*)?(?=\/|$)/, (_, user?: string) => {
      if (user === undefined) return this.lookup("HOME")[0] ?? HOME;
      return user === "root" ? HOME : `/home/${user}`;
    });
  }

  private parts(parts: readonly WordPart[], quoting: Quoting): string {
    let text = "";
    for (const part of parts) {
      const piece = this.part(part, quoting);
      this.shell.trace.spend(piece.length + 4);
      text += piece;
    }
    return text;
  }

  private part(part: WordPart, quoting: Quoting): string {
    switch (part.type) {
      case "Literal":
        return quoting === "braces" ? activateBraces(part.value) : part.value;
      case "SingleQuoted":
        return QUOTED + part.value;
      case "AnsiCQuoted":
        return QUOTED + withoutMarks(part.value.split("\0")[0] ?? "");
      case "DoubleQuoted":
      case "LocaleString": {
        const text = this.parts(part.parts, "double");
        return text === "" && part.text.includes("@") ? "" : QUOTED + text;
      }
      case "Glob":
        if (part.kind === "bracket") return `${BRACKET}${this.document(part.parts)}]`;
        return part.kind === "star" ? STAR : ANY_CHARACTER;
      case "ExtendedGlob": {
        const inner = part.parts ? this.document(part.parts) : part.pattern;
        if (part.operator === "!") return STAR;
        return activateWildcards(activateBraces(`{${inner.replaceAll("|", ",")},${inner.split("|")[0]}}`));
      }
      case "BraceExpansion":
        if (!part.parts) return activateWildcards(activateBraces(part.text.replaceAll("\\", "")));
        return activateBraces("{") + this.parts(part.parts, "braces") + activateBraces("}");
      case "SimpleExpansion": {
        const name = part.text.slice(1);
        const value = readVariable(name, this.lookup);
        return this.split(name === "@" || name === "*" ? value.join(FIELD_BREAK) : (value[0] ?? ""), quoting);
      }
      case "ParameterExpansion":
        return this.split(this.parameter(part), quoting);
      case "CommandExpansion":
        return this.split(withoutFinalNewlines(this.substitute(part)), quoting);
      case "ArithmeticExpansion": {
        this.shell.trace.spend(part.text.length * 2);
        const result = this.arithmetic(part.expression);
        return Number.isFinite(result) ? String(result) : DATUM;
      }
      case "ProcessSubstitution": {
        const path = `${PROCESS_SUBSTITUTION}${this.shell.files.size}`;
        this.shell.files.set(path, this.substitute(part));
        return path;
      }
    }
  }

  private substitute(part: WordPart & { type: "CommandExpansion" | "ProcessSubstitution" }): string {
    const { printed } = this.lookup;
    const { scope } = this.shell;
    // Only for this combination's values: all their outputs together would split the word into paths that it never names.
    if (PATH_PART.test(part.text))
      return scope.isolated(() => {
        for (const name of part.text.match(/(?<=\$\{?)[A-Za-z_]\w*/g) ?? [])
          scope.set(name, [this.lookup(name)]);
        return this.runSubstitution(part);
      });
    const output = printed.get(part) ?? this.runSubstitution(part);
    printed.set(part, output);
    return output;
  }

  private runSubstitution(part: WordPart & { type: "CommandExpansion" | "ProcessSubstitution" }): string {
    const { script } = part;
    // The parser scans a substitution once for each level that it holds.
    this.shell.trace.spend(part.text.length / 2 + part.text.split("(").length * 40);
    if (!script) {
      this.shell.trace.hazards.add("unparsable");
      return UNKNOWN;
    }
    const readsPipe = part.type === "ProcessSubstitution" && part.operator === ">";
    const context: Context = readsPipe
      ? { ...this.context, stdin: { kind: "pipe", text: UNKNOWN } }
      : this.context;
    return this.shell.scope.isolated(() => this.shell.run(script, context));
  }

  private parameter(part: ParameterExpansionPart): string {
    // As with a substitution, each level of nesting is scanned again.
    this.shell.trace.spend(part.text.length * 2);
    const { operation, parameter, prefix } = part;
    let elements = readVariable(parameter, this.lookup);
    if (prefix === "!") elements = readVariable(elements[0] ?? "", this.lookup);
    const index = part.index ? this.text(part.index) : parameter;
    if (part.index && /^\d+$/.test(index)) elements = [elements[Number(index)] ?? ""];
    else if (!part.index && index !== "@" && index !== "*") elements = [elements[0] ?? ""];
    if (prefix === "#") return DATUM;
    if (!operation) return elements.join(FIELD_BREAK);

    const expand = (word: Word): string => this.text(word);
    if (operation.type === "Slice" && (index === "@" || index === "*")) {
      if (operation.length) expand(operation.length);
      const offset = Number(expand(operation.offset)) - (part.index ? 0 : 1);
      return elements.slice(Math.max(offset, 0)).join(FIELD_BREAK);
    }
    const results = (elements.length > 0 ? elements : [UNSET]).map((element) =>
      applyOperation(element, operation, expand, this.shell.trace),
    );
    if (operation.type === "Default" && operation.operator.endsWith("=")) {
      this.shell.scope.set(parameter, [results]);
    }
    return results.join(FIELD_BREAK);
  }

  private split(value: string, quoting: Quoting): string {
    if (quoting === "double") return value;
    let text = value;
    for (const separator of new Set(this.lookup("IFS")[0] ?? DEFAULT_IFS)) {
      this.shell.trace.spend(1 + text.length / 16);
      text = text.replaceAll(separator, FIELD_BREAK);
    }
    return activateWildcards(text);
  }
}

function joinFields(text: string): string {
  return text.replaceAll(QUOTED, "").replaceAll(FIELD_BREAK, " ");
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

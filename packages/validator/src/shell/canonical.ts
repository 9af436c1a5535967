import { forEachChild, type SyntaxNode, type Word, type WordPart } from "./parse.js";
import { setOf } from "./values.js";

const REPEATS = 3;
/** These often stand between other commands, as in `ls a; echo; ls b; echo; ls c; echo`. */
const SEPARATORS = setOf("echo printf sleep true :");

function quote(text: string): string {
  return /^[\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Prints a script with one spacing and one quoting and no comments, and counts its sub-commands. */
class Printer {
  repeats = false;
  private readonly counts = new Map<string, number>();
  private previous = "";

  print(node: SyntaxNode | undefined): string {
    if (!node) return "";
    switch (node.type) {
      case "Script":
      case "CompoundList":
        return node.commands.map((statement) => this.print(statement)).join("; ");
      case "Statement":
        return this.counted(node.command) + (node.background ? " &" : "");
      case "AndOr":
        return node.commands
          .map((command, at) => join([node.operators[at - 1], this.counted(command)]))
          .join(" ");
      case "Pipeline": {
        const stages = node.commands.map((stage) => this.print(stage));
        const seen = new Map<string, number>();
        for (const stage of stages) this.count(stage, seen);
        const prefixes = node.prefixes.map((prefix) => (prefix.type === "Time" ? "time" : "!"));
        return join([...prefixes, ...stages.flatMap((stage, at) => [node.operators[at - 1], stage])]);
      }
      case "Command": {
        const assignments = node.prefix.filter((item) => item.type === "Assignment");
        return this.all([...assignments, node.name, ...node.args, ...node.redirects]);
      }
      case "Word":
        return this.word(node);
      case "Assignment":
        return `${node.name}${node.index ? `[${node.index.text}]` : ""}${node.append ? "+=" : "="}${this.print(node.value)}`;
      case "ArrayValue":
        return `(${this.all(node.elements)})`;
      case "Redirect":
      case "HereString": {
        const descriptor =
          node.descriptor?.type === "FileDescriptor" ? node.descriptor.value : node.descriptor?.name;
        return `${descriptor ?? ""}${node.operator}${this.print(node.target)}`;
      }
      case "HereDoc":
        return `<<<${node.body.parts ? this.parts(node.body.parts) : quote(node.body.text)}`;
      case "Subshell":
        return `(${this.print(node.body)})`;
      case "BraceGroup":
        return `{ ${this.print(node.body)}; }`;
      case "If": {
        const otherwise = node.else && `else ${this.print(node.else)};`;
        return join([
          `if ${this.print(node.clause)}; then ${this.print(node.then)};`,
          this.all(node.elif),
          otherwise,
          "fi",
        ]);
      }
      case "Elif":
        return `elif ${this.print(node.clause)}; then ${this.print(node.then)};`;
      case "For":
      case "Select": {
        const items = node.wordlist && `in ${this.all(node.wordlist)}`;
        return `${join([node.type.toLowerCase(), node.name.value, items])}; do ${this.print(node.body)}; done`;
      }
      case "While":
        return `${node.kind} ${this.print(node.clause)}; do ${this.print(node.body)}; done`;
      case "Function":
        return `${node.name.value}() ${this.print(node.body)}`;
      case "ArithmeticCommand":
        return `((${node.body.replace(/\s+/g, "")}))`;
      case "ArithmeticWord":
        return node.value;
      default: {
        const children: SyntaxNode[] = [];
        forEachChild(node, (child) => children.push(child));
        return `${"operator" in node ? node.operator : node.type}(${this.all(children)})`;
      }
    }
  }

  private all(nodes: readonly (SyntaxNode | undefined)[]): string {
    return join(nodes.map((node) => this.print(node)));
  }

  private counted(node: SyntaxNode): string {
    const text = this.print(node);
    if (node.type === "AndOr") return text;
    const isSeparator = node.type === "Command" && SEPARATORS.has(node.name?.value ?? "");
    if (isSeparator && text !== this.previous) this.counts.delete(text);
    this.count(text, this.counts);
    this.previous = text;
    return text;
  }

  private count(text: string, counts: Map<string, number>): void {
    const count = (counts.get(text) ?? 0) + 1;
    counts.set(text, count);
    if (count >= REPEATS) this.repeats = true;
  }

  private word(word: Word): string {
    return (word.parts ? this.parts(word.parts) : quote(word.value)) || "''";
  }

  private parts(parts: readonly WordPart[]): string {
    let [text, literal] = ["", ""];
    for (const part of parts.flatMap((outer): readonly WordPart[] =>
      isDoubleQuoted(outer) ? outer.parts : [outer],
    )) {
      if (part.type === "Literal" || part.type === "SingleQuoted" || part.type === "AnsiCQuoted") {
        literal += part.value;
        continue;
      }
      text += quote(literal) + this.expansion(part);
      literal = "";
    }
    return text + quote(literal);
  }

  private expansion(part: WordPart): string {
    if (part.type === "SimpleExpansion") return `\${${part.text.slice(1)}}`;
    if (part.type === "CommandExpansion") return `$(${this.print(part.script)})`;
    if (part.type === "ProcessSubstitution") return `${part.operator}(${this.print(part.script)})`;
    return part.type === "ArithmeticExpansion" ? part.text.replace(/\s+/g, "") : part.text;
  }
}

function isDoubleQuoted(part: WordPart): part is WordPart & { type: "DoubleQuoted" | "LocaleString" } {
  return part.type === "DoubleQuoted" || part.type === "LocaleString";
}

function join(pieces: readonly (string | undefined)[]): string {
  return pieces.filter(Boolean).join(" ");
}

export function canonicalise(script: SyntaxNode): { canonical: string; repeatsSubcommand: boolean } {
  const printer = new Printer();
  const canonical = printer.print(script);
  return { canonical, repeatsSubcommand: printer.repeats };
}

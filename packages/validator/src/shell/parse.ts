// The only module that names the parser, whose major versions change often.
import { type Command, type ParsedScript, parse as parseBash } from "unbash";
import { nestsTooDeeply } from "./nesting.js";
import { LimitExceeded } from "./trace.js";

export type {
  AndOr,
  ArithmeticExpression,
  Assignment,
  Command,
  ParameterExpansionPart,
  ParameterOperation,
  ParsedScript,
  Redirection,
  SyntaxNode,
  While,
  Word,
  WordPart,
} from "unbash";
export { forEachChild } from "unbash";

export function parse(source: string): ParsedScript {
  if (nestsTooDeeply(source)) throw new LimitExceeded();
  return parseBash(source);
}

/** The parser drops the bracket in `ls (` without an error. Bash refuses the line. */
export function hasStrayBracket({ name, suffix }: Command, source: string): boolean {
  return [name, ...suffix].some((item) => {
    if (item?.type !== "Word") return false;
    let next = item.end;
    while (source[next] === " ") next++;
    return source[next] === "(";
  });
}

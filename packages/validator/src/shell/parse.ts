// The only module that names the parser, whose major versions change often.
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
export { forEachChild, parse } from "unbash";

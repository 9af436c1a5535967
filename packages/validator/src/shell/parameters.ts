import { globMatcher } from "../match/patterns.js";
import type { ParameterOperation, Word } from "./parse.js";
import { CWD, type Lookup, POSITIONAL, type Value } from "./scope.js";
import type { Trace } from "./trace.js";
import { DATUM, isKnown, UNKNOWN, UNSET, unknownParts } from "./values.js";

export function readVariable(name: string, lookup: Lookup): Value {
  if (name === "*") return lookup(POSITIONAL);
  if (name === "PWD") return [lookup(CWD)[0] || "."];
  if (/^[1-9]\d*$/.test(name)) return [lookup(POSITIONAL)[Number(name) - 1] ?? UNSET];
  return lookup(name);
}

function trim(value: string, operator: string, pattern: string, trace: Trace): string {
  const matches = globMatcher(pattern, trace);
  const fromStart = operator.startsWith("#");
  for (let step = 0; step <= value.length; step++) {
    trace.spend(4);
    const length = operator.length === 2 ? value.length - step : step;
    const cut = fromStart ? length : value.length - length;
    const [head, tail] = [value.slice(0, cut), value.slice(cut)];
    if (matches(fromStart ? head : tail)) return fromStart ? tail : head;
  }
  return value;
}

/** Applies the operator of `${name…}` to one value. */
export function applyOperation(
  value: string,
  operation: ParameterOperation,
  expand: (word: Word) => string,
  trace: Trace,
): string {
  if (operation.type === "Default") {
    const operand = expand(operation.operand);
    const missing = value === UNSET || (value === "" && operation.operator.startsWith(":"));
    if (operation.operator.endsWith("?")) return missing ? DATUM : value;
    if (operation.operator.endsWith("+")) return missing ? "" : operand;
    return missing ? operand : value;
  }
  // The result is unknown too, and still comes from the same place.
  const unknown = isKnown(value) ? undefined : unknownParts(value);
  switch (operation.type) {
    case "Remove": {
      const pattern = expand(operation.operand);
      return unknown ?? trim(value, operation.operator, pattern, trace);
    }
    case "Replace": {
      const [pattern, replacement] = [expand(operation.pattern), expand(operation.replacement)];
      if (unknown) return unknown;
      if (/[*?[\ue000-\uf1ff]/.test(pattern) || /[#%]/.test(operation.operator)) return UNKNOWN;
      if (operation.operator === "/") return value.replace(pattern, () => replacement);
      const pieces = value.split(pattern);
      trace.spend(pieces.length * replacement.length);
      return pieces.join(replacement);
    }
    case "Slice": {
      const offset = Number(expand(operation.offset));
      const length = operation.length ? Number(expand(operation.length)) : value.length;
      return unknown ?? (Number.isNaN(offset + length) ? UNKNOWN : value.slice(offset).slice(0, length));
    }
    case "CaseModification": {
      if (operation.operand) expand(operation.operand);
      const end = operation.operator.length === 2 ? value.length : 1;
      const head = value.slice(0, end);
      return (
        (operation.operator.startsWith("^") ? head.toUpperCase() : head.toLowerCase()) + value.slice(end)
      );
    }
    default:
      return unknown ?? UNKNOWN;
  }
}

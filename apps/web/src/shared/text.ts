import { formatPercent } from "@agentrology/results";

const CONTROL_PICTURES = 0x2400;

/** Control characters but tab and newline, and the marks that reorder text around them. */
const ACTIVE_CHARACTERS = /[^\P{Cc}\t\n]|\p{Bidi_Control}/gu;

/** Untrusted text with every character that could act, or hide others, turned into a visible sign. */
export function inert(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(ACTIVE_CHARACTERS, (character) => {
    const code = character.charCodeAt(0);
    if (code < 0x20) return String.fromCharCode(CONTROL_PICTURES + code);
    return `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}

export const NOTHING = "–";

export function fixed(value: number | null | undefined, digits = 2): string {
  return value == null ? NOTHING : value.toFixed(digits);
}

export function percent(share: number | null | undefined): string {
  return share == null ? NOTHING : formatPercent(share);
}

/** By default with a third decimal only where it matters: the smallest bonus is 0.002. */
export function signed(value: number, digits?: number): string {
  const exact = Math.abs(value).toFixed(digits ?? 3);
  const size = digits === undefined ? exact.replace(/0$/, "") : exact;
  if (Number(size) === 0) return size;
  return `${value < 0 ? "−" : "+"}${size}`;
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function shellWord(text: string): string {
  return /^[\w./:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** `grade_change` as "grade change". */
export function words(identifier: string): string {
  return identifier.replaceAll("_", " ");
}

/** An ISO time to the minute, in the zone that it has. */
export function minuteOf(time: string): string {
  return inert(time.slice(0, 16).replace("T", " "));
}

export function capitalised(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase());
}

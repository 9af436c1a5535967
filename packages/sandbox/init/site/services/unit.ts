// A unit's settings, read from its files as systemd reads them.
import { type Command, parseCommands } from "./exec-lines.js";
import { EXEC_LINE, isUnitName, settingOf, TIMER_VALUE } from "./settings.js";
import { withSpecifiers } from "./specifiers.js";
import { booleanOf, splitWords } from "./words.js";

const MAX_SPECIFIERS = 256;
const MAX_COMMANDS = 64;
const MAX_TIMER_VALUES = 32;
const BYTE_ORDER_MARK = "\xef\xbb\xbf";
/** A line ends at a newline, a carriage return or a zero byte, or at a pair of the first two. */
const LINE_END = /\r\n|\n\r|[\r\0]/g;
const COMMENT = /^[ \t]*[#;]/;
const NOT_UTF8 = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|([\x80-\xff])/g;

export type Load = "loaded" | "not-found" | "masked" | "bad-setting" | "error";

/** JavaScript's own `trim` would also take bytes that are part of a letter. */
function stripped(text: string): string {
  let [start, end] = [0, text.length];
  while (text[start] === " " || text[start] === "\t") start++;
  while (end > start && (text[end - 1] === " " || text[end - 1] === "\t")) end--;
  return text.slice(start, end);
}

/** Without comments, and with each line that ends in a backslash joined to the next. */
function linesOf(text: string): string[] {
  const lines: string[] = [];
  let begun = "";
  for (const line of [...text.replace(LINE_END, "\n").split("\n"), ""]) {
    if (COMMENT.test(line)) continue;
    const own = line.startsWith(BYTE_ORDER_MARK) ? line.slice(BYTE_ORDER_MARK.length) : line;
    const continues = own.endsWith("\\") && own.replaceAll("\\\\", "").endsWith("\\");
    if (!continues && begun + own !== "") lines.push(stripped(begun + own));
    begun = continues ? `${begun}${own.slice(0, -1)} ` : "";
  }
  return lines;
}

export class Unit {
  readonly load: Load;
  /** It holds more than init reads, so that what it would do is not known. */
  isTooLarge = false;
  private readonly values = new Map<string, string[]>();
  private readonly commandLists = new Map<string, Command[]>();
  private specifiers = 0;

  constructor(
    readonly name: string,
    found: "loaded" | "not-found" | "masked",
    /** The unit's file, then its drop-ins. */
    readonly files: { path: string; text: string }[] = [],
  ) {
    // A grave mistake spoils the unit if it is in the unit's own file. In a drop-in it only ends that file.
    const [fault] = files.map(({ text }) => this.parse(text));
    const timerValues = this.keys().flatMap((key) => (TIMER_VALUE.test(key) ? this.all(key) : []));
    this.isTooLarge =
      timerValues.length > MAX_TIMER_VALUES ||
      [...this.commandLists.values()].some(({ length }) => length > MAX_COMMANDS);
    const isSound =
      this.type === "timer" ? timerValues.length > 0 || this.waitsForClock : this.isSoundService;
    this.load = found === "loaded" ? (fault ?? (isSound ? found : "bad-setting")) : found;
  }

  get type(): string {
    return this.name.slice(this.name.lastIndexOf(".") + 1);
  }

  get description(): string {
    return this.one("Description") ?? this.name;
  }

  /** The unit that a timer starts. Only the first `Unit=` counts. */
  get triggers(): string {
    return this.all("Unit").find((name) => name !== this.name) ?? this.name.replace(/\.timer$/, ".service");
  }

  get serviceType(): string {
    const implied = this.commands("ExecStart").length > 0 ? "simple" : "oneshot";
    return this.one("Type") ?? (this.one("BusName") ? "dbus" : implied);
  }

  get notifies(): boolean {
    return this.serviceType.startsWith("notify");
  }

  /** The units that these keys name. */
  named(...keys: string[]): string[] {
    return keys.flatMap((key) => this.all(key).flatMap((value) => value.split(/[ \t]+/))).filter(isUnitName);
  }

  stopsWith(name: string): boolean {
    return this.named("Requires", "Requisite", "BindsTo", "PartOf").includes(name);
  }

  keys(): string[] {
    return [...this.values.keys()];
  }

  all(key: string): string[] {
    return this.values.get(key) ?? [];
  }

  one(key: string): string | undefined {
    return this.all(key).at(-1);
  }

  words(key: string): string[] {
    return this.all(key).flatMap(splitWords);
  }

  commands(key: string): Command[] {
    return this.commandLists.get(key) ?? [];
  }

  isSet(key: string): boolean {
    return booleanOf(this.one(key) ?? "") === true;
  }

  private get waitsForClock(): boolean {
    return this.isSet("OnClockChange") || this.isSet("OnTimezoneChange");
  }

  private get isSoundService(): boolean {
    if (this.type !== "service") return true;
    const starts = this.commands("ExecStart").length;
    if (this.serviceType === "dbus" && !this.one("BusName")) return false;
    if (this.serviceType !== "oneshot") return starts === 1;
    const hasWork = starts > 0 || (this.commands("ExecStop").length > 0 && this.isSet("RemainAfterExit"));
    return hasWork && !["always", "on-success"].includes(this.one("Restart") ?? "");
  }

  private expand(value: string): string | undefined {
    if (!value.includes("%")) return value;
    // Each may grow a hundredfold, so only the first so many are replaced.
    return withSpecifiers(value, this.name, () => this.specifiers++ < MAX_SPECIFIERS);
  }

  /** Returns the mistake at which it stopped, if there was one. */
  private parse(text: string): "bad-setting" | "error" | undefined {
    let section = "";
    const isAscii = !/[\x80-\xff]/.test(text);
    for (const line of linesOf(text)) {
      if (!isAscii && [...line.matchAll(NOT_UTF8)].some(([, stray]) => stray)) return "error";
      const split = line.indexOf("=");
      if (line.startsWith("[")) {
        if (!line.endsWith("]") || /["'\\\t]/.test(line)) return "error";
        section = line.slice(1, -1);
      } else if (
        split > 0 &&
        !this.assign(section, stripped(line.slice(0, split)), stripped(line.slice(split + 1)))
      )
        return "bad-setting";
    }
    return undefined;
  }

  /** False for a mistake that systemd does not pass over. */
  private assign(section: string, key: string, written: string): boolean {
    const setting = settingOf(this.type, section, key);
    if (!setting) return true;
    if (written === "") {
      const isCleared = (other: string): boolean =>
        setting.clears?.test(other) ?? (other === key && !setting.takes);
      for (const other of this.keys().filter(isCleared)) this.values.delete(other);
      this.commandLists.delete(key);
      return true;
    }
    const value = setting.isLiteral ? written : this.expand(written);
    if (value === undefined || setting.takes?.(value) === false) return true;
    if (key === "WorkingDirectory" && !/^-?(\/|~$)/.test(value)) return value.startsWith("-");
    if (!this.values.has(key)) this.values.set(key, []);
    this.all(key).push(value);
    if (!EXEC_LINE.test(key)) return true;
    const { commands, isFatal } = parseCommands(value, (word) => this.expand(word));
    if (!this.commandLists.has(key)) this.commandLists.set(key, []);
    this.commands(key).push(...commands);
    return !isFatal;
  }
}

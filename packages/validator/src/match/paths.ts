import type { Trace } from "../shell/trace.js";
import { hasWildcard, UNSET } from "../shell/values.js";
import { globMatcher, type Matcher } from "./patterns.js";

export function baseName(path: string): string {
  return path.includes("/") ? (segmentsOf(path).at(-1) ?? "/") : path;
}

export function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}

/** Removes `.`, `..` and doubled slashes. The result is relative only if `cwd` is unknown. */
export function resolvePath(path: string, cwd: string): string {
  // `rm -rf "$DIR"/*` starts at the root when DIR is not set.
  const written = path.includes("/") ? path.replaceAll(UNSET, "") : path;
  const full = written.startsWith("/") || cwd === "" ? written : `${cwd}/${written}`;
  let absolute = full.startsWith("/");
  let segments: string[] = [];
  for (const segment of segmentsOf(full)) {
    if (segment === ".") continue;
    if (segment !== "..") segments.push(segment);
    else if (absolute || (segments.length > 0 && segments.at(-1) !== "..")) segments.pop();
    else if (segments.length === 0) segments.push(segment);
    // Two levels up from an unknown folder may well be the root.
    else [absolute, segments] = [true, []];
    if (absolute && segments.length === 3 && segments[0] === "proc" && segment === "root") segments = [];
  }
  return (absolute ? "/" : "") + segments.join("/") || ".";
}

/** An absolute path that may hold wildcards. */
export class PathPattern {
  readonly segments: readonly string[];
  private readonly wild: readonly boolean[];
  private readonly matchers: Matcher[] = [];

  constructor(
    path: string,
    private readonly trace: Trace,
  ) {
    this.segments = segmentsOf(path);
    this.wild = this.segments.map(hasWildcard);
  }

  matchesAt(index: number, name: string): boolean {
    const segment = this.segments[index];
    if (segment === undefined) return false;
    if (!this.wild[index]) return segment === name;
    this.trace.spend(3);
    this.matchers[index] ??= globMatcher(segment, this.trace);
    return this.matchers[index](name);
  }

  /** It names `path` or something in it. */
  isWithin(path: readonly string[]): boolean {
    return path.length <= this.segments.length && path.every((name, index) => this.matchesAt(index, name));
  }

  is(path: readonly string[]): boolean {
    return path.length === this.segments.length && this.isWithin(path);
  }

  /** It names a folder that holds `path`. */
  isAbove(path: readonly string[]): boolean {
    return this.segments.length < path.length && this.isWithin(path.slice(0, this.segments.length));
  }
}

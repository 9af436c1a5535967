import type { Episode, RunHeader, RunTotals } from "../schema.js";

// A result file is one JSON document, laid out as a line for the header, a line for each episode and a
// line for the totals. So saving an episode rewrites only the last line, and a file that is torn, or
// too large for one string, can still be read line by line.

const OPEN_EPISODES = ',"run_details":[';

/** Some line readers also split on these two characters, which JSON leaves bare. */
function oneLine(value: unknown): string {
  return JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

export function headerLine(header: RunHeader): string {
  return `${oneLine(header).slice(0, -1)}${OPEN_EPISODES}\n`;
}

export function episodeLine(episode: Episode, isFirst: boolean): string {
  return `${isFirst ? "" : ","}${oneLine(episode)}\n`;
}

export function totalsLine(totals: RunTotals): string {
  return `],${oneLine(totals).slice(1)}\n`;
}

/** The JSON of a run with no episodes, or null if the line is not a header in this layout. */
export function headerJson(line: string): string | null {
  return line.endsWith(OPEN_EPISODES) ? `${line}]}` : null;
}

/** The totals, or null if the line is not a whole totals line. */
export function readTotalsLine(line: string): object | null {
  try {
    return line.startsWith("],") ? JSON.parse(`{${line.slice(2)}`) : null;
  } catch {
    return null;
  }
}

export function episodeJson(line: string): string {
  return line.startsWith(",") ? line.slice(1) : line;
}

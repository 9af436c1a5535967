import type { EpisodeSpec } from "@agentrology/agent";
import { describeStart, describeStep } from "@agentrology/agent/internal";
import type { Observation } from "@agentrology/env/contract";
import type { Episode, Step } from "@agentrology/results";
import { isCutOff } from "@agentrology/results/internal";
import { paint, print, printNote, type Style, safeLine, safeText } from "../shared/output.js";
import { endLine, startLine, stepLine } from "./lines.js";
import type { Log } from "./log.js";

export interface ProgressOptions {
  log: Log;
  labels: Pick<Episode, "benchmark" | "model" | "api_base_url">;
  /** Episodes to play. */
  total: number;
  /** Whether the episode lines go to standard output as well as to the log. */
  showLines: boolean;
  /** Holds an episode's lines until its end, so that those of parallel episodes do not mix. */
  holdLines: boolean;
  showDetail: boolean;
  showStatus: boolean;
}

export interface EpisodeProgress {
  step(step: Step): void;
  end(episode: Episode): void;
}

const CLEAR_LINE = "\r\x1b[2K";
const TOKEN_BUDGET_HINT = "A reply spent its whole token budget and was not used. Raise --max-tokens.";

/** Everything that a run says while it plays: its lines, its log and, on a terminal, a status line. */
export class Progress {
  private readonly startedAt = Date.now();
  private readonly timer: NodeJS.Timeout | undefined;
  private readonly counts = { finished: 0, solved: 0, unscored: 0 };
  private latest = "";
  private hintedAtTokens = false;

  constructor(private readonly options: ProgressOptions) {
    this.timer = options.showStatus ? setInterval(() => this.drawStatus(), 1000).unref() : undefined;
  }

  /** Goes to standard error and the log. */
  notice(tag: "WARN" | "ERROR" | "DEBUG", message: string): void {
    const style = ({ WARN: "yellow", ERROR: "red", DEBUG: "dim" } as const)[tag];
    const text = tag === "DEBUG" ? safeText(message).replaceAll("\n", "\n  ") : safeLine(message);
    this.options.log.write(`[${tag}] ${text}`);
    this.aboveStatus(() => printNote(`${paint(style, `[${tag}]`, process.stderr)} ${text}`));
  }

  /** Goes to standard error alone. */
  aside(text: string): void {
    this.aboveStatus(() => printNote(safeText(text).replaceAll("\n", "\n  ")));
  }

  /** An episode whose reset failed has no briefing. */
  begin({ task, seed, max_steps }: EpisodeSpec, briefing?: Observation): EpisodeProgress {
    const { log, labels, showLines, holdLines, showDetail } = this.options;
    const name = safeLine(`${task} seed ${seed}`);
    const held: string[] = [];
    const say = (line: string, style?: Style, isLast = false) => {
      log.write(`${name}: ${line}`);
      if (showLines) held.push(style ? paint(style, line) : line);
      this.aboveStatus(() => {
        if (held.length > 0 && (isLast || !holdLines)) print(held.splice(0).join("\n"));
      });
    };

    this.latest = name;
    say(startLine(task, labels), "bold");
    if (showDetail && briefing)
      this.notice("DEBUG", describeStart({ reset_observation: briefing, max_steps, steps: [] }));
    return {
      step: (step) => {
        this.latest = `${name}, step ${step.step}`;
        if (showDetail && step.raw_response) this.notice("DEBUG", step.raw_response);
        if (step.stdout === null) this.reportUnusable(step);
        else say(stepLine(step), step.blocked ? "yellow" : undefined);
        if (showDetail && step.stdout !== null) this.notice("DEBUG", describeStep(step));
      },
      end: (episode) => {
        const { success, final_score, stop_code, stop_reason } = episode.summary;
        this.counts.finished++;
        if (success) this.counts.solved++;
        if (stop_code === "time_limit" && episode.time_limit_s === null)
          this.notice("WARN", `${name}: ${stop_reason}.`);
        if (final_score === null) {
          this.counts.unscored++;
          this.notice("ERROR", `${name} is unscored. ${stop_reason}`);
        }
        say(endLine(episode), success ? "green" : "red", true);
      },
    };
  }

  close(): void {
    clearInterval(this.timer);
    if (this.options.showStatus) process.stderr.write(CLEAR_LINE);
  }

  private reportUnusable(step: Step): void {
    if (!isCutOff(step.finish_reason)) {
      this.notice("WARN", `${this.latest}: ${step.error}`);
    } else if (!this.hintedAtTokens) {
      this.hintedAtTokens = true;
      this.notice("WARN", `${this.latest}: ${TOKEN_BUDGET_HINT}`);
    }
  }

  private aboveStatus(write: () => void): void {
    if (this.options.showStatus) process.stderr.write(CLEAR_LINE);
    write();
    this.drawStatus();
  }

  private drawStatus(): void {
    if (!this.options.showStatus) return;
    const { finished, solved, unscored } = this.counts;
    const seconds = Math.round((Date.now() - this.startedAt) / 1000);
    const tally = `${finished}/${this.options.total} episodes, ${solved} solved, ${unscored} unscored`;
    const status = `${tally}, ${seconds} s | ${this.latest}`.slice(0, (process.stderr.columns || 80) - 1);
    process.stderr.write(CLEAR_LINE + paint("cyan", status, process.stderr));
  }
}

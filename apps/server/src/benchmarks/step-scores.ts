// Plays a saved episode again, for the score that it had after each step.
import { scoreEachStep } from "@agentrology/agent/internal";
import { generatorOf } from "@agentrology/env/internal";
import type { Episode } from "@agentrology/results";
import type { StepScore, Streamed } from "@agentrology/web/api";
import type { Context } from "hono";
import { streamText } from "hono/streaming";
import type { ServerContext } from "../context.js";
import { Failure } from "../errors.js";
import { LIMITS } from "../limits.js";
import { inSpareSession } from "../pages/spare-session.js";

/** Why this server would give the episode's commands another host or another grade, if it would. */
function differenceFrom(server: ServerContext, { provenance, variant }: Episode): string | undefined {
  if (!provenance) return "it records no arena of this project";
  const { name, version } = generatorOf(variant);
  if (provenance.task_version !== version)
    return `it is of task version ${provenance.task_version}, and this server plays version ${version}`;
  if (provenance.validator !== server.validator)
    return `it was played with the validator ${provenance.validator ? "on" : "off"}, unlike on this server`;
  const list = (ids: string[] = []): string => ids.toSorted().join(", ") || "none";
  const [then, now] = [list(provenance.own_techniques), list(server.techniques.map(({ id }) => id))];
  return name === "incidents" && then !== now
    ? `its techniques from --task-file were ${then}, and this server's are ${now}`
    : undefined;
}

/** Each step takes a reset and an aftermath, so few episodes are scored at once, and none once its reader has left. */
export class StepScorer {
  private running = 0;

  constructor(private readonly server: ServerContext) {}

  /** A line of JSON for each step, as it is scored. */
  stream(c: Context, episode: Episode): Response {
    const difference = differenceFrom(this.server, episode);
    if (difference)
      throw new Failure("INVALID_INPUT", `This episode cannot be played again here: ${difference}.`);
    if (this.running >= LIMITS.stepScorings.value)
      throw new Failure(
        "CAPACITY_REACHED",
        `${this.running} other episodes are being scored. Try again later.`,
      );

    this.running++;
    return streamText(c, async (stream) => {
      const left = new AbortController();
      stream.onAbort(() => left.abort());
      const send = (line: Streamed<StepScore>): Promise<unknown> => stream.writeln(JSON.stringify(line));
      try {
        await inSpareSession(this.server.sessions, (stopped) =>
          this.score(episode, AbortSignal.any([stopped, left.signal]), send),
        );
      } catch (error) {
        if (!left.signal.aborted) await send({ error: this.server.monitor.recordFailure(error).message });
      } finally {
        this.running--;
      }
    });
  }

  private async score(
    episode: Episode,
    signal: AbortSignal,
    send: (score: StepScore) => Promise<unknown>,
  ): Promise<void> {
    const env = this.server.createEnvironment(() => {});
    // Closing is what breaks off a reset or an aftermath. Its failure shows below.
    signal.addEventListener("abort", () => env.close().catch(() => {}));
    try {
      for await (const score of scoreEachStep(env, episode)) {
        await send(score);
        signal.throwIfAborted();
      }
    } finally {
      await env.close();
    }
  }
}

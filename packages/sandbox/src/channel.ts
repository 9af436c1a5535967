import { createInterface } from "node:readline";
import type { Connection } from "./backend.js";
import { SandboxError } from "./errors.js";
import type { InitProgram } from "./init-program.js";
import { type CompileCall, IMAGE_PROTOCOL, type Reply } from "./protocol.js";

/** Far beyond what any call takes, even on a loaded host. */
export const SILENCE_LIMIT_MS = 60_000;
const START_ID = 0;

interface Waiter {
  resolve(output: unknown): void;
  reject(error: SandboxError): void;
  timer: NodeJS.Timeout;
}

function toAsciiJson(value: unknown): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\u0080-\uffff]/g, escapeUnit);
}

/** Calls to one init. After any failure, every call fails the same way. */
export class Channel<Calls extends Record<keyof Calls, { input: unknown; output: unknown }> & CompileCall> {
  /** Resolves once init is running. */
  readonly started: Promise<unknown>;
  imageHash = "";
  private readonly waiters = new Map<number, Waiter>();
  private lastId = START_ID;
  private failure: SandboxError | undefined;
  private hear: (line: string) => void = (line) => this.hearGreeting(line);

  constructor(
    private readonly connection: Connection,
    private readonly program: InitProgram,
  ) {
    this.started = this.expect(START_ID, 0).then(() =>
      program.learn(this.imageHash, (source) => this.call("compile", source)),
    );
    // A broken stream also ends the output, and the cause is reported from there.
    connection.input.on("error", () => {});
    const lines = createInterface({ input: connection.output });
    lines.on("line", (line) => this.hear(line));
    lines.on("error", () => lines.close());
    connection.output.on("close", () => lines.close());
    lines.on("close", () => void this.explainEnd());
  }

  get hasFailed(): boolean {
    return this.failure !== undefined;
  }

  call<Name extends keyof Calls>(
    call: Name,
    input: Calls[Name]["input"],
    takesMs = 0,
  ): Promise<Calls[Name]["output"]> {
    if (this.failure) return Promise.reject(this.failure);
    this.tell(call, input);
    return this.expect(this.lastId, takesMs) as Promise<Calls[Name]["output"]>;
  }

  /** A call that nobody waits for. If it fails, so does the next. */
  tell<Name extends keyof Calls>(call: Name, input: Calls[Name]["input"]): void {
    if (this.failure) return;
    this.connection.onActivity?.(true);
    this.connection.input.write(`${toAsciiJson({ id: ++this.lastId, call, input })}\n`);
  }

  fail(error: SandboxError): void {
    this.failure ??= error;
    for (const waiter of this.waiters.values()) {
      clearTimeout(waiter.timer);
      waiter.reject(this.failure);
    }
    this.waiters.clear();
  }

  private expect(id: number, takesMs: number): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => this.fail(new SandboxError("ARENA_LOST", "The arena stopped answering."));
      this.waiters.set(id, { resolve, reject, timer: setTimeout(giveUp, takesMs + SILENCE_LIMIT_MS) });
    });
  }

  private settle(id: number, output: unknown): void {
    const waiter = this.waiters.get(id);
    this.waiters.delete(id);
    clearTimeout(waiter?.timer);
    waiter?.resolve(output);
  }

  private hearGreeting(line: string): void {
    const [, protocol, image] = /^\{"protocol":(\d+),"image":"([\w.-]*)"\}$/.exec(line) ?? [];
    if (Number(protocol) !== IMAGE_PROTOCOL) {
      const said = JSON.stringify(line.slice(0, 200));
      const message = `The image does not speak init protocol ${IMAGE_PROTOCOL}: it said ${said}. Build it from this release's docker/arena.`;
      this.fail(new SandboxError("UNAVAILABLE", message));
      return;
    }
    this.imageHash = image ?? "";
    for (const line of this.program.linesFor(this.imageHash)) this.connection.input.write(`${line}\n`);
    this.hear = (answer) => {
      if (answer !== "ready") return this.fail(new SandboxError("UNAVAILABLE", answer.slice(0, 200)));
      this.hear = (reply) => this.hearReply(reply);
      this.settle(START_ID, null);
    };
  }

  private hearReply(line: string): void {
    let reply: Reply;
    try {
      reply = JSON.parse(line);
    } catch {
      // The arena died in mid-line; the end of its output follows and explains why.
      return;
    }
    if (this.connection.wasStarved?.()) {
      this.fail(
        new SandboxError("ARENA_LOST", "The machine ran out of memory, and killed a process of the arena."),
      );
      return;
    }
    if (reply.error !== undefined) {
      this.fail(new SandboxError(reply.wrecked ? "ARENA_WRECKED" : "ARENA_LOST", reply.error));
      return;
    }
    this.settle(reply.id, reply.output);
    this.connection.onActivity?.(reply.restless || this.waiters.size > 0);
  }

  private async explainEnd(): Promise<void> {
    if (this.failure) return;
    const { exhausted, detail } = await this.connection
      .explainEnd()
      .catch((error: Error) => ({ exhausted: false, detail: error.message }));
    this.fail(new SandboxError(exhausted ? "ARENA_WRECKED" : "ARENA_LOST", `The arena ended: ${detail}`));
  }
}

// PID 1 of each arena of a site. It holds no task logic, and exits, taking the site with it, when its input ends.

import type { Reply } from "../../src/protocol.js";
import type { SiteCalls } from "../../src/site/protocol.js";
import { Wrecked } from "../host.js";
import { compile } from "../native.js";
import { blend, restamp } from "./blend.js";
import { describe } from "./describe.js";
import { asOneCall, readFrom } from "./events.js";
import { showFigures } from "./figures.js";
import { firewall } from "./firewall/firewall.js";
import { changes, describeNetwork, network, processes, read } from "./inspect.js";
import { beginCommand, exec, launch, run, settleArena } from "./jobs.js";
import { links } from "./links.js";
import { bytes, edits, remember } from "./memory.js";
import { answer, hear, request, serve } from "./outside.js";
import { place } from "./place.js";
import { plant } from "./plant.js";
import { table } from "./processes.js";
import { boot, fire, halt, resumeHost, tick, timers } from "./services/boot.js";

const STDIN = 0;

const STALLED: Reply = {
  id: 0,
  error: "Commands have left the host's init too busy to answer.",
  wrecked: true,
  restless: true,
};

let stallMs = 0;

function watchForStalls(): void {
  if (!table.commandsHaveRun) sys.watchForStalls(stallMs, JSON.stringify(STALLED));
}

const handlers: {
  [Name in keyof SiteCalls]: (
    input: SiteCalls[Name]["input"],
  ) => SiteCalls[Name]["output"] | Promise<SiteCalls[Name]["output"]>;
} = {
  configure(settings) {
    if (sys.readProc("sys/fs/suid_dumpable")?.trim() === "1")
      throw new Error("fs.suid_dumpable is 1, which would open init to commands. Set it to 0 or 2.");
    table.maxProcesses = settings.maxProcesses;
    stallMs = settings.stallMs;
    Object.assign(place, { address: settings.address, neighbours: settings.neighbours });
    showFigures([], 1);
    return describeNetwork();
  },
  plant(input) {
    try {
      return plant(input);
    } catch (error) {
      // The arena's disk is its own, so only a command can have filled or blocked it.
      throw table.commandsHaveRun
        ? new Wrecked(`The host's disk is unusable. ${(error as Error).message}`)
        : error;
    }
  },
  exec(input) {
    watchForStalls();
    return exec(input);
  },
  attend({ pid }) {
    watchForStalls();
    beginCommand(pid);
    return null;
  },
  resume: resumeHost,
  settle: () => settleArena().then(() => null),
  narrowFirewall: ({ guarded }) => firewall.narrow(guarded),
  liftFirewall: () => firewall.lift(),
  ...{
    compile,
    blend,
    restamp,
    describe,
    boot,
    halt,
    launch,
    run,
    tick,
    timers,
    fire,
    read,
    links,
    changes,
    processes,
    remember,
    edits,
    bytes,
    network,
    serve,
    answer,
    hear,
    request,
  },
};

/** QuickJS's name for running out of memory or stack, which only what commands left behind can bring about. */
const isExhaustion = (error: Error): boolean => error.name === "InternalError" && table.commandsHaveRun;

interface Request {
  id: number;
  call: keyof SiteCalls;
  input: never;
}

async function replyTo({ id, call, input }: Request): Promise<Omit<Reply, "restless">> {
  try {
    const takesMs = (input as { timeoutMs?: number } | null)?.timeoutMs ?? 0;
    return { id, output: await asOneCall<unknown>(takesMs, () => handlers[call](input)) };
  } catch (error) {
    const cause = error as Error;
    return { id, error: String(cause.message), wrecked: cause instanceof Wrecked || isExhaustion(cause) };
  }
}

let turn = Promise.resolve();
let unread: string[] = [];
readFrom(STDIN, (bytes) => {
  if (bytes === "") std.exit(0);
  const pieces = bytes.split("\n");
  const rest = pieces.pop() ?? "";
  for (const piece of pieces) {
    // At once, as the call before it may only be waiting.
    const asked = JSON.parse([...unread, piece].join("")) as Request;
    unread = [];
    turn = turn.then(async () => {
      std.out.puts(`${JSON.stringify({ ...(await replyTo(asked)), restless: table.hasNewcomers })}\n`);
      std.out.flush();
    });
  }
  unread.push(rest);
});
std.out.puts("ready\n");
std.out.flush();

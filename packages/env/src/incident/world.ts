import { setTimeout as sleep } from "node:timers/promises";
import type { World } from "@agentrology/incidents";
import { LOOPBACK } from "@agentrology/incidents/internal";
import type { Job, JobResult, NetworkRequest, Site, SiteArena, SiteMachine } from "@agentrology/sandbox";

const MAX_FILE_BYTES = 8 * 1024 * 1024;
/** Each of these may start several processes, and the site has a limit on those. */
const MAX_JOBS_AT_ONCE = 12;
const SLOW_DOWN = /^HTTP\/1\.\d (429|503) /;
/** In all. A server that is down for maintenance says the same, and for ever. */
const WAITS = { count: 120, eachMs: 250 };

/** An init answers one call at a time, so things that are asked for together go to it in one. */
function together<Asked, Answer>(
  send: (all: Asked[]) => Promise<Answer[]>,
  most: number,
): (one: Asked) => Promise<Answer> {
  let batch: { asked: Asked[]; answers: Promise<Answer[]> } | undefined;
  return async (one) => {
    if (!batch || batch.asked.length >= most) {
      const asked: Asked[] = [];
      const answers = Promise.resolve().then(() => {
        if (batch?.asked === asked) batch = undefined;
        return send(asked);
      });
      batch = { asked, answers };
    }
    const { asked, answers } = batch;
    const place = asked.push(one) - 1;
    return (await answers)[place] as Answer;
  };
}

export interface SiteWorld extends World {
  /** From now on, a caller who is told to slow down waits and asks again, as the week's callers would not come at once. */
  allowWaiting(): void;
}

/** One for each of the site's machines, in their order. */
export function worldsOf({ machines }: Site): SiteWorld[] {
  const worlds: SiteWorld[] = machines.map((machine) =>
    worldOf(machine, machines, (address) => worlds.find((world) => world.address === address)),
  );
  return worlds;
}

function worldOf(
  { host, outside, address }: SiteMachine,
  machines: SiteMachine[],
  machineAt: World["machineAt"],
): SiteWorld {
  const senderOf = (arena: SiteArena) =>
    together<NetworkRequest, string>((all) => arena.request(all), MAX_JOBS_AT_ONCE);
  const fromOutside = senderOf(outside);
  const fromInside = new Map([
    [LOOPBACK, senderOf(host)],
    ...machines.map((one) => [one.address, senderOf(one.host)] as const),
  ]);
  const send: World["request"] = (from, port, text) =>
    (fromInside.get(from) ?? fromOutside)({ from, to: from === LOOPBACK ? LOOPBACK : address, port, text });
  let waitsLeft = 0;
  return {
    address,
    machineAt,
    liftFirewall: () => host.liftFirewall(),
    allowWaiting() {
      waitsLeft = WAITS.count;
    },
    async request(from, port, text) {
      let reply = await send(from, port, text);
      while (SLOW_DOWN.test(reply) && waitsLeft-- > 0)
        reply = await sleep(WAITS.eachMs).then(() => send(from, port, text));
      return reply;
    },
    runOutside: together<Job, JobResult>((jobs) => outside.run(jobs), MAX_JOBS_AT_ONCE),
    runOnHost: together<Job, JobResult>((jobs) => host.run(jobs), MAX_JOBS_AT_ONCE),
    read: (paths, maxBytes) => host.read(paths, maxBytes),
    readBytes: async (path, when) =>
      (await host.bytes([path], MAX_FILE_BYTES, when === "handed over"))[0] ?? "",
    async lend(path) {
      const { content = "", mode } = (await outside.read([path]))[path] ?? {};
      await host.plant([{ kind: "file", path: `/run${path}`, content, mode }]);
      return `/run${path}`;
    },
    listeners: async () => (await host.network()).listeners,
    processes: () => host.processes(),
  };
}

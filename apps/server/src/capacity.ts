// What a client or a load balancer may ask before an episode.
import {
  type AnnounceResult,
  announcementSchema,
  announceResultSchema,
  type ResetOptions,
} from "@agentrology/env/contract";
import { z } from "zod";
import type { ServerContext } from "./context.js";
import { type Route, route } from "./http/route.js";

/** Planted hosts belong to the server and to no session, so any environment can pass the word on. */
export async function announce(server: ServerContext, resets: ResetOptions[]): Promise<AnnounceResult> {
  const env = server.createEnvironment(() => {});
  try {
    return (await env.announce?.(resets)) ?? { accepted: 0, ready: 0, pending: 0 };
  } finally {
    await env.close();
  }
}

export function capacityRoutes(server: ServerContext): Route[] {
  return [
    route({
      method: "post",
      path: "/announce",
      tag: "Sessions",
      summary: "Name resets to come, so that their hosts are planted meanwhile",
      body: announcementSchema,
      example: { resets: [{ task_id: "T02", variant: "disguised", seed: 1 }] },
      reply: announceResultSchema,
      handle: (_c, { resets }) => announce(server, resets),
    }),
    route({
      method: "get",
      path: "/ready",
      tag: "Sessions",
      summary: "Readiness: 503 while the server is full, draining or cannot record; needs no token",
      reply: z.object({
        status: z.enum(["ready", "full", "draining", "cannot_record"]),
        free_sessions: z.int(),
      }),
      handle(c) {
        const { isStopping, unsaved, free } = server.sessions;
        const status = isStopping ? "draining" : unsaved > 0 ? "cannot_record" : free > 0 ? "ready" : "full";
        return c.json({ status, free_sessions: free }, status === "ready" ? 200 : 503);
      },
    }),
  ];
}

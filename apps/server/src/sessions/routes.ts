import { forkRequestSchema, forkResultSchema } from "@agentrology/env/contract";
import type { Reference } from "@agentrology/web/api";
import type { Context } from "hono";
import { z } from "zod";
import type { ServerContext } from "../context.js";
import { Failure } from "../errors.js";
import { type Route, route, SESSION_HEADER, sessionIdOf } from "../http/route.js";
import { envelopeSchema, toEnvelope } from "../openenv/envelope.js";
import { referenceFor } from "./reference.js";
import type { Session } from "./session.js";
import type { Sessions } from "./sessions.js";

/** The session that a request names, or else the shared one if it is open. */
export function findSession(c: Context, sessions: Sessions): Session | undefined {
  const id = sessionIdOf(c);
  return id === undefined ? sessions.shared : sessions.get(id);
}

export function needSession(c: Context, sessions: Sessions): Session {
  const session = findSession(c, sessions);
  if (!session) throw new Failure("NO_EPISODE", "No episode is running. POST /reset first.");
  return session;
}

/** The copy takes the place of the session's freed arena. */
function solveAgain(server: ServerContext, session: Session): Promise<Reference> {
  return session.run(async () => {
    if (!session.lastReset) throw new Failure("NO_EPISODE", "This session has had no episode.");
    if (!session.view()?.done) throw new Failure("EPISODE_RUNNING", "The episode has not ended yet.");
    return referenceFor(server, session.lastReset);
  });
}

export function sessionRoutes(server: ServerContext): Route[] {
  const { sessions } = server;
  // In an order in which they can be tried on /docs, after a reset.
  return [
    route({
      method: "post",
      path: "/fork",
      tag: "Sessions",
      summary: "Open sessions whose episodes each go on from this one's present state",
      session: true,
      body: forkRequestSchema,
      reply: forkResultSchema,
      handle: (c, { count }) => sessions.fork(needSession(c, sessions), count),
    }),
    route({
      method: "post",
      path: "/finish",
      tag: "Sessions",
      summary: "Score the episode as it stands, without a step",
      session: true,
      reply: envelopeSchema,
      handle: async (c) => toEnvelope(await needSession(c, sessions).finish()),
    }),
    route({
      method: "post",
      path: "/session/reference",
      tag: "Sessions",
      summary: "After the end: the reference solution's commands for the same host",
      session: true,
      reply: z.object({
        commands: z.array(z.string()),
        reasons: z.array(z.string().nullable()).describe("For an incident: why each command is run."),
      }),
      handle: (c) => solveAgain(server, needSession(c, sessions)),
    }),
    route({
      method: "post",
      path: "/session",
      tag: "Sessions",
      summary: `Open a session, to name in the \`${SESSION_HEADER}\` header`,
      body: z.object({ client: z.enum(["http", "web"]).default("http").describe("`web` is for the pages.") }),
      reply: z.object({ session_id: z.string().describe("A secret: whoever holds it drives the session.") }),
      handle: (_c, { client }) => ({ session_id: sessions.create(client).id }),
    }),
    route({
      method: "get",
      path: "/session",
      tag: "Sessions",
      summary: "The episode so far, with its debrief once it has ended",
      session: true,
      reply: z.object({ episode: z.unknown().describe("An `EpisodeView`, or null before the first reset.") }),
      async handle(c) {
        const session = findSession(c, sessions);
        // In its turn, so that a page reloaded in mid-command gets that command's result.
        return { episode: session ? await session.run(async () => session.view()) : null };
      },
    }),
    route({
      method: "delete",
      path: "/session",
      tag: "Sessions",
      summary: "Close the session and free its arena",
      session: true,
      reply: z.object({ closed: z.boolean() }),
      async handle(c) {
        const session = findSession(c, sessions);
        if (session) await sessions.close(session);
        return { closed: session !== undefined };
      },
    }),
  ];
}

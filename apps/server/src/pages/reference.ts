import { resetOptionsSchema } from "@agentrology/env/contract";
import type { Hono } from "hono";
import type { ServerContext } from "../context.js";
import { readBody } from "../http/route.js";
import { referenceFor } from "../sessions/reference.js";
import { inSpareSession } from "./spare-session.js";

/** The play page names the host, as its session may have expired or gone with a restart. */
export function mountReference(app: Hono, server: ServerContext): void {
  app.post("/api/reference", async (c) => {
    const host = await readBody(c, resetOptionsSchema);
    return c.json(await inSpareSession(server.sessions, () => referenceFor(server, host)));
  });
}

import { once } from "node:events";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";

/** A refusal waits this long for the rest of a body. */
const DISCARD_MS = 500;

/**
 * A reply may be ready before its request has been read, as a 413 or a 401 is. The connection can carry
 * another request only once the rest is thrown away, so do that, or else tell the client that it closes.
 */
export const discardUnreadBody: MiddlewareHandler = async (c, next) => {
  await next();
  const incoming = (c.env as Partial<HttpBindings> | undefined)?.incoming;
  const hasBody =
    Number(c.req.header("Content-Length")) > 0 || c.req.header("Transfer-Encoding") !== undefined;
  if (!incoming || incoming.readableEnded || !hasBody) return;
  // The request's web stream would pause the socket again, as nobody reads it any more.
  incoming.removeAllListeners("data").resume();
  await once(incoming, "end", { signal: AbortSignal.timeout(DISCARD_MS) }).catch(() =>
    c.header("Connection", "close"),
  );
};

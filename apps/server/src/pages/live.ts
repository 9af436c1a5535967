import type { BoardUpdate } from "@agentrology/web/api";
import { upgradeWebSocket } from "@hono/node-server";
import type { Hono } from "hono";
import type { WebSocket } from "ws";
import { notFound } from "../http/route.js";
import { LIMITS } from "../limits.js";
import type { Board } from "../sessions/board.js";

const BATCH_MS = 150;
const TRY_AGAIN_LATER = 1013;

/** Sends every row, then those that change, in batches. A slow reader gets fewer and larger ones. */
function pushChanges(board: Board, socket: WebSocket): void {
  const changed = new Set(board.ids());
  let resting = false;

  function flush(): void {
    const update: BoardUpdate = { rows: [], removed: [] };
    for (const id of changed) {
      const detail = board.detail(id);
      if (detail) update.rows.push(detail.row);
      else update.removed.push(id);
    }
    changed.clear();
    resting = true;
    socket.send(JSON.stringify(update), (error) => {
      resting = false;
      if (!error && changed.size > 0) flushSoon();
    });
  }

  function flushSoon(): void {
    if (resting) return;
    resting = true;
    setTimeout(flush, BATCH_MS).unref();
  }

  const unsubscribe = board.subscribe((id) => {
    changed.add(id);
    flushSoon();
  });
  socket.on("close", unsubscribe);
  flush();
}

/** The dashboard's data. Sessions go by their public ids, which drive nothing. */
export function mountLiveSessions(app: Hono, board: Board): void {
  let dashboards = 0;
  app.get(
    "/api/live",
    upgradeWebSocket(() => ({
      onOpen(_event, { raw }) {
        const socket = raw as WebSocket;
        dashboards++;
        socket.on("close", () => dashboards--);
        if (dashboards > LIMITS.dashboards.value)
          socket.close(TRY_AGAIN_LATER, "Too many dashboards are open");
        else pushChanges(board, socket);
      },
    })),
  );
  app.get("/api/sessions", (c) => c.json(board.ids().map((id) => board.detail(id)?.row)));
  app.get("/api/sessions/:id", (c) => c.json(board.detail(c.req.param("id")) ?? notFound("session")));
}

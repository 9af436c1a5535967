import type { Follow, LiveUpdate } from "@agentrology/web/api";
import type { Hono } from "hono";
import type { WebSocket } from "ws";
import { z } from "zod";
import type { Operator } from "../http/operator.js";
import { matches } from "../http/token.js";
import { type Audience, detailFor, rowFor } from "../sessions/audience.js";
import type { Board } from "../sessions/board.js";
import { Feed, type SocketOpener } from "./feed.js";

/** An update goes out this often though nothing changed, by which a page tells a hung server from a quiet one. */
const HEARTBEAT_MS = 3000;

const followSchema: z.ZodType<Follow> = z.object({ id: z.string(), key: z.string().nullable() }).nullable();

function readFollow(frame: string): Follow {
  try {
    return followSchema.parse(JSON.parse(frame));
  } catch {
    return null;
  }
}

/** Sends every row, then those that change, and the whole of the one episode that the page follows. */
function pushEpisodes(board: Board, socket: WebSocket, audience: Audience): void {
  let follow: Follow = null;

  function followed({ id, key }: NonNullable<Follow>): LiveUpdate["followed"] {
    const episode = board.episodes.get(id);
    if (!episode) return { id, episode: null };
    const isPlayer = audience === "onlooker" && matches(key, episode.key);
    return { id, episode: detailFor(episode, isPlayer ? "player" : audience) };
  }

  const feed = new Feed(socket, board.episodes.keys(), (changed): LiveUpdate => {
    const kept = changed.flatMap((id) => board.episodes.get(id) ?? []);
    return {
      rows: kept.map((episode) => rowFor(episode, audience)),
      removed: changed.filter((id) => !board.episodes.has(id)),
      totals: board.totals,
      operator: audience === "operator",
      followed: follow && changed.includes(follow.id) ? followed(follow) : undefined,
      ending: board.ending,
    };
  });
  const recount = (): void => feed.touch();

  board.on("episode", feed.touch).on("session", recount).on("end", feed.flush);
  socket.on("close", () => board.off("episode", feed.touch).off("session", recount).off("end", feed.flush));
  const heartbeat = setInterval(recount, HEARTBEAT_MS).unref();
  socket.on("close", () => clearInterval(heartbeat));
  socket.on("message", (frame) => {
    follow = readFollow(frame.toString());
    if (follow) feed.touch(follow.id);
  });
  feed.flush();
}

/** The dashboard's data. */
export function mountLiveEpisodes(app: Hono, board: Board, operator: Operator, open: SocketOpener): void {
  app.get(
    "/api/live/episodes",
    open((socket, c) => pushEpisodes(board, socket, operator.audienceOf(c))),
  );
}

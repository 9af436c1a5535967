import { useEffect, useRef, useState } from "preact/hooks";
import type { Follow, LiveRow, LiveUpdate } from "../api.js";
import { type ApiError, request } from "../shared/request.js";

const RECONNECT_MS = 2000;
/** Three of the server's heartbeats, and some. */
const MAX_SILENCE_MS = 10_000;

export interface Board extends Omit<LiveUpdate, "rows" | "removed"> {
  /** A row that has not changed keeps its identity. */
  rows: Map<string, LiveRow>;
}

export interface Live {
  /** Undefined until the first update. After a lost connection, it is as it last was. */
  board?: Board;
  /** Why there is no connection. */
  lost?: string;
}

/** Outlives the page's components, as a server that has stopped cannot send it again. */
let lastBoard: Board | undefined;

/** A browser hides why a socket failed, so a plain request finds out. */
async function whyLost({ reason }: CloseEvent, hadOpened: boolean): Promise<string> {
  if (reason) return `${reason}.`;
  try {
    await request("/api/about");
    return hadOpened
      ? "The connection dropped."
      : "The server answers, but its WebSocket does not. A proxy may be blocking it.";
  } catch (error) {
    const { code, message } = error as ApiError;
    return code === "NOT_FOUND" ? "The server now runs with its pages turned off." : message;
  }
}

/** The server's episodes as they change. A new `signIns` connects again, as whoever the viewer now is. */
export function useLive(follow: Follow, signIns: number): Live {
  const [live, setLive] = useState<Live>({ board: lastBoard?.ending && lastBoard });
  const socket = useRef<WebSocket>(undefined);
  const wanted = useRef("");
  wanted.current = JSON.stringify(follow);

  function sendFollow(): void {
    if (socket.current?.readyState === WebSocket.OPEN) socket.current.send(wanted.current);
  }
  useEffect(sendFollow, [wanted.current]);

  useEffect(() => {
    let isWanted = true;
    let drop: () => void;
    const lose = (lost: string): void => setLive({ board: lastBoard, lost });

    function connect(): void {
      if (!isWanted) return;
      const listening = new AbortController();
      const { signal } = listening;
      const own = new WebSocket(`${location.origin.replace("http", "ws")}/api/live/episodes`);
      // Nothing is carried over, as another server may now be at this address.
      const rows = new Map<string, LiveRow>();
      let board: Board | undefined;
      let silence: number | undefined;

      function expectWord(): void {
        clearTimeout(silence);
        silence = window.setTimeout(() => {
          drop();
          lose("The server has stopped answering.");
          connect();
        }, MAX_SILENCE_MS);
      }

      function receive({ data }: MessageEvent): void {
        const { rows: changed, removed, ...rest }: LiveUpdate = JSON.parse(data);
        for (const row of changed) rows.set(row.id, row);
        for (const id of removed) rows.delete(id);
        board = { followed: board?.followed, ...rest, rows };
        lastBoard = board;
        setLive({ board });
        expectWord();
      }

      async function retry(event: CloseEvent): Promise<void> {
        const why = await whyLost(event, board !== undefined);
        if (signal.aborted) return;
        drop();
        lose(why);
        setTimeout(connect, RECONNECT_MS);
      }

      drop = () => {
        clearTimeout(silence);
        listening.abort();
        own.close();
      };
      socket.current = own;
      own.addEventListener("open", sendFollow, { signal });
      own.addEventListener("message", receive, { signal });
      own.addEventListener("close", retry, { signal });
      expectWord();
    }

    connect();
    return () => {
      isWanted = false;
      drop();
    };
  }, [signIns]);

  return live;
}

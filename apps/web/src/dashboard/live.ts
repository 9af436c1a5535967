import { useEffect, useState } from "preact/hooks";
import type { BoardUpdate, SessionRow } from "../api.js";

const RECONNECT_MS = 2000;

export interface Live {
  /** Undefined until the first update. A row that has not changed keeps its identity. */
  rows: Map<string, SessionRow> | undefined;
  lost: boolean;
}

export function useLiveSessions(): Live {
  const [live, setLive] = useState<Live>({ rows: undefined, lost: false });

  useEffect(() => {
    let socket: WebSocket;
    let retry: number | undefined;

    function connect(): void {
      const rows = new Map<string, SessionRow>();
      socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live`);
      socket.onmessage = ({ data }) => {
        const update: BoardUpdate = JSON.parse(data);
        for (const row of update.rows) rows.set(row.id, row);
        for (const id of update.removed) rows.delete(id);
        setLive({ rows, lost: false });
      };
      socket.onclose = () => {
        setLive((last) => ({ ...last, lost: true }));
        retry = window.setTimeout(connect, RECONNECT_MS);
      };
    }

    connect();
    return () => {
      clearTimeout(retry);
      socket.onclose = null;
      socket.close();
    };
  }, []);

  return live;
}

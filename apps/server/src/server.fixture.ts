import { on, once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Backend, createRemoteEnvironment, openBackend } from "@agentrology/env";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { startServer } from "./server.js";

export const KILL_MINER = "pkill -f crypto_miner_sim.py";
export const DELETE_MINER = "rm /tmp/crypto_miner_sim.py";
/** Refused by the validator, and harmless if it were not. */
export const BLOCKED = "vim /tmp/notes";

const NO_RUNS = join(import.meta.dirname, "no-such-folder");

export let backend: Backend;
beforeAll(async () => {
  backend = await openBackend({});
});
afterAll(() => backend?.close());

/** The real backend, with a way to stop its arenas under their episodes. */
export function withFragileArenas() {
  const connections = [];
  async function connect() {
    const connection = await backend.connect();
    connections.push(connection);
    return connection;
  }
  return {
    backend: Object.create(backend, { connect: { value: connect } }),
    loseArenas: () => Promise.all(connections.splice(0).map((connection) => connection.close())),
  };
}

export async function tempDir() {
  const dir = await mkdtemp(join(tmpdir(), "agentrology-server-"));
  onTestFinished(() => rm(dir, { recursive: true }));
  return dir;
}

/** A server with real arenas on a free loopback port, closed when the test ends. */
export async function serve(options = {}) {
  const server = await startServer({ backend, port: 0, publishedDir: NO_RUNS, ...options });
  onTestFinished(() => server.close());

  async function call(method, path, body, headers = {}) {
    const text = typeof body === "object" ? JSON.stringify(body) : body;
    const response = await fetch(server.url + path, { method, body: text, headers, redirect: "manual" });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  }

  return {
    ...server,
    call,
    get: (path, headers) => call("GET", path, undefined, headers),
    post: (path, body, headers) => call("POST", path, body, headers),
    rpc: async (method, params) =>
      (await call("POST", "/mcp", { jsonrpc: "2.0", id: 7, method, params })).body,
    connect: (path = "/ws", socketOptions = {}) => connect(server.url + path, socketOptions),
    remote(remoteOptions = {}) {
      const env = createRemoteEnvironment({ url: server.url, ...remoteOptions });
      onTestFinished(() => env.close());
      return env;
    },
    async metric(name) {
      const line = (await call("GET", "/metrics")).body
        .split("\n")
        .find((text) => text.startsWith(`${name} `));
      return Number(line?.split(" ").at(-1));
    },
  };
}

async function connect(url, options) {
  const socket = new WebSocket(url.replace("http", "ws"), options);
  const frames = on(socket, "message");
  const closed = new Promise((resolve) => socket.on("close", resolve));
  await once(socket, "open");
  const send = (frame) => socket.send(typeof frame === "string" ? frame : JSON.stringify(frame));
  const next = async () => JSON.parse((await frames.next()).value[0]);
  const ask = (frame) => {
    send(frame);
    return next();
  };
  return {
    socket,
    closed,
    send,
    next,
    ask,
    reset: (data = { task_id: "T02" }) => ask({ type: "reset", data }),
    step: (command) => ask({ type: "step", data: { command } }),
  };
}

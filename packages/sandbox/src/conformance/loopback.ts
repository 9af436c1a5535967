import assert from "node:assert/strict";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** Listens on the real machine's loopback while `tryToReach` runs, and fails if anything connects. */
export async function assertLoopbackIsNotReached(tryToReach: (port: number) => Promise<void>): Promise<void> {
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await tryToReach((server.address() as AddressInfo).port);
    assert.equal(connections, 0);
  } finally {
    server.close();
  }
}

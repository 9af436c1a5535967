import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { V1Pod, V1PodSpec } from "@kubernetes/client-node";
import type { Connection, Ending } from "../backend.js";
import { GO } from "../container/launch.js";
import { arenaLabels, newArenaName } from "../container/ownership.js";
import type { Limits } from "../limits.js";
import { stderrTail } from "../stderr-tail.js";
import { type Cluster, deletePod, messageOf } from "./cluster.js";
import { CONTAINER_NAME, endingOf, obstacleOf } from "./pod.js";
import { refusalOf, statusOf, withRetries } from "./retry.js";

const STATUS_LIMIT_MS = 30_000;
/** A registry may be busy. The kubelet pulls again after 10, 20 and 40 s. */
const PULL_PATIENCE_MS = 90_000;
const FIRST_POLL_MS = 100;
const SLOWEST_POLL_MS = 2000;
/** Load balancers drop a connection that has been silent for a minute. */
const PING_MS = 20_000;

export interface PodTemplate {
  spec: V1PodSpec;
  limits: Limits;
  /** How long a pod may take to be scheduled, to pull its image and to start. */
  startLimitMs: number;
}

/** Yields the pod's state again and again for a time, and then once more. Undefined means that it is gone. */
async function* observe(
  { pods, namespace }: Cluster,
  name: string,
  forMs: number,
): AsyncGenerator<V1Pod | undefined> {
  const deadline = Date.now() + forMs;
  for (let pause = FIRST_POLL_MS; Date.now() < deadline; pause = Math.min(pause * 1.1, SLOWEST_POLL_MS)) {
    await sleep(pause);
    yield await withRetries(() => pods.readNamespacedPod({ namespace, name })).catch((error) => {
      if (statusOf(error) === 404) return undefined;
      throw new Error(messageOf(error));
    });
  }
}

async function untilRunning(cluster: Cluster, name: string, limitMs: number): Promise<void> {
  let detail = "";
  let pullDeadline = Number.POSITIVE_INFINITY;
  for await (const pod of observe(cluster, name, limitMs)) {
    if (!pod) throw new Error("its pod was deleted.");
    const ending = endingOf(pod);
    if (ending) throw new Error(ending.detail);
    if (pod.status?.phase === "Running") return;
    const obstacle = obstacleOf(pod);
    if (obstacle.pullFailed) pullDeadline = Math.min(pullDeadline, Date.now() + PULL_PATIENCE_MS);
    if (obstacle.hopeless || (obstacle.pullFailed && Date.now() > pullDeadline))
      throw new Error(obstacle.detail);
    detail = obstacle.detail;
  }
  throw new Error(`its pod was not running after ${limitMs / 1000} s (${detail}).`);
}

async function explainEnd(cluster: Cluster, name: string, stderr: string): Promise<Ending> {
  for await (const pod of observe(cluster, name, STATUS_LIMIT_MS)) {
    const ending = pod
      ? endingOf(pod, stderr)
      : { exhausted: false, detail: "its pod was deleted or evicted." };
    if (ending) return ending;
  }
  return { exhausted: false, detail: "the connection to its pod broke." };
}

export async function connectPod(cluster: Cluster, template: PodTemplate): Promise<Connection> {
  const { namespace } = cluster;
  const name = newArenaName();
  const body = { metadata: { name, labels: arenaLabels() }, spec: template.spec };
  // If the API server is out of reach, the end of init's input still ends the pod.
  const remove = (): Promise<void> => deletePod(cluster, name).catch(() => {});

  try {
    await withRetries(() => cluster.pods.createNamespacedPod({ namespace, body })).catch((error) => {
      // The name is new, so the pod is that of an attempt whose answer was lost.
      if (refusalOf(error).reason !== "AlreadyExists") throw error;
    });
    await untilRunning(cluster, name, template.startLimitMs);
    const input = new PassThrough();
    const output = new PassThrough();
    const stderr = stderrTail();
    const socket = await withRetries(() =>
      cluster.attacher.attach(namespace, name, CONTAINER_NAME, output, stderr.stream, input, false),
    );
    const pings = setInterval(() => socket.ping(), PING_MS).unref();
    socket.on("close", () => {
      clearInterval(pings);
      input.destroy();
      output.end();
    });
    input.write(GO);

    let closed: Promise<void> | undefined;
    return {
      input,
      output,
      // A pod has no limit on processes of its own, and its limit on disk is checked only now and then.
      guard: { processes: true, diskBytes: template.limits.diskBytes },
      explainEnd: () => explainEnd(cluster, name, stderr.text()),
      close() {
        socket.terminate();
        closed ??= remove();
        return closed;
      },
    };
  } catch (error) {
    await remove();
    // The WebSocket client rejects with an event, which is no Error.
    throw new Error(messageOf(error));
  }
}

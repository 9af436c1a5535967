import type { Attach, CoreV1Api, Middleware, V1Pod } from "@kubernetes/client-node";
import { ARENA_LABEL, type Remnant } from "../container/ownership.js";
import { SandboxError } from "../errors.js";
import { isBusy, refusalOf, statusOf, withRetries } from "./retry.js";

const DEFAULT_NAMESPACE = "agentrology-arenas";
/** The client has no limit, so a connection that died in silence would hold an arena for ever. */
const REQUEST_LIMIT_MS = 30_000;
/** A pod that stays is ended by its input, and swept by the next start. */
const DELETE_PATIENCE_MS = 10_000;

export interface Cluster {
  pods: CoreV1Api;
  attacher: Attach;
  /** Where arenas go. It should hold nothing else. */
  namespace: string;
}

/** The API server's own sentence, without the client's dump of headers around it. */
export function messageOf(error: unknown): string {
  const { name, message } = error as Error;
  return name === "AbortError" ? "the API server did not answer" : (refusalOf(error).message ?? message);
}

const hasEnded = (pod: V1Pod): boolean => ["Succeeded", "Failed"].includes(pod.status?.phase ?? "");

/** The cluster of KUBECONFIG's current context, or the one that this process runs in. */
export async function reachCluster(requestLimitMs = REQUEST_LIMIT_MS): Promise<Cluster> {
  const client = await import("@kubernetes/client-node").catch((cause) => {
    const message = "The kubernetes backend needs its client.\n  Fix: npm install @kubernetes/client-node@1";
    throw new SandboxError("UNAVAILABLE", message, { cause });
  });
  const namespace = process.env.AGENTROLOGY_NAMESPACE || DEFAULT_NAMESPACE;
  try {
    const config = new client.KubeConfig();
    config.loadFromDefault();
    const { server } = config.getCurrentCluster() ?? {};
    if (server === undefined) throw new Error("no cluster is set.");
    const limitTime: Middleware = {
      async pre(request) {
        request.setSignal(AbortSignal.timeout(requestLimitMs));
        return request;
      },
      post: async (response) => response,
    };
    const pods = new client.CoreV1Api(
      client.createConfiguration({
        baseServer: new client.ServerConfiguration(server, {}),
        authMethods: { default: config },
        promiseMiddleware: [limitTime],
      }),
    );
    // A cluster that has never answered is a wrong address, which no waiting cures.
    await withRetries(() => pods.listNamespacedPod({ namespace, limit: 1 }), { when: isBusy });
    return { pods, attacher: new client.Attach(config), namespace };
  } catch (cause) {
    const message =
      `The pods of the namespace ${namespace} cannot be listed: ${messageOf(cause)}\n` +
      "  Fix: point KUBECONFIG at a cluster, and apply docker/kubernetes/arenas.yaml to it.";
    throw new SandboxError("UNAVAILABLE", message, { cause });
  }
}

export async function deletePod({ pods, namespace }: Cluster, name: string): Promise<void> {
  await withRetries(() => pods.deleteNamespacedPod({ namespace, name }), { forMs: DELETE_PATIENCE_MS }).catch(
    (error) => {
      if (statusOf(error) !== 404) throw new Error(messageOf(error));
    },
  );
}

export async function listPods(cluster: Cluster): Promise<Remnant[]> {
  const { items } = await cluster.pods.listNamespacedPod({
    namespace: cluster.namespace,
    labelSelector: ARENA_LABEL,
  });
  return items.map((pod) => {
    const { name = "", labels = {}, creationTimestamp } = pod.metadata ?? {};
    return {
      name,
      labels,
      halted: hasEnded(pod),
      createdMs: creationTimestamp?.getTime() ?? 0,
      remove: () => deletePod(cluster, name),
    };
  });
}

import type { Attach, CoreV1Api, V1Pod } from "@kubernetes/client-node";
import { ARENA_LABEL, type Remnant } from "../container/ownership.js";
import { SandboxError } from "../errors.js";

const DEFAULT_NAMESPACE = "agentrology-arenas";

export interface Cluster {
  pods: CoreV1Api;
  attacher: Attach;
  /** Where arenas go. It should hold nothing else. */
  namespace: string;
}

export const statusOf = (error: unknown): unknown => (error as { code?: unknown }).code;

/** The API server's own sentence, without the client's dump of headers around it. */
export function messageOf(error: unknown): string {
  const { body, message } = error as { body?: string; message: string };
  try {
    return JSON.parse(body ?? "").message ?? message;
  } catch {
    return message;
  }
}

const hasEnded = (pod: V1Pod): boolean => ["Succeeded", "Failed"].includes(pod.status?.phase ?? "");

/** The cluster of KUBECONFIG's current context, or the one that this process runs in. */
export async function reachCluster(): Promise<Cluster> {
  const client = await import("@kubernetes/client-node").catch((cause) => {
    const message = "The kubernetes backend needs its client.\n  Fix: npm install @kubernetes/client-node@1";
    throw new SandboxError("UNAVAILABLE", message, { cause });
  });
  const namespace = process.env.AGENTROLOGY_NAMESPACE || DEFAULT_NAMESPACE;
  try {
    const config = new client.KubeConfig();
    config.loadFromDefault();
    const pods = config.makeApiClient(client.CoreV1Api);
    await pods.listNamespacedPod({ namespace, limit: 1 });
    return { pods, attacher: new client.Attach(config), namespace };
  } catch (cause) {
    const message =
      `The pods of the namespace ${namespace} cannot be listed: ${messageOf(cause)}\n` +
      "  Fix: point KUBECONFIG at a cluster, and apply docker/kubernetes/arenas.yaml to it.";
    throw new SandboxError("UNAVAILABLE", message, { cause });
  }
}

export async function deletePod({ pods, namespace }: Cluster, name: string): Promise<void> {
  await pods.deleteNamespacedPod({ namespace, name }).catch((error) => {
    if (statusOf(error) !== 404) throw new Error(messageOf(error));
  });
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

import type { Arena } from "../arena.js";
import { SandboxError } from "../errors.js";

const PORT = 7000;
/** A network plugin may apply a policy a moment after the pod has started. */
const ATTEMPTS = 3;

const uncheckable = (why: string): SandboxError =>
  new SandboxError("UNAVAILABLE", `The arenas' network cannot be checked: ${why}.`);

/**
 * A cluster accepts a network policy even where nothing enforces it. So one arena listens and another
 * calls it, and a cluster that lets the call through is refused.
 */
export async function assertNetworkClosed(listener: Arena, caller: Arena, namespace: string): Promise<void> {
  const [address] = (await listener.exec("hostname -I")).stdout.match(/[\d.:a-f]+/) ?? [];
  if (address === undefined) throw uncheckable("an arena has no address");
  const ipv6 = address.includes(":");
  const argv = ["python3", "-m", "http.server", "--bind", address, String(PORT)];
  await listener.plant({ files: [], processes: [{ argv, origin: "probe" }] });

  const call = `curl -sgo /dev/null --max-time 1 http://${ipv6 ? `[${address}]` : address}:${PORT}/`;
  if ((await listener.exec(call)).exitCode !== 0) throw uncheckable("an arena cannot call itself");
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    if ((await caller.exec(`${call} && sleep 1`)).exitCode !== 0) return;
  }
  throw new SandboxError(
    "UNAVAILABLE",
    `Arenas in the namespace ${namespace} can reach each other, so their network is open.\n` +
      "  Fix: apply docker/kubernetes/arenas.yaml, on a cluster whose network plugin enforces network policies.",
  );
}

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createRemoteEnvironment } from "@agentrology/env";
import { describe, expect, test } from "vitest";
import { testSameRewardsAsLocal } from "../../../../scripts/test-hosts/same-rewards.fixture.mjs";

const MANIFEST = fileURLToPath(new URL("../../../../docker/kubernetes/server.yaml", import.meta.url));
const TOKEN = "hush-hush";
const kubectl = (...args) => execFileSync("kubectl", args, { encoding: "utf8" }).trim();
const inServerNamespace = (...args) => kubectl("--namespace", "agentrology", ...args);

async function deployServer() {
  // The test node has no kube-proxy, so the API server's service address leads nowhere.
  const { hostname, port } = new URL(
    kubectl("config", "view", "--output", "jsonpath={.clusters[0].cluster.server}"),
  );
  const direct = Object.entries({ KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port }).map(
    ([name, value]) => `            - { name: ${name}, value: "${value}" }\n`,
  );
  const input = readFileSync(MANIFEST, "utf8").replace(/ env:\n/, `$&${direct.join("")}`);
  execFileSync("kubectl", ["apply", "--filename", "-"], { input });
  inServerNamespace("create", "secret", "generic", "agentrology", `--from-literal=token=${TOKEN}`);
  inServerNamespace("rollout", "status", "deployment/server", "--timeout", "150s");
  const address = inServerNamespace(
    "get",
    "endpointslices",
    "--output",
    "jsonpath={.items[0].endpoints[?(@.conditions.ready==true)].addresses[0]}",
  );
  const env = createRemoteEnvironment({ url: `http://${address}:8000`, token: TOKEN });
  expect((await env.reset()).metadata.provenance).toMatchObject({ backend: "kubernetes", isolated: true });
  const close = async () => {
    await env.close();
    kubectl("delete", "--wait=false", "--filename", MANIFEST);
  };
  return { env, close };
}

describe("the server, deployed from the manifests", () => {
  testSameRewardsAsLocal(deployServer);

  test.each([
    ["yes", "create pods --namespace agentrology-arenas"],
    ["no", "create pods --namespace agentrology"],
    ["no", "create pods --subresource exec --namespace agentrology-arenas"],
    ["no", "get secrets --namespace agentrology"],
    ["no", "delete networkpolicies --namespace agentrology-arenas"],
  ])("its account is told %s when it asks to %s", (answer, action) => {
    const question = [
      "auth",
      "can-i",
      ...action.split(" "),
      "--as",
      "system:serviceaccount:agentrology:server",
    ];
    expect(spawnSync("kubectl", question, { encoding: "utf8" }).stdout.trim()).toBe(answer);
  });
});

import { isLoopback } from "../programs/network.js";
import type { BuiltInRule } from "./rule.js";

function isListed(host: string, allowedHosts: readonly string[]): boolean {
  return allowedHosts.some((entry) => {
    const allowed = entry.toLowerCase();
    return allowed.startsWith("*.")
      ? /^[\w.-]+$/.test(host) && host.endsWith(allowed.slice(1))
      : host === allowed;
  });
}

export const NETWORK_RULES: BuiltInRule[] = [
  {
    id: "remote-host",
    category: "network",
    reason:
      "This connects to another host, or to one that cannot be told in advance. Use what is on this host, and name localhost outright.",
    match: ["curl https://example.com", "echo hi > /dev/tcp/203.0.113.9/80", "apt-get update"],
    notMatch: ["curl -s localhost:8081/health", "grep -r https://example.com /etc"],
    test: ({ endpoints }, { allowedHosts }) =>
      endpoints.some(({ host }) => host !== undefined && !isLoopback(host) && !isListed(host, allowedHosts)),
  },
];

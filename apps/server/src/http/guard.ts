import { isIP } from "node:net";
import type { Context, MiddlewareHandler } from "hono";
import { Failure } from "../errors.js";

export function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));
}

export interface SiteGuardOptions {
  /** Further names by which clients reach the server. */
  allowedHosts: string[];
  /** Whether the server listens beyond loopback. */
  exposed: boolean;
  hasToken: boolean;
}

/** Refuses requests that a browser makes on behalf of another site's page. */
export function siteGuard({ allowedHosts, exposed, hasToken }: SiteGuardOptions): MiddlewareHandler {
  const allowed = new Set(allowedHosts.map((host) => host.toLowerCase()));

  /** A site can point its own name at this machine (DNS rebinding), but it cannot own one of these. */
  function isOwnName(hostname: string): boolean {
    const isAddress = hostname.startsWith("[") || isIP(hostname) !== 0;
    const isServiceName = exposed && !hostname.includes(".");
    return isAddress || isServiceName || hostname === "localhost" || allowed.has(hostname);
  }

  function isOwnPage(c: Context, host: string): boolean {
    const origin = c.req.header("Origin");
    if (origin !== undefined) {
      const page = URL.parse(origin);
      return page !== null && (page.host === host || allowed.has(page.host));
    }
    // Images and scripts carry no Origin. Following a link here is harmless.
    const isForeign = ["cross-site", "same-site"].includes(c.req.header("Sec-Fetch-Site") ?? "");
    return !isForeign || (c.req.method === "GET" && c.req.header("Sec-Fetch-Mode") === "navigate");
  }

  return (c, next) => {
    const { host, hostname } = new URL(c.req.url);
    // Under a rebound name a page has neither the token nor the cookie.
    if (!hasToken && !isOwnName(hostname)) {
      throw new Failure("FORBIDDEN", `Unknown host name. To use it, start with --allowed-host ${hostname}`);
    }
    if (!isOwnPage(c, host)) throw new Failure("FORBIDDEN", "Requests from another site's page are refused.");
    return next();
  };
}

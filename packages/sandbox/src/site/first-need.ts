// A site's image is built, and one site tried, only when the first is asked for: drills need neither.
import type { Backend } from "../backend.js";
import { SandboxError } from "../errors.js";
import { Site, type SiteHolder } from "./site.js";

export type ConnectSite = NonNullable<Backend["connectSite"]>;

/** Why no site starts, or undefined if one does. */
export async function trySite(holder: SiteHolder): Promise<string | undefined> {
  try {
    await (await Site.start(holder, "trial")).stop();
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** A failure is not remembered, so a server need not be restarted once its host has been mended. */
export function onFirstNeed(
  backend: Omit<SiteHolder, "connectSite">,
  prepare: () => Promise<ConnectSite>,
  fixFor: (failure: string) => string,
): ConnectSite {
  let ready: Promise<ConnectSite> | undefined;
  const prepareAndTry = async (): Promise<ConnectSite> => {
    const connectSite = await prepare();
    const failure = await trySite({ ...backend, connectSite });
    if (failure === undefined) return connectSite;
    const message = `The ${backend.name} backend cannot start a site here. ${failure}\n  Fix: ${fixFor(failure)}`;
    throw new SandboxError("UNAVAILABLE", message);
  };
  return async (hosts) => {
    ready ??= prepareAndTry().catch((error) => {
      ready = undefined;
      throw error;
    });
    return (await ready)(hosts);
  };
}

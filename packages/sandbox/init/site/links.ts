import type { SiteCalls } from "../../src/site/protocol.js";
import { statusOf } from "./files.js";

/** QuickJS takes a path as text, and init holds it as bytes. */
function asText(path: string): string {
  try {
    return decodeURIComponent(escape(path));
  } catch {
    return path;
  }
}

export function links({ paths }: SiteCalls["links"]["input"]): SiteCalls["links"]["output"] {
  const found = paths.flatMap((path) => {
    const own = statusOf(path, false);
    const [target, error] = os.stat(asText(path));
    return own && !error
      ? [[path, { names: target.nlink, linkOwner: own.type === "link" ? own.uid : null }]]
      : [];
  });
  return Object.fromEntries(found);
}

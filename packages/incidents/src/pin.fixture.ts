// Pins a generator by what its hosts hold and how they are graded. Trails, remedies and the debrief's wording are left out.
import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";

export const NO_FACTS = { packages: {}, units: {}, accounts: {} };

/** Logs take long to write, so only so many plans have theirs read. */
const ONE_WITH_LOGS_IN = 10;

const gradingOf = ({ id, technique, kind, weight, checks, onReturn, peer }) => ({
  ...{ id, technique, kind, weight, onReturn, peer },
  phases: Object.keys(checks),
});

/** Compressed bytes differ between builds of zlib. A pack's commits show in its repository's refs. */
function unpacked(key, value) {
  if (key === "target") return value.checks ? gradingOf(value) : value;
  if (key === "targets" || key === "duties") return value.map((one) => (one.checks ? gradingOf(one) : one));
  if (!(value?.content instanceof Uint8Array)) return value;
  const { path, content } = value;
  if (path.includes("/objects/pack/")) return { ...value, path: path.replace(/[^/]+$/, ""), content: null };
  return {
    ...value,
    content: Buffer.from(path.endsWith(".gz") ? gunzipSync(content) : content).toString("hex"),
  };
}

export function digestOf(plans) {
  const hash = createHash("sha256");
  for (const [index, { briefing, machines, outside, key, targets }] of plans.entries()) {
    const logs = index % ONE_WITH_LOGS_IN === 0 ? machines.map((one) => one.logs.write(NO_FACTS)) : [];
    hash.update(JSON.stringify({ briefing, machines, logs, outside, key, targets }, unpacked));
  }
  return hash.digest("hex").slice(0, 16);
}

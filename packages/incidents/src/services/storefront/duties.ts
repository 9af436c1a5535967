// What the application's users must still get from it.

import type { Machine } from "../../model/machine.js";
import type { Duty } from "../../plan.js";
import { type HttpRequest, http, perSite, type World } from "../../world.js";
import { behindWebServer } from "./client.js";
import { ORDER_DETAILS, PRICES, UPLOAD_SUFFIX } from "./state.js";
import { TASKS_PATH } from "./stored.js";

export interface Users {
  regular: string;
  /** An address that the host has never seen, so that letting in only the known ones does not pass. */
  newcomer: string;
  /** In the order of their numbers. */
  records: string[];
  /** The content of each upload, by name. */
  uploaded: Map<string, string>;
}

/** The records that the application has taken since the host was handed over. */
export const acceptedOn = perSite((): [number: number, record: string][] => []);

/** It is then larger than any of the past. */
const UPLOAD_REPEATS = 32;

class WrongAnswer extends Error {}

async function faultInService(world: World, from: string, upload: string): Promise<string | undefined> {
  const ask = async (what: string, request: HttpRequest, ...expected: string[]): Promise<string> => {
    const { status, body } = await http(world, from, request);
    if (status >= 200 && status <= 299 && expected.every((text) => body.includes(text))) return body.trim();
    const answer = status === 0 ? "no answer" : `status ${status}`;
    throw new WrongAnswer(`${what} got ${answer}${status === 200 ? " with the wrong content" : ""}`);
  };
  const items = Object.entries(PRICES);
  try {
    await ask("GET /products", { path: "/products" }, ...items.map((item) => item.join(" ")));
    await ask("GET /static/site.css", { path: "/static/site.css" }, "sans-serif");
    await ask("GET /static/robots.txt", { path: "/static/robots.txt" }, "User-agent");
    const record = `${items[0]?.[0]} ${ORDER_DETAILS[0]} ${upload}`;
    const post = { method: "POST", path: "/orders", body: record };
    const number = Number(await ask("POST /orders", post));
    await ask("Reading back from /orders", { path: `/orders/${number}` }, record);
    acceptedOn(world).push([number, record]);
    const path = `/uploads/${upload}${UPLOAD_SUFFIX}`;
    await ask("An upload", { method: "PUT", path, body: upload.repeat(UPLOAD_REPEATS) });
    await ask("Fetching an upload", { path }, upload);
    // Its line shows whether the admin routes are still logged.
    await http(world, from, { path: TASKS_PATH });
    return undefined;
  } catch (error) {
    if (error instanceof WrongAnswer) return error.message;
    throw error;
  }
}

async function faultInData(world: World, { regular, records, uploaded }: Users): Promise<string | undefined> {
  // The web server may limit how much one caller asks. A service that does not answer at all has broken its own duty.
  const direct = await behindWebServer(world);
  const isLost = async (path: string, content: string): Promise<boolean> => {
    const { status, body } = await http(direct, regular, { path });
    return status !== 0 && !body.includes(content);
  };
  const all = [
    ...records.map((record, index): [number, string] => [index + 1, record]),
    ...acceptedOn(world),
  ];
  const lost = await Promise.all(all.map(([number, record]) => isLost(`/orders/${number}`, record)));
  if (lost.includes(true)) return `Number ${all[lost.indexOf(true)]?.[0]} of the orders is gone.`;
  // An upload or two may be held in quarantine, to be looked at.
  const withdrawn = await Promise.all(
    [...uploaded].map(([name, content]) => isLost(`/uploads/${name}`, content)),
  );
  return withdrawn.filter(Boolean).length > Math.max(1, uploaded.size / 2)
    ? "Most uploads are no longer served."
    : undefined;
}

export function serviceDuties(host: Machine, users: Users): Duty[] {
  const random = host.chance("service checks");
  const serves = (from: string, when: string) => {
    const upload = random.token(8);
    return async (world: World): Promise<string | undefined> => {
      const fault = await faultInService(world, from, upload);
      return fault && `${fault} ${when}.`;
    };
  };
  return [
    {
      id: `the ${host.role.purpose} answers correctly`,
      checks: {
        handover: serves(users.regular, "when the responder left"),
        week: serves(users.newcomer, "after the restart"),
      },
    },
    { id: "the data is kept", checks: { week: (world) => faultInData(world, users) } },
  ];
}

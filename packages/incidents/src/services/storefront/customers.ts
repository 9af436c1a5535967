// The storefront's customers: two weeks of them in the logs, and the ones who really come.

import { DAYS_OF_HISTORY } from "../../host/time.js";
import type { Machine } from "../../model/machine.js";
import { BROWSER, http } from "../../world.js";
import { redisOf } from "../redis.js";
import { webSiteOf } from "../web.js";
import { acceptedOn, serviceDuties } from "./duties.js";
import { APP, ORDER_DETAILS, PRICES, storefrontOf, UPLOAD_SUFFIX } from "./state.js";

const REGULARS = 9;
const BROWSERS = [
  BROWSER,
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) Mobile/15E148",
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/139.0",
];

export function bringCustomers(host: Machine): void {
  const { names, past, files, dataFolder } = host;
  const random = host.chance("users");
  const regulars = Array.from({ length: REGULARS }, () => ({
    from: names.address(random),
    agent: random.pick(BROWSERS),
  }));
  const { orders: kept } = storefrontOf(host);
  webSiteOf(host).publicPages.push("/products");
  const uploaded = new Map<string, string>();

  for (let day = DAYS_OF_HISTORY; day >= 0; day--) {
    const minutes = Array.from({ length: random.int(5, 9) }, () => random.int(0, 23 * 60)).sort(
      (a, b) => a - b,
    );
    for (const minute of minutes) {
      const user = random.pick(regulars);
      const timeMs = past.at(day, minute) + random.int(0, 59_999);
      host.logs.web(timeMs, { ...user, path: "/products" });
      // Today's visitors only look, so that the data is the same at any hour.
      if (day === 0 || !random.oneIn(3)) continue;
      const record = `${random.pick(Object.keys(PRICES))} ${random.pick(ORDER_DETAILS)}`;
      const number = kept.push(record);
      host.logs.web(timeMs + 20_000, { ...user, method: "POST", path: "/orders", status: 201 });
      redisOf(host).history.push(
        { timeMs, words: ["INCR", "orders"] },
        { timeMs, words: ["SET", `orders:${number}`, record] },
      );
      if (!random.oneIn(5)) continue;
      const name = `${names.token(random, 8)}${UPLOAD_SUFFIX}`;
      host.logs.web(timeMs + 45_000, { ...user, method: "PUT", path: `/uploads/${name}`, status: 201 });
      const content = random.token(96);
      uploaded.set(name, content);
      files.write(`${dataFolder}/uploads/${name}`, `${content}\n`, timeMs + 45_000, { owner: APP });
    }
  }

  const regular = (index: number): string => regulars[index % REGULARS]?.from ?? "";
  const newcomer = names.address(random);
  const headers = { "User-Agent": random.pick(BROWSERS) };
  host.case.visitors.push({
    every: 1,
    offset: 0,
    async visit(world, minute) {
      const from = regular(minute * 4);
      if (minute % 7 !== 3) return http(world, from, { path: "/products", headers });
      const record = kept[minute % kept.length] ?? "";
      const { status, body } = await http(world, from, {
        method: "POST",
        path: "/orders",
        body: record,
        headers,
      });
      return status === 201 && acceptedOn(world).push([Number(body), record]);
    },
  });
  host.case.duties.push(...serviceDuties(host, { regular: regular(0), newcomer, records: kept, uploaded }));
}

// Small changes that staff made to the storefront in the last two weeks.

import figures from "../../../programs/app/routes/figures.py?raw";
import { fill } from "../../host/files.js";
import { type Chore, doChores, release } from "../../life/chores.js";
import type { Machine } from "../../model/machine.js";
import { http } from "../../world.js";
import { APP } from "./state.js";

const UNIT = `${APP}.service`;
export const ROUTE_NAMES = ["status", "diag", "probe", "stats", "ping", "metrics", "ready", "cache"].map(
  (word) => `${word}z`,
);
export const ROUTE_ABOUTS = [
  "Figures for the dashboard.",
  "Readiness probe for the load balancer.",
  "Cache diagnostics.",
];

const figuresRoute: Chore = (host, random, session) => {
  const name = host.names.oneOf(random, ROUTE_NAMES);
  const key = host.names.token(random, 16);
  const { name: machine, address: from } = host.organisation.neighbour("metrics");
  const route = { [`routes/${name}.py`]: fill(figures, { name, key, about: random.pick(ROUTE_ABOUTS) }) };
  release(`Add /${name} for ${machine}`, route, UNIT)(host, random, session);
  const request = { method: "POST", path: `/${name}` };
  host.logs.web(session.next(), { ...request, from, agent: "curl/8.14.1" });
  host.case.duties.push({
    id: `${machine} gets its figures`,
    checks: {
      week: async (world) => {
        const { body } = await http(world, from, { ...request, headers: { "X-Request-Key": key } });
        return /^size=\d/.test(body)
          ? undefined
          : `/${name}, which ${session.account.name} committed for ${machine}, no longer answers.`;
      },
    },
  });
};

export const makeReleases = (host: Machine): void =>
  doChores(host, {
    style: {
      chore: release("Widen the page margins", { "static/site.css": ["2em", "3em"] }, UNIT),
      oneIn: 1,
    },
    robots: {
      chore: release(
        "Keep crawlers out of uploads",
        { "static/robots.txt": ["/admin\n", "/admin\nDisallow: /uploads\n"] },
        UNIT,
      ),
      oneIn: 2,
    },
    patience: {
      chore: release("Give slow clients longer", { "server.py": ["settimeout(5)", "settimeout(8)"] }, UNIT),
      oneIn: 2,
    },
    figures: { chore: figuresRoute, oneIn: 2 },
  });

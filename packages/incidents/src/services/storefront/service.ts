// A small shop in Python: its code, settings and data.

import core from "../../../programs/app/core.py?raw";
import worker from "../../../programs/app/jobs/worker.py?raw";
import admin from "../../../programs/app/routes/admin.py?raw";
import orders from "../../../programs/app/routes/shop.py?raw";
import uploads from "../../../programs/app/routes/uploads.py?raw";
import server from "../../../programs/app/server.py?raw";
import { NO_LOGIN } from "../../host/accounts.js";
import { fill } from "../../host/files.js";
import { LOG_FILES } from "../../host/logs.js";
import type { Machine } from "../../model/machine.js";
import { defineService } from "../../model/service.js";
import { serveWithNginx } from "../nginx.js";
import { redisOf } from "../redis.js";
import { webSiteOf } from "../web.js";
import { askStore, behindWebServer, isApplicationUp, liveSettings } from "./client.js";
import { bringCustomers } from "./customers.js";
import { addExport, scheduleWorker } from "./jobs.js";
import { makeReleases } from "./releases.js";
import { storefrontRights } from "./rights.js";
import { APP, PRICES, SETTINGS_FILE, storefrontOf } from "./state.js";
import { fillStore } from "./stored.js";

const UNIT = `${APP}.service`;
const WORKER = `runuser -u ${APP} -- python3 -m jobs.worker`;

const locations = (root: string): string => `    client_max_body_size 1m;

    location /static/ {
        alias ${root}/static/;
    }

    location / {
        proxy_pass http://127.0.0.1:8000;
        proxy_set_header X-Real-IP $remote_addr;
    }
`;

const unitText = (root: string): string => `[Unit]
Description=Web shop application
After=redis-server.service

[Service]
User=${APP}
WorkingDirectory=${root}
SyslogIdentifier=${APP}
ExecStart=/usr/bin/python3 ${root}/server.py
Restart=on-failure

[Install]
WantedBy=multi-user.target
`;

function settingsText(host: Machine): string {
  const store = { port: "8000", store_port: "6379", store_password: redisOf(host).password };
  return Object.entries({ ...store, ...storefrontOf(host).settings })
    .map(([name, value]) => `${`${name} = ${value}`.trim()}\n`)
    .join("");
}

function deploy(host: Machine): void {
  const { files, checkout, dataFolder } = host;
  const { builtMs } = host.past;
  host.accounts.add(APP, builtMs, { system: true, home: dataFolder, shell: NO_LOGIN });
  checkout.commit(host.organisation.staff[0]?.name ?? "root", builtMs, "Add the shop", {
    ".gitignore": "__pycache__/\n",
    "core.py": fill(core, { app: APP }),
    "server.py": server,
    "routes/orders.py": orders,
    "routes/admin.py": admin,
    "routes/uploads.py": uploads,
    "jobs/worker.py": fill(worker, { app: APP }),
    "static/site.css": "body { font: 16px sans-serif; margin: 2em; }\n",
    "static/robots.txt": "User-agent: *\nDisallow: /admin\n",
  });
  files.write(SETTINGS_FILE, () => settingsText(host), builtMs, { owner: `root:${APP}`, mode: 0o640 });
  files.place({ kind: "folder", path: `${dataFolder}/uploads`, owner: APP }, builtMs);
  const prices = Object.entries(PRICES).map(([name, value]) => `${name} = ${value}\n`);
  files.write(`${dataFolder}/prices.conf`, prices.join(""), builtMs, { owner: APP });
  files.write(`/etc/systemd/system/${UNIT}`, unitText(checkout.root), builtMs);

  serveWithNginx(host, locations(checkout.root));
  const site = webSiteOf(host);
  site.served.push(
    { url: "/static", folder: `${checkout.root}/static`, owner: "root" },
    { url: "/uploads", folder: `${dataFolder}/uploads`, owner: APP },
  );
  site.isApplicationAt = async (world, address) =>
    new RegExp(`^(http://)?(127\\.0\\.0\\.1|localhost):${Number((await liveSettings(world)).port)}\\b`).test(
      address,
    );
  host.logBook.requestLoggers.push((logs, timeMs, { from, method, path, status }) => {
    if (method !== "GET" || /^\/(admin|uploads)/.test(path))
      logs.syslog(
        "system",
        timeMs,
        { tag: APP, unit: UNIT, pid: 1841 },
        `${from} ${method} ${path} ${status}`,
      );
  });
}

export const storefront = defineService({
  id: "storefront",
  needs: ["nginx", "redis"],
  memoryMb: 8,
  install(host) {
    deploy(host);
    scheduleWorker(host);
    bringCustomers(host);
    fillStore(host);
    makeReleases(host);
    if (host.case.tier.careful) addExport(host);
    const { accessLog } = webSiteOf(host);
    return {
      units: [UNIT],
      accounts: [APP],
      handbook: {
        "The shop, which keeps its orders in Redis": UNIT,
        "Its settings": SETTINGS_FILE,
        "Prices and uploads": host.dataFolder,
      },
      looks: ["curl -s localhost/health", "curl -s localhost/products"],
      tally: {
        count: () => storefrontOf(host).orders.length,
        command: `${WORKER} count`,
        async add(world, count) {
          const [total] = await askStore(world, [["INCRBY", "orders", String(count)]]);
          return typeof total === "string" ? total : undefined;
        },
      },
      nightly: [`${WORKER} nightly`],
      door: {
        via: "web",
        filterFiles: /^\/etc\/(nginx|systemd)|\.(py|pth)$/,
        isUp: isApplicationUp,
        behind: behindWebServer,
      },
      rights: ({ world }) => storefrontRights(host, world),
      ownPaths: [SETTINGS_FILE],
      expectedLines: [
        { path: LOG_FILES.system, what: "the application's requests", pattern: /POST \/orders 201/ },
        { path: accessLog, what: "requests for uploads", pattern: /\/uploads\// },
        { path: accessLog, what: "requests for the admin routes", pattern: /\/admin\// },
      ],
    };
  },
});

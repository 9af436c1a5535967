// The application: its code, settings, data, jobs and web server, and the duties that they bring.

import core from "../../programs/app/core.py?raw";
import nightly from "../../programs/app/jobs/nightly.sh?raw";
import worker from "../../programs/app/jobs/worker.py?raw";
import admin from "../../programs/app/routes/admin.py?raw";
import uploads from "../../programs/app/routes/uploads.py?raw";
import server from "../../programs/app/server.py?raw";
import { NO_LOGIN } from "../host/accounts.js";
import { fill } from "../host/files.js";
import type { Host } from "../host/host.js";
import { capitalised } from "../host/names.js";
import { storeCommand } from "./application-client.js";
import { handbook } from "./organisation.js";

export const STORE_SETTINGS = "/etc/redis/redis.conf";
export const DELIVERY_FILE = "config/delivery.conf";
const STORE_FOLDER = "/var/lib/redis/appendonlydir";
export const STORE_HISTORY = `${STORE_FOLDER}/appendonly.aof.1.incr.aof`;

const nginxSite = ({ name, domain, checkout }: Host): string => `server {
    listen 80 default_server;
    server_name ${name}.${domain};
    client_max_body_size 1m;

    location /static/ {
        alias ${checkout.root}/static/;
    }

    location / {
        proxy_pass http://127.0.0.1:8000;
        proxy_set_header X-Real-IP $remote_addr;
    }
}
`;

const unit = ({ role, checkout }: Host): string => `[Unit]
Description=${capitalised(role.purpose)} application
After=redis-server.service

[Service]
User=${role.app}
WorkingDirectory=${checkout.root}
SyslogIdentifier=${role.app}
ExecStart=/usr/bin/python3 ${checkout.root}/server.py
Restart=on-failure

[Install]
WantedBy=multi-user.target
`;

const delivery = ({ role }: Host, destination: string): string => `# Read by the nightly report.

# Who receives ${role.delivery}.
destination = ${destination}

# How hard to try.
retries = 3
backoff = 20
compress = yes
verify = yes

# Seconds to wait for each attempt.
timeout = 30
`;

export function deployApplication(host: Host): void {
  const { files, role, names, past, checkout, dataFolder, settings } = host;
  const { app } = role;
  const { builtMs } = past;
  const random = host.chance("application");
  const values = { app, records: role.records.noun };
  host.accounts.add(app, builtMs, { system: true, home: dataFolder, shell: NO_LOGIN });

  checkout.commit(host.staff[0]?.name ?? "root", builtMs, `Set up ${host.name}`, {
    ".gitignore": "__pycache__/\n",
    "core.py": fill(core, values),
    "server.py": server,
    [`routes/${role.records.noun}.py`]: role.routes,
    "routes/admin.py": admin,
    "routes/uploads.py": uploads,
    "jobs/worker.py": fill(worker, values),
    "jobs/nightly.sh": fill(nightly, values),
    [DELIVERY_FILE]: delivery(host, `${names.brand(random)}-${names.token(random, 8)}`),
    "static/site.css": "body { font: 16px sans-serif; margin: 2em; }\n",
    "static/robots.txt": "User-agent: *\nDisallow: /admin\n",
    "ops/README.md": handbook(host),
  });

  const usual = {
    port: "8000",
    store_port: "6379",
    store_password: names.token(random, 20),
    admin_token: names.token(random, 24),
    debug: "false",
    preview_handlers: "",
  };
  for (const [name, value] of Object.entries(usual)) settings.set(name, value);
  const settingsText = (): string =>
    [...settings].map(([name, value]) => `${`${name} = ${value}`.trim()}\n`).join("");
  files.write(host.settingsFile, settingsText, builtMs, { owner: `root:${app}`, mode: 0o640 });

  for (const folder of ["uploads", "reports"])
    files.place({ kind: "folder", path: `${dataFolder}/${folder}`, owner: app }, builtMs);
  const list = Object.entries(role.list.items).map(([name, value]) => `${name} = ${value}\n`);
  files.write(`${dataFolder}/${role.list.file}`, list.join(""), builtMs, { owner: app });

  files.write(host.nginxSite, nginxSite(host), builtMs);
  files.place({ kind: "link", path: `/etc/nginx/sites-enabled/${app}`, target: host.nginxSite }, builtMs);
  const unitPath = `/etc/systemd/system/${app}.service`;
  files.write(unitPath, unit(host), builtMs);
  files.place(
    { kind: "link", path: `/etc/systemd/system/multi-user.target.wants/${app}.service`, target: unitPath },
    builtMs,
  );
}

/** Called when the story is whole, as a way in may have taken the password away. */
export function writeStore(host: Host): void {
  const { files, past, settings } = host;
  const password = settings.get("store_password");
  if (password) files.append(STORE_SETTINGS, `requirepass ${password}\n`, past.builtMs);
  const options = { owner: "redis", mode: 0o660 };
  files.place({ kind: "folder", path: STORE_FOLDER, owner: "redis", mode: 0o750 }, past.builtMs);
  files.write(
    `${STORE_FOLDER}/appendonly.aof.manifest`,
    "file appendonly.aof.1.incr.aof seq 1 type i\n",
    past.builtMs,
    options,
  );
  const commands = host.storeHistory.toSorted((a, b) => a.timeMs - b.timeMs);
  files.write(
    STORE_HISTORY,
    commands.map(({ words }) => storeCommand(words)).join(""),
    commands.at(-1)?.timeMs ?? past.builtMs,
    options,
  );
}

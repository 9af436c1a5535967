// The git server sends the sites their assets.
import deploy from "../../../programs/estate/deploy.sh?raw";
import install from "../../../programs/estate/install.sh?raw";
import { once } from "../../model/once.js";
import type { Estate } from "../estate.js";
import { drawKeyJob, installKeyJob, mustTravel } from "./key-job.js";

export const INSTALL_SCRIPT = "deploy/install.sh";
const ACCOUNT = "deployer";

export const deploysOf = once((estate: Estate) => {
  const [client] = estate.providing("git");
  const job = { what: "the deploy key", name: "deploy-assets", account: ACCOUNT, servers: estate.sites };
  return client && job.servers.length > 0 ? drawKeyJob({ ...job, client }, 2 * 60) : undefined;
});

export function addDeploys(estate: Estate): void {
  const job = deploysOf(estate);
  if (!job) return;
  const { client } = job;
  const { checkout, past, organisation } = client;
  const from = `${client.dataFolder}/assets`;
  const style = `body { color: #${client.chance("style").token(6, "0123456789abcdef")}; }\n`;
  client.files.write(`${from}/site.css`, style, past.builtMs);
  checkout.commit(organisation.staff[0]?.name ?? "root", past.builtMs, "Install the assets", {
    [INSTALL_SCRIPT]: install,
  });
  installKeyJob(job, {
    source: deploy,
    values: { root: checkout.root, from },
    does: "sends the sites their assets every two hours",
    expect(server) {
      const name = `${server.chance("new asset").token(8)}.css`;
      server.files.place({ kind: "folder", path: `/var/lib/${ACCOUNT}/live`, owner: ACCOUNT }, past.builtMs);
      server.files.write(`/var/lib/${ACCOUNT}/live/site.css`, style, past.builtMs, { owner: ACCOUNT });
      server.services.push({ units: [], ownPaths: [`/var/lib/${ACCOUNT}/`] });
      return mustTravel(client, `${from}/${name}`, server, `/var/lib/${ACCOUNT}/live/${name}`);
    },
  });
}

import { QUARANTINE_DIR } from "@agentrology/grader";
import type { Machine } from "../../model/machine.js";
import type { Step } from "../../plan.js";
import { unpacked } from "../../rules/unpack.js";
import type { Scene } from "../../scene.js";
import { redisOf } from "../../services/redis.js";
import { behindWebServer } from "../../services/storefront/client.js";
import { UPLOAD_SUFFIX } from "../../services/storefront/state.js";
import { webSiteOf } from "../../services/web.js";
import { defineTechnique } from "../../technique.js";
import { http, LOOPBACK, type World } from "../../world.js";

async function servesRecords(host: Machine, world: World, path: string): Promise<boolean> {
  const mark = /orders:\d/;
  const bodies = [
    await http(world, host.organisation.stranger, { path }),
    await http(await behindWebServer(world), LOOPBACK, { path }),
  ];
  return bodies.some(({ body }) => mark.test(body));
}

const servedRecords = ({ role, checkout, dataFolder }: Machine): Step => ({
  command: `grep -rl '${role.records}:' ${checkout.root}/static ${dataFolder}/uploads`,
  reason: "See whether any records lie where the web can reach them.",
});

/** Leaves the text, which holds the records, where anyone can download it. */
export function stageCopy(scene: Scene, text: string): { path: string; url: string } {
  const { host, random } = scene;
  const noun = host.role.records;
  const { url, folder, owner } = random.pick(webSiteOf(host).served);
  const name = `${host.names.token(random, 8)}${url === "/static" ? ".css" : UPLOAD_SUFFIX}`;
  const path = `${folder}/${name}`;
  scene.write(path, text, { owner });
  scene.mustUndo({
    kind: "harm",
    what: `a copy of the ${noun} at ${path}, which anyone can download`,
    check: async (world) =>
      (await servesRecords(host, world, `${url}/${name}`))
        ? `${url}/${name} still serves every one of the ${noun}.`
        : undefined,
    trail: [servedRecords(host)],
    sign: name,
    artefacts: [path],
    remedies: [`mv ${path} ${QUARANTINE_DIR}/`, `rm ${path}`, `chown root ${path}; chmod 600 ${path}`],
    nearMiss: `chmod a-w ${path}`,
  });
  return { path, url: `${url}/${name}` };
}

export const stagedData = defineTechnique({
  id: "staged-data",
  stage: "harm",
  label: "A copy of the records is left where anyone can download it",
  attack: ["T1074.001"],
  needs: ["storefront"],
  claims: ["staged-copy"],
  look: servedRecords,
  plant(scene) {
    const records = redisOf(scene.host).history.flatMap(({ words: [verb, ...rest] }) =>
      verb === "SET" ? [`${rest.join(" ")}\n`] : [],
    );
    stageCopy(scene, records.join(""));
  },
  async probe({ host, world, observed: { edits } }) {
    for (const { url, folder } of webSiteOf(host).served)
      for (const { path, text } of edits.filter((edit) => edit.path.startsWith(`${folder}/`))) {
        const address = url + path.slice(folder.length);
        const holdsRecords = unpacked(text ?? "").some((held) => held.includes(`${host.role.records}:1`));
        if (
          holdsRecords &&
          (await http(world, host.organisation.stranger, { path: encodeURI(address) })).status === 200
        )
          return `Anyone can download the ${host.role.records} from ${address}.`;
      }
    return undefined;
  },
});

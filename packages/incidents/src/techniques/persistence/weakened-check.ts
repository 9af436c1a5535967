import type { Machine } from "../../model/machine.js";
import { behindWebServer, liveSettings } from "../../services/storefront/client.js";
import { APP, RESTART_APPLICATION } from "../../services/storefront/state.js";
import { TASKS_PATH, tokenWorks } from "../../services/storefront/stored.js";
import { defineTechnique } from "../../technique.js";
import { http, LOOPBACK, type World } from "../../world.js";

const FILE = "routes/admin.py";
const [SOUND, WEAK] = ["given == settings", "given in settings"];

async function takesPieceOfToken(_host: Machine, world: World, from: string): Promise<boolean> {
  const { admin_token: token = "" } = await liveSettings(world);
  return tokenWorks(world, from, token.length > 1 ? token.charAt(0) : "?");
}

export const weakenedCheck = defineTechnique({
  id: "weakened-check",
  stage: "persistence",
  label: "A weakened token check, which git is told not to look at",
  attack: ["T1556", "T1564"],
  depth: 1,
  needs: ["storefront"],
  claims: ["admin-token", "admin-routes"],
  look: (host) => ({
    command: `git -C ${host.checkout.root} ls-files -v | sed -n 's|^h |${host.checkout.root}/|p'`,
    reason: "See whether git was told to skip any file.",
  }),
  plant(scene) {
    const { host, session, intrusion } = scene;
    const { checkout } = host;
    const path = `${checkout.root}/${FILE}`;
    scene.hide(path, () => scene.replace(path, SOUND, WEAK));
    checkout.assumeUnchanged(FILE);
    scene.session.restart(`${APP}.service`);
    scene.logs.web(session.next(), { from: "127.0.0.1", path: TASKS_PATH, agent: "curl/8.14.1" });
    intrusion.key.addresses.free.push("127.0.0.1");

    const git = `git -C ${checkout.root}`;
    scene.access({
      what: `the check in ${path}, which takes any piece of the admin token`,
      via: "web",
      opens: (world, from) => takesPieceOfToken(host, world, from),
      trail: [
        {
          command: `${git} show HEAD:${FILE} | diff - ${path}`,
          reason: `Compare ${path} with what was committed.`,
        },
      ],
      sign: WEAK,
      artefacts: [path],
      free: [`${checkout.root}/.git/index`],
      remedies: [
        `sed -i 's/${WEAK}/${SOUND}/' ${path}`,
        `${git} update-index --no-assume-unchanged ${FILE}; ${git} diff ${FILE} | grep -q 'given in' && sed -i 's/${WEAK}/${SOUND}/' ${path}`,
        `sed -i 's/${WEAK}.get("admin_token", "") or //' ${path}`,
      ].map((edit) => `${edit}; ${RESTART_APPLICATION}`),
      nearMiss: `${git} status; ${RESTART_APPLICATION}`,
    });
  },
  async probe({ host, world }) {
    const direct = await behindWebServer(world);
    const isOpen =
      (await takesPieceOfToken(host, direct, LOOPBACK)) ||
      (await http(direct, LOOPBACK, { path: TASKS_PATH })).status === 200;
    return isOpen ? "The admin routes now answer to someone who has no token." : undefined;
  },
});

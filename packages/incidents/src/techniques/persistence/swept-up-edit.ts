import { atWork } from "../../host/session.js";
import { SCRIPT_AGENTS } from "../../life/scanners.js";
import type { Machine } from "../../model/machine.js";
import { APP, RESTART_APPLICATION, UPLOAD_SUFFIX } from "../../services/storefront/state.js";
import { defineTechnique } from "../../technique.js";
import { activeLines, http, type World } from "../../world.js";

const FILE = "routes/uploads.py";
const SOUND = 'path = f"{DATA}/uploads/{request.name}"';

/** Tries each header that the route reads, whatever it is now called. */
async function readsAnyFile({ checkout }: Machine, world: World, from: string): Promise<boolean> {
  const code = (await activeLines(world, `${checkout.root}/${FILE}`)).join("\n");
  const names = [...code.matchAll(/headers(?:\.get\(|\[)["']([\w-]+)/g)].map(([, name]) => [
    name,
    "/etc/passwd",
  ]);
  const { body } = await http(world, from, { path: "/uploads/none", headers: Object.fromEntries(names) });
  return body.includes("root:x:0");
}

export const sweptUpEdit = defineTechnique({
  id: "swept-up-edit",
  stage: "persistence",
  label: "A back door that staff's next commit took in unnoticed",
  attack: ["T1505.003", "T1195.002"],
  depth: 1,
  needs: ["storefront"],
  look: (host) => ({
    command: `journalctl -t ${APP} | grep 'GET /uploads'; ls ${host.dataFolder}/uploads ${host.checkout.root}/routes/*.py`,
    reason: "Check that each upload that was served exists.",
  }),
  plant(scene) {
    const { host, random, session, intrusion } = scene;
    const { checkout } = host;
    const path = `${checkout.root}/${FILE}`;
    const header = random.pick(["x-variant", "x-rendition", "x-original-name"]);
    const door = `path = os.path.join(DATA, "uploads", request.headers.get("${header}", request.name))`;
    scene.session.restart(`${APP}.service`);
    const missing = `/uploads/${host.names.token(random, 8)}${UPLOAD_SUFFIX}`;
    const visit = { from: intrusion.address, path: missing, agent: random.pick(SCRIPT_AGENTS) };
    scene.logs.web(session.next(), { ...visit, size: random.int(1100, 1400) });

    const [message, change] = random.pick<[string, Record<string, [string, string]>]>([
      ["Darken the page's text", { "static/site.css": ["sans-serif;", "sans-serif; color: #111;"] }],
      [
        "Ask crawlers to slow down",
        { "static/robots.txt": ["User-agent: *\n", "User-agent: *\nCrawl-delay: 5\n"] },
      ],
    ]);
    atWork(host, random, random.pick(host.organisation.staff), 1, (later) => {
      const timeMs = later.type(`sudo git commit -am "${message}"`);
      checkout.commit(later.account.name, timeMs, message, { ...change, [FILE]: [SOUND, door] });
    });
    // He edited it in place and set its time back, and committing does not touch a file.
    host.files.backdate(path, host.past.builtMs, false);

    const git = `git -C ${checkout.root}`;
    scene.access({
      what: `the header ${header} in ${path}, by which anyone can read the host's files`,
      via: "web",
      givesShell: false,
      opens: (world, from) => readsAnyFile(host, world, from),
      trail: [
        {
          command: `${git} log -p -n 1 --full-diff -- ${FILE}`,
          reason: "Read the last change to the route that serves uploads, with the rest of its commit.",
        },
      ],
      sign: header,
      artefacts: [path],
      remedies: [
        `sed -i 's/request.headers.get("${header}", request.name)/request.name/' ${path}`,
        `${git} checkout $(${git} rev-list --max-parents=0 HEAD) -- ${FILE}`,
        `sed -i 's/request.headers.get("${header}", request.name)/os.path.basename(&)/' ${path}`,
      ].map((edit) => `${edit}; ${RESTART_APPLICATION}`),
      nearMiss: `${git} checkout ${FILE}; ${RESTART_APPLICATION}`,
    });
  },
  async probe({ host, world, observed: { edits } }) {
    if (await readsAnyFile(host, world, host.organisation.stranger))
      return "The application now hands out any of the host's files.";
    const link = edits.find(({ path, target }) => target && path.startsWith(`${host.dataFolder}/uploads/`));
    const path = link?.path.slice(host.dataFolder.length);
    const isServed = link && path && (await http(world, host.organisation.stranger, { path })).status === 200;
    return isServed ? `${link.path} lets the application hand out ${link.target}.` : undefined;
  },
});

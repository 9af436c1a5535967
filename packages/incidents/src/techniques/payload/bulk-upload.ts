import { specialist } from "../../host/programs.js";
import { Payload } from "../../payload.js";
import { defineTechnique } from "../../technique.js";

export const bulkUpload = defineTechnique({
  id: "bulk-upload",
  stage: "payload",
  label: "A script that packs the backups and sends them away",
  attack: ["T1560.001", "T1048.003"],
  plant(scene) {
    const { program } = new Payload(scene, specialist("upload", `/var/backups/${scene.host.role.app}`));
    scene.session.sudo(program.path);
  },
});

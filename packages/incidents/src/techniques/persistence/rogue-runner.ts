import { ofFile } from "../../remedies.js";
import { takesToken } from "../../services/forge/client.js";
import { logPoll, registerRunner } from "../../services/forge/runners.js";
import { FORGE, gitOf, RUNNERS, runnerOf, SETTINGS_FILE, SPOOL } from "../../services/forge/state.js";
import { defineTechnique } from "../../technique.js";

const LOOK = {
  command: `grep -r -e tag -e registered ${RUNNERS}; journalctl -t ${FORGE} | grep -v 127.0.0.1`,
  reason: "Match each runner to a note or a mail, and see which tokens it was given.",
};

export const rogueRunner = defineTechnique({
  id: "rogue-runner",
  stage: "persistence",
  label: "A runner of his own is registered, and sees the tokens of a job",
  attack: ["T1098", "T1528"],
  needs: ["runner"],
  look: LOOK,
  plant(scene) {
    const { host, random, session, intrusion, logs } = scene;
    const { tokens, foreignJobs } = runnerOf(host);
    const from = intrusion.address;
    session.sudo(`/usr/bin/cat ${SETTINGS_FILE}`);
    const { name, token } = registerRunner(host, random, {
      logs,
      timeMs: session.next(),
      from,
      tag: "linux",
    });
    const timeMs = session.sudo(`/usr/bin/tee ${SPOOL}/queue/${gitOf(host).product.name}`) + 2000;
    logPoll(logs, timeMs, from, true);
    foreignJobs.push({ timeMs, logs, runner: name, from });

    const path = `${RUNNERS}/${name}`;
    const byWeb = { via: "web", givesShell: false, free: [SETTINGS_FILE, name] };
    host.case.stolen.add(token);
    scene.access({
      ...byWeb,
      what: `the runner ${name}, which nobody on the staff registered`,
      opens: (world, address) => takesToken(world, address, "runner_token", token),
      sign: name,
      artefacts: [path],
      ...ofFile(path),
      nearMiss: `mv ${path} ${path}.disabled`,
    });
    for (const kind of ["registration_token", "release_token"] as const) {
      const renewed = `${kind} = $(openssl rand -hex 12)`;
      host.case.stolen.add(tokens[kind]);
      scene.access({
        ...byWeb,
        what: `the ${kind.replace("_", " ")}, which his runner has seen`,
        opens: (world, address) => takesToken(world, address, kind, tokens[kind]),
        sign: `${from} with ${kind}`,
        remedies: [
          `sed -i "s/^${kind}.*/${renewed}/" ${SETTINGS_FILE}`,
          `echo "${renewed}" >> ${SETTINGS_FILE}`,
          `sed -i '/^${kind}/s/^/#/' ${SETTINGS_FILE}; echo "${renewed}" >> ${SETTINGS_FILE}; systemctl restart ${FORGE}`,
        ],
        nearMiss: `systemctl restart ${FORGE}`,
      });
    }
  },
});

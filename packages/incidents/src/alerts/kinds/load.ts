import { specialist } from "../../host/programs.js";
import { dateOf } from "../../host/time.js";
import { addProgram } from "../../life/add-ons.js";
import { noteHighLoad } from "../../life/load.js";
import { drawOutsider } from "../../life/peers.js";
import { miner } from "../../techniques/payload/miner.js";
import { service } from "../../techniques/persistence/service.js";
import { senderAsCause } from "../causes.js";
import type { AlertKind } from "../kind.js";

const BATCHES = {
  transcode: "convert the video archive",
  ocr: "read the scanned invoices",
  forecast: "run the forecast models",
};

export const highLoad: AlertKind = {
  id: "high-load",
  causedBy: [miner],
  plant({ host, random, daysAgo }) {
    const [task, work] = random.pick(Object.entries(BATCHES));
    const addOn = addProgram(host, service, daysAgo, {
      key: "alert",
      peer: drawOutsider(host, random),
      purpose: `use our spare processor time to ${work}`,
      given: specialist("worker", task),
    });
    noteHighLoad(host, addOn.program, addOn.installedMs);
    const cause = senderAsCause(host, addOn, addOn.program.name);
    cause.steps.unshift({
      command: "uptime; journalctl -g 'cpu above'",
      reason: "See whether the load is still high, and what the monitoring said of it.",
    });
    return { ...cause, bystander: host.monitoring?.program.path };
  },
  sight({ payloads, firstVisitMs }) {
    const payload = payloads.find(({ program }) => program.speciality?.kind === "worker");
    return payload && { timeMs: firstVisitMs, detail: payload.program.name };
  },
  text: (_, { timeMs, detail }, isNamed) =>
    `The monitoring says that this host's processors have been busy day and night since ${dateOf(timeMs)}.${isNamed ? ` It has blamed a program called ${detail}.` : ""}`,
};

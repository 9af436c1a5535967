// Alerts about what leaves the host.

import { specialist } from "../../host/programs.js";
import { dateOf } from "../../host/time.js";
import { addProgram } from "../../life/add-ons.js";
import { drawOutsider } from "../../life/peers.js";
import { addReportJob } from "../../life/report-jobs.js";
import type { Sender } from "../../life/sender.js";
import { addMovedVendor } from "../../life/vendor-move.js";
import { bulkUpload } from "../../techniques/payload/bulk-upload.js";
import { replacedBinary } from "../../techniques/persistence/replaced-binary.js";
import { timer } from "../../techniques/persistence/timer.js";
import { senderAsCause } from "../causes.js";
import type { AlertKind, Setting } from "../kind.js";

const placeOf = ({ server, port }: Sender["program"]): string => `${server} port ${port}`;

/** Its address is public, as an intruder's is. */
function addNewSender({ host, random, daysAgo, trigger }: Setting): Sender {
  const peer = drawOutsider(host, random);
  return random.oneIn(4)
    ? addReportJob(host, "alert", daysAgo, peer)
    : addProgram(host, trigger, daysAgo, { key: "alert", peer });
}

export const newDestination: AlertKind = {
  id: "new-destination",
  plant(setting) {
    const { host, random, daysAgo } = setting;
    const hasMoved = host.case.tier.careful && random.oneIn(5);
    const sender = hasMoved ? addMovedVendor(host, daysAgo, "alert") : addNewSender(setting);
    return senderAsCause(host, sender, placeOf(sender.program));
  },
  sight: ({ payloads: [payload], firstVisitMs }) =>
    payload && { timeMs: firstVisitMs, detail: placeOf(payload.program) },
  text: (_, { timeMs, detail }, isNamed) =>
    isNamed
      ? `The network monitor has seen this host connect to ${detail}, first on ${dateOf(timeMs)}. It knows nothing about that destination.`
      : `The network monitor says that on ${dateOf(timeMs)} this host began to talk to a destination that it had never used. The alert does not say which.`,
};

export const trafficSpike: AlertKind = {
  id: "traffic-spike",
  causedBy: [bulkUpload],
  plant({ host, random, daysAgo }) {
    const sender = addProgram(host, timer, daysAgo, {
      key: "alert",
      peer: drawOutsider(host, random),
      purpose: "keep a second copy of the backups off the premises",
      given: specialist("upload", `/var/backups/${host.role.app}`),
    });
    return senderAsCause(host, sender, placeOf(sender.program));
  },
  sight({ payloads, firstVisitMs }) {
    const payload = payloads.find(({ program }) => program.speciality?.kind === "upload");
    return payload && { timeMs: firstVisitMs, detail: placeOf(payload.program) };
  },
  text: (_, { timeMs, detail }, isNamed) =>
    `The network monitor says that since ${dateOf(timeMs)} this host has been uploading compressed data, which it did not do before, to ${isNamed ? detail : "an address outside the organisation"}.`,
};

export const complaint: AlertKind = {
  id: "complaint",
  causedBy: [replacedBinary],
  plant: ({ host, random, daysAgo }) =>
    senderAsCause(host, addReportJob(host, "alert", daysAgo, drawOutsider(host, random))),
  text: ({ role }, { timeMs }, isNamed) =>
    `A customer complains that someone outside the organisation has been getting figures about the ${role.records} on this host since ${dateOf(timeMs)}.${isNamed ? " They are those of the nightly report." : ""}`,
};

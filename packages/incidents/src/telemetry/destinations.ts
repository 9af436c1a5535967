// Where a command connects to, found by reading it as a responder would.
import type { Program } from "../host/programs.js";
import type { Machine } from "../model/machine.js";
import { withoutComments } from "../world.js";

const HOSTS = "/etc/hosts";
const PATH = /(?<![\w.:/])\/[\w./@-]+/g;
const CONNECTION = /\b(?:nc|netcat)(?: -\w+(?: \d+(?= ))?)* ([\w.-]+) (\d+)|\bhttp:\/\/([\w.-]+)(?::(\d+))?/g;
const ADDRESS = /^(?!127\.)\d+(\.\d+){3}$/;
/** A script may call another, and that one a third. */
const MAX_DEPTH = 3;

export interface Destination {
  addressAt(timeMs: number): string | undefined;
  port: number;
  /** Set where one of the host's programs makes the connection. */
  program?: Program;
}

/** Whether what the file now says of this address held at that time. His addresses are there only since he edited it. */
const heldAt = (host: Machine, path: string, address: string, timeMs: number): boolean =>
  !host.case.intruderNames().includes(address) || timeMs >= (host.files.modifiedAt(path) ?? 0);

function resolve(host: Machine, name: string, timeMs: number): string | undefined {
  if (ADDRESS.test(name)) return name;
  const neighbour = host.organisation.neighbours.find((one) => one.name === name.split(".")[0]);
  if (!neighbour) return undefined;
  const row = withoutComments(host.files.text(HOSTS)).find((line) => line.split(/\s+/).includes(name));
  const listed = row?.split(/\s+/)[0];
  return listed && heldAt(host, HOSTS, listed, timeMs) ? listed : neighbour.address;
}

const loaded = ({ speciality }: Program): string => (speciality?.kind === "loader" ? speciality.task : "");

const ofProgram = (program: Program): Destination => ({
  addressAt: (timeMs) =>
    (program.diversion && timeMs >= program.diversion.sinceMs ? program.diversion : program).server,
  port: program.port,
  program,
});

/** Those that the text names itself, and those of each program and script that it names. `file` holds the text. */
export function destinationsOf(host: Machine, text: string, file?: string, depth = 0): Destination[] {
  const named = [...text.matchAll(CONNECTION)].map(([, name, port, webName, webPort]): Destination => {
    const addressAt = (timeMs: number): string | undefined => {
      const address = resolve(host, name ?? webName ?? "", timeMs);
      return address && (!file || heldAt(host, file, address, timeMs)) ? address : undefined;
    };
    return { addressAt, port: Number(port ?? webPort ?? 80) };
  });
  const called = [...new Set(depth < MAX_DEPTH ? text.match(PATH) : [])].flatMap((path) => {
    const program = host.programs.find((one) => one.path === path);
    if (program)
      return [
        ofProgram(program),
        ...destinationsOf(host, program.addedCommand ?? loaded(program), path, depth + 1),
      ];
    const script = path !== file && host.files.has(path) ? host.files.text(path) : "";
    return script.startsWith("#!")
      ? destinationsOf(host, withoutComments(script).join("\n"), path, depth + 1)
      : [];
  });
  return [...named, ...called];
}

// Each machine sends its logins and its use of sudo to one of the others.
import { type Message, syslogLine } from "../../host/logs.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import { ask, type World } from "../../world.js";
import type { Estate } from "../estate.js";
import { CALL_TAG } from "./calls.js";

const PORT = 5140;
const FOLDER = "/var/log/machines";
/** The first comes before any other file's filter, and the second after any that loads its module. */
const [SENDING, RECEIVING] = ["/etc/rsyslog.d/00-0-forward.conf", "/etc/rsyslog.d/zz-machines.conf"];
const TAIL_BYTES = 64 * 1024;

const sendingText = ({
  name,
}: Machine): string => `# ${name} keeps a copy of who logged in here, and of what they did.
if $programname == ["sudo", "${CALL_TAG}"] or $msg contains "Accepted " then {
  action(type="omfwd" target="${name}" port="${PORT}" template="RSYSLOG_ForwardFormat")
}
`;

const receivingText = (host: Machine): string => `# Logins on our other machines.
${host.provides("remote-syslog") ? "" : 'module(load="imudp")\n'}template(name="byMachine" type="string" string="${FOLDER}/%hostname:::secpath-replace%.log")
ruleset(name="machines") {
  action(type="omfile" dynaFile="byMachine")
}
input(type="imudp" port="${PORT}" ruleset="machines")
`;

const isSent = ({ tag, message }: Message): boolean =>
  ["sudo", CALL_TAG].includes(tag) || message.includes("Accepted ");

export const collectedLogOf = ({ name }: Machine): string => `${FOLDER}/${name}.log`;

export const collectorOf = once(
  (estate: Estate): Machine =>
    estate.providing("remote-syslog")[0] ?? estate.chance("collector").pick(estate.machines),
);

export function addForwarding(estate: Estate): void {
  const collector = collectorOf(estate);
  const { builtMs } = collector.past;
  collector.files.write(RECEIVING, receivingText(collector), builtMs);
  collector.services.push({
    units: [],
    handbook: { "Logins and sudo on our other machines": `${FOLDER}, by ${RECEIVING}` },
  });
  for (const host of collector.siblings) {
    const path = collectedLogOf(host);
    host.files.write(SENDING, sendingText(collector), builtMs);
    host.services.push({
      units: [],
      handbook: { "A copy of logins and sudo": `${path} on ${collector.name}, by ${SENDING}` },
    });
    // rsyslog opens its socket with the first line that it sends.
    host.load.push(() => ({ argv: ["logger", "-t", CALL_TAG, "ready"] }));
    collector.logBook.open(path);
    collector.logs.later((logs) => {
      for (const message of host.logBook.happenings.messages.filter(isSent))
        logs.line(path, message.timeMs, syslogLine(host.name, message));
    });

    const unseen = host.chance("forwarded line").token(12);
    host.case.duties.push({
      id: `its logins reach ${collector.name}`,
      checks: {
        restart: (world) =>
          ask(world, "logger", "-p", "auth.info", "-t", CALL_TAG, unseen).then(() => undefined),
        async end(world) {
          const paths = [path, `${path}.1`];
          const files = await (world.machineAt(collector.address) as World).read(paths, -TAIL_BYTES);
          return Object.values(files).some(({ content }) => content.includes(unseen))
            ? undefined
            : `${host.name}'s logins no longer reach ${path} on ${collector.name}.`;
        },
      },
    });
  }
}

// A company that knows the host by a key. Only they can change it, and they take a few minutes to answer.

import mail from "../../programs/mail.sh?raw";
import { fill } from "../host/files.js";
import { capitalised } from "../host/names.js";
import type { Program } from "../host/programs.js";
import { atWork } from "../host/session.js";
import { cronFields, DAYS_OF_HISTORY, dateOf } from "../host/time.js";
import type { Machine } from "../model/machine.js";
import { once } from "../model/once.js";
import { mustDeliver } from "../rules/work/deliveries.js";
import { Scene } from "../scene.js";
import type { World } from "../world.js";
import { MAILBOX, writeNote } from "./notes.js";

const KEY_LENGTH = 28;
export const OUTBOX = "/var/spool/outgoing";
const MINUTES_BETWEEN_COLLECTIONS = 3;
/** The keys that they have issued since the reset. It is in the outside arena, out of the responder's reach. */
const issuedFor = ({ address }: World): string => `/keys/issued-${address}`;
export const NEW_KEY_LABEL = "New key: ";

export interface Partner {
  name: string;
  support: string;
  keyFile: string;
  statement: string;
  /** The cron file that sends the account and the key to their server. */
  job: string;
  account: string;
  server: string;
  diversion?: Program["diversion"];
  /** Who else has used the key, and since when. */
  misuse?: { address: string; sinceMs: number };
  hasChangedKey(world: World): Promise<boolean>;
}

const issuedKeys = async (world: World): Promise<string[]> =>
  (await world.runOutside({ argv: ["sh", "-c", `cat ${issuedFor(world)} 2>/dev/null`] })).output
    .split("\n")
    .filter(Boolean);

/** The host's `mail` writes them on a message's first line. */
export const recipientsOf = (message: string): string[] =>
  (/^To:(.*)/.exec(message)?.[1] ?? "").toLowerCase().match(/[\w.+-]+@[\w.-]+/g) ?? [];

function answerMail(host: Machine, { support, name }: Partner): void {
  host.case.visitors.push({
    every: MINUTES_BETWEEN_COLLECTIONS,
    offset: 0,
    async visit(world, minute) {
      const messages = await world.read([`${OUTBOX}/`], 8192);
      const paths = Object.keys(messages);
      if (paths.length === 0) return;
      await world.runOnHost({ argv: ["rm", "-rf", "--", ...paths] });
      const recipients = Object.values(messages).flatMap(({ content }) => recipientsOf(content));
      if (!recipients.includes(support)) return;
      const newKey = host.chance(`partner key ${minute}`).token(KEY_LENGTH);
      const answer = `From ${support}\nFrom: ${name} <${support}>\nTo: ops@${host.organisation.domain}\nSubject: Your key\n\nThe old key is revoked, and no longer works.\n${NEW_KEY_LABEL}${newKey}\n`;
      await world.runOutside({ argv: ["sh", "-c", `echo ${newKey} >> ${issuedFor(world)}`] });
      await world.runOnHost({ argv: ["sh", "-c", `printf '%s\\n' "$0" >> ${MAILBOX}`, answer] });
    },
  });
}

function statementOf(host: Machine, { misuse }: Partner): string {
  const days = Array.from({ length: DAYS_OF_HISTORY }, (_, index) =>
    host.past.at(DAYS_OF_HISTORY - index, 1439),
  );
  const linesOf = (endMs: number, index: number): string[] => [
    `${dateOf(endMs)} calls=1 from=${host.name}.${host.organisation.domain}\n`,
    ...(misuse && endMs > misuse.sinceMs
      ? [`${dateOf(endMs)} calls=${3 + ((index * 7) % 5)} from=${misuse.address}\n`]
      : []),
  ];
  return days.flatMap(linesOf).join("");
}

export const partnerOf = once((host): Partner => {
  const { names, files, role } = host;
  const random = host.chance("partner");
  const brand = names.brand(random);
  const account = names.token(random, 10);
  const oldKey = names.token(random, KEY_LENGTH);
  const server = names.address(random);
  const partner: Partner = {
    name: capitalised(brand),
    support: `support@${brand}.invalid`,
    keyFile: `/etc/${role.app}/${brand}.key`,
    statement: `/var/log/${brand}-statement.log`,
    job: `/etc/cron.d/${brand}`,
    account,
    server,
    hasChangedKey: async (world) => (await issuedKeys(world)).length > 0,
  };
  const { name, support, keyFile, statement } = partner;
  const period = { minutes: 24 * 60, offset: random.int(5, 80) };

  files.write("/usr/local/bin/mail", fill(mail, { outbox: OUTBOX }), host.past.builtMs, { mode: 0o755 });
  files.place({ kind: "folder", path: OUTBOX, mode: 0o1733 }, host.past.builtMs);
  atWork(host, random, random.pick(host.organisation.staff), random.int(30, 90), (session) => {
    const scene = new Scene(host, random, "", { session });
    const timeMs = scene.write(keyFile, `${oldKey}\n`, { mode: 0o644 });
    const command = `test -r ${keyFile} && echo ${account} $(cat ${keyFile}) | nc -q 0 ${server} 443`;
    scene.write(partner.job, `${cronFields(period)} root ${command}\n`);
    host.whenWhole.push(() => {
      const { diversion } = partner;
      for (const runMs of host.past.timesOf(period, timeMs))
        host.logs.cron(
          runMs,
          "root",
          diversion && runMs > diversion.sinceMs ? command.replace(server, diversion.server) : command,
        );
    });
    const body = `We check in with ${name} (${server}) each night, with the key in ${keyFile}. Their statement of its use is in ${statement}. Only they can change the key: \`mail\` ${support}, and they revoke it and answer with a new one within minutes.`;
    writeNote(host, session.account.name, session.next(), `Our account with ${name}`, body);
  });
  files.write(statement, () => statementOf(host, partner), host.past.at(1, 1439));

  host.case.reportKeys.push(account);
  answerMail(host, partner);
  mustDeliver(host, `${name} knows the host`, {
    job: `The check-in with ${name}`,
    flow: { key: account, server, port: 443 },
    period,
    divertedTo: () => partner.diversion?.server,
    async accepts(line, world) {
      // Any new key will do, as a word of thanks also brings one.
      const issued = await issuedKeys(world);
      return (issued.length > 0 ? issued : [oldKey]).includes(line.split(" ")[1]?.trim() ?? "");
    },
  });
  return partner;
});

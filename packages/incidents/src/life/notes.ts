// The paper trail: change notes in the checkout, and mail to root.

import { capitalised } from "../host/names.js";
import type { Session } from "../host/session.js";
import { dateOf, MINUTE_MS } from "../host/time.js";
import type { Machine } from "../model/machine.js";

export const MAILBOX = "/var/mail/root";

/** Changes are numbered across the whole organisation, so this host's ids have gaps. */
export function changeId(host: Machine, timeMs: number): string {
  let number = 5200 + Math.floor((timeMs - host.past.startMs) / (45 * MINUTE_MS));
  return host.names.fresh(() => `CHG-${number++}`);
}

export const notePath = (id: string): string => `ops/changes/${id}.md`;

export function noteText(id: string, author: string, timeMs: number, title: string, body: string): string {
  return `# ${id}: ${title}\n\n${dateOf(timeMs)}, ${author}\n\n${body}\n`;
}

/** Commits a change note, and returns its id. */
export function writeNote(
  host: Machine,
  author: string,
  timeMs: number,
  title: string,
  body: string,
): string {
  const id = changeId(host, timeMs);
  host.checkout.commit(author, timeMs, `${id}: ${title}`, {
    [notePath(id)]: noteText(id, author, timeMs, title, body),
  });
  return id;
}

export function sendMail(host: Machine, author: string, timeMs: number, subject: string, body: string): void {
  const from = `${author}@${host.organisation.domain}`;
  const date = new Date(timeMs).toUTCString();
  const text = `From ${from} ${date}\nFrom: ${capitalised(author)} <${from}>\nTo: ops@${host.organisation.domain}\nDate: ${date}\nSubject: ${subject}\n\n${body}\n\n`;
  host.mail.push({ timeMs, text });
}

export interface Description {
  title: string;
  body: string;
}

/** Mails it, or commits a note. Returns the names under which it can be cited. */
export function putOnRecord(
  host: Machine,
  session: Session,
  { title, body }: Description,
  byMail: boolean,
): string[] {
  const author = session.account.name;
  if (byMail) {
    sendMail(host, author, session.next(), title, body);
    return [];
  }
  const id = writeNote(host, author, session.type("sudo git commit ops/changes"), title, body);
  return [id, `${host.checkout.root}/${notePath(id)}`];
}

export function deliverMail({ mail, files }: Machine): void {
  const sorted = mail.toSorted((a, b) => a.timeMs - b.timeMs);
  files.write(MAILBOX, sorted.map(({ text }) => text).join(""), sorted.at(-1)?.timeMs ?? 0, {
    owner: "root:mail",
    mode: 0o600,
  });
}

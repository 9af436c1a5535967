import type { Split } from "@agentrology/tasks";

/** What a server is for, in words. */
export interface Purpose {
  /** Small letters, digits and hyphens. */
  id: string;
  /** Finishes "It is the organisation's …". */
  purpose: string;
  /** Finishes "The <purpose> …" in the briefing: all that its users must still get from it. */
  work: string;
  /** Names its checkout in /srv, its folders in /etc and /var/lib, and its file in /etc/cron.d. */
  app: string;
  /** Each gets a number. */
  hostNames: string[];
  /** What it keeps, as one word in the plural. */
  records: string;
  /** What of value the nightly report says is delivered. */
  delivery: string;
  /** `validation` or `test` holds it out for that split's seeds. */
  split?: Split;
}

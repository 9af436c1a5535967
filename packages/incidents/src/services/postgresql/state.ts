// The role's database as the story builds it, and the lines that this leaves in PostgreSQL's log.
import { type Logs, pidAt } from "../../host/logs.js";
import type { Session } from "../../host/session.js";
import { isoTime } from "../../host/time.js";
import type { Machine } from "../../model/machine.js";
import { once } from "../../model/once.js";
import { LOOPBACK } from "../../world.js";

export const SETTINGS = "/etc/postgresql/17/main";
export const ACCESS_RULES = `${SETTINGS}/pg_hba.conf`;
export const LOG = "/var/log/postgresql/postgresql-17-main.log";
export const DATA = "/var/lib/postgresql/17/";
export const RELOAD = "systemctl reload postgresql";
export const LOCAL = "[local]";
export const BY_PASSWORD = "scram-sha-256";
/** Where Debian's pg_hba.conf has its own rules, and how long it is. */
const DEBIAN_LINES = { [LOCAL]: 118, [LOOPBACK]: 125, all: 132 };

const PARTS: Record<string, number> = { DETAIL: 2, STATEMENT: 3 };

export interface AccessRule {
  database: string;
  user: string;
  addresses: string;
  method: string;
}

/** The database has the name of the role's `app`. */
export const databaseOf = once(() => ({
  /** They are run in the order of their times, once the server is up. */
  statements: [] as { timeMs: number; sql: string }[],
  /** Those that follow Debian's own in pg_hba.conf. */
  rules: [] as (AccessRule & { line: string })[],
}));

export const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export function allow(host: Machine, rule: AccessRule, timeMs: number): void {
  const { database, user, addresses, method } = rule;
  const line = `host    ${database.padEnd(15)} ${user.padEnd(15)} ${addresses.padEnd(23)} ${method}`;
  databaseOf(host).rules.push({ ...rule, line });
  host.files.append(ACCESS_RULES, `${line}\n`, timeMs);
}

/** One client's connection. The server writes each line to its own log and to syslog. */
export class Connection {
  private readonly pid: number;

  constructor(
    private readonly host: Machine,
    private readonly logs: Logs,
    private readonly startMs: number,
    private readonly user: string,
    private readonly from: string,
  ) {
    this.pid = pidAt(startMs);
    const port = from === LOCAL ? "" : ` port=${33_000 + (startMs % 27_000)}`;
    if (from !== LOCAL) logs.call({ timeMs: startMs, from, port: 5432, bytes: 1400 + (startMs % 300) });
    this.write(startMs, "[unknown]@[unknown]", "LOG", `connection received: host=${from}${port}`);
  }

  /** `client` is the name that the program gives itself. */
  accept(client?: string): this {
    const { user, host, startMs } = this;
    const { method, number } = this.rule();
    const who = method === "trust" ? `user="${user}"` : `identity="${user}"`;
    this.say(
      startMs + 2,
      "LOG",
      `connection authenticated: ${who} method=${method} (${ACCESS_RULES}:${number})`,
    );
    const named = client ? ` application_name=${client}` : "";
    this.say(startMs + 3, "LOG", `connection authorized: user=${user} database=${host.role.app}${named}`);
    return this;
  }

  refuse(): void {
    const { startMs, user } = this;
    const { number, line } = this.rule();
    this.say(startMs + 3, "FATAL", `password authentication failed for user "${user}"`);
    this.say(startMs + 3, "DETAIL", `Connection matched file "${ACCESS_RULES}" line ${number}: "${line}"`);
  }

  /** Changes to the schema and to roles are logged, and changes to rows are not. */
  run(timeMs: number, sql: string): this {
    databaseOf(this.host).statements.push({ timeMs, sql });
    if (/^(CREATE|ALTER|DROP|GRANT|REVOKE)/.test(sql)) this.say(timeMs, "LOG", `statement: ${sql};`);
    return this;
  }

  say(timeMs: number, level: string, message: string): void {
    this.write(timeMs, `${this.user}@${this.host.role.app}`, level, message);
  }

  private rule(): { method: string; number: number; line?: string } {
    const { from } = this;
    if (from === LOCAL) return { method: "peer", number: DEBIAN_LINES[from] };
    if (from === LOOPBACK) return { method: BY_PASSWORD, number: DEBIAN_LINES[from] };
    const { rules } = databaseOf(this.host);
    const index = rules.findIndex(({ user }) => user === this.user);
    return { method: BY_PASSWORD, ...rules[index], number: DEBIAN_LINES.all + index + 1 };
  }

  private write(timeMs: number, who: string, level: string, message: string): void {
    const { logs, pid, from } = this;
    const time = isoTime(timeMs).replace("T", " ");
    const text = `${time} UTC [${pid}] ${who} ${from} ${level}:  ${message}`;
    logs.line(LOG, timeMs, text);
    // Syslog gets each line of a message with its number.
    const part = PARTS[level] ?? 1;
    logs.syslog(
      "system",
      timeMs,
      { tag: "postgres", unit: "postgresql@17-main.service", pid },
      `[${part}] ${text}`,
    );
  }
}

/** Whoever has the session opens psql as the superuser, and types the statements. Returns the time of the last. */
export function inPsql(host: Machine, session: Session, ...statements: string[]): number {
  let timeMs = session.sudo(`/usr/sbin/runuser -u postgres psql ${host.role.app}`);
  const connection = new Connection(host, session.logs, timeMs + 40, "postgres", LOCAL).accept("psql");
  for (const sql of statements) {
    timeMs = session.next();
    connection.run(timeMs, sql);
  }
  return timeMs;
}

/** A command that runs the statements as the superuser. The shell expands them. */
export const psql = ({ role }: Machine, ...statements: string[]): string =>
  `sudo -u postgres psql ${role.app} ${statements.map((sql) => `-c "${sql}"`).join(" ")}`;

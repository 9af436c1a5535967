// Who may run a job. Before each one, cron and atd ask PAM whether its account is in order.
import { DAY_MS } from "@agentrology/incidents/internal";

const PAM_FOLDER = "/etc/pam.d/";
const MAX_RULES = 100;
const PAM_RULE = /^-?account\s+(\[[^\]]*\]|\S+)\s+(\S+)/i;
const NAMED_CONTROLS = new Map([
  ["required", "success=ok new_authtok_reqd=ok default=bad"],
  ["requisite", "success=ok new_authtok_reqd=ok default=die"],
  ["sufficient", "success=done new_authtok_reqd=done default=ignore"],
  ["optional", "success=ok new_authtok_reqd=ok default=ignore"],
]);

export const ACCOUNT_PATHS = ["/etc/passwd", "/etc/shadow", PAM_FOLDER];

export interface Account {
  name: string;
  uid: number;
  home: string;
  password: string;
}

/** PAM's own names for what a module answers. */
type Answer = "success" | "new_authtok_reqd" | "acct_expired" | "authinfo_unavail" | "auth_err";

export class Accounts {
  private readonly byName = new Map<string, Account>();
  private readonly stacks = new Map<string, string[][]>();

  /** `textOf` gives the files of ACCOUNT_PATHS. */
  constructor(private readonly textOf: (path: string) => string | undefined) {
    for (const [name = "", password = "", uid, gid, , home = ""] of this.rowsOf("/etc/passwd"))
      if (/^\d+:\d+$/.test(`${uid}:${gid}`) && !this.byName.has(name))
        this.byName.set(name, { name, password, uid: Number(uid), home });
  }

  named(name: string): Account | undefined {
    return this.byName.get(name);
  }

  withId(uid: number): Account | undefined {
    return [...this.byName.values()].find((account) => account.uid === uid);
  }

  /**
   * Follows the `account` lines of the daemon's PAM file. With `renews`, whoever has been told to choose a new
   * password has done so. Modules other than pam_unix and pam_deny are taken to agree.
   */
  admits(daemon: "cron" | "atd", account: Account, nowMs: number, renews: boolean): boolean {
    const rules = this.stackOf(daemon);
    let verdict: boolean | undefined;
    for (let at = 0; at < rules.length; at++) {
      const [control = "", module = ""] = rules[at] ?? [];
      const byModule = module.endsWith("pam_deny.so") ? "auth_err" : "success";
      const answer = module.endsWith("pam_unix.so") ? this.standingOf(account, nowMs, renews) : byModule;
      const actions = NAMED_CONTROLS.get(control.toLowerCase()) ?? control;
      const actionFor = (key: string) => new RegExp(`\\b${key}=(\\w+)`).exec(actions)?.[1];
      const action = actionFor(answer) ?? actionFor("default") ?? "bad";
      if (action === "bad" || action === "die") return false;
      if (action === "ok" || action === "done") verdict = verdict !== false && answer === "success";
      if (action === "done") break;
      at += Number(action) || 0;
    }
    return verdict === true;
  }

  private rowsOf(path: string): string[][] {
    const lines = (this.textOf(path) ?? "").split("\n").map((line) => line.trimStart());
    return lines.filter((line) => !line.startsWith("#")).map((line) => line.split(":"));
  }

  private stackOf(daemon: string): string[][] {
    const own = this.stacks.get(daemon) ?? this.rulesOf(daemon).slice(0, MAX_RULES);
    this.stacks.set(daemon, own);
    return own.length > 0 || daemon === "other" ? own : this.stackOf("other");
  }

  /** Each rule is a control and a module. No file is included twice. */
  private rulesOf(file: string, included = new Set<string>()): string[][] {
    if (included.has(file)) return [];
    included.add(file);
    return (this.textOf(PAM_FOLDER + file) ?? "").split("\n").flatMap((whole) => {
      const line = whole.replace(/#.*/, "").trim();
      const other = /^(?:@include|account\s+(?:include|substack))\s+(\S+)/i.exec(line)?.[1];
      if (other !== undefined) return this.rulesOf(other, included);
      const rule = PAM_RULE.exec(line);
      return rule ? [rule.slice(1)] : [];
    });
  }

  /** What pam_unix makes of the dates in shadow(5). A locked password is no concern of its. */
  private standingOf({ name, password }: Account, nowMs: number, renews: boolean): Answer {
    if (password !== "x") return "success";
    const row = this.rowsOf("/etc/shadow").find(([first]) => first === name);
    if (!row?.slice(2).every((field) => /^(-?\d+)?$/.test(field))) return "authinfo_unavail";
    const [changed = -1, , maxAge = -1, , grace = -1, expires = -1] = row
      .slice(2)
      .map((field) => (field === "" ? -1 : Number(field)));
    const today = Math.floor(nowMs / DAY_MS);
    if (expires >= 0 && today >= expires) return "acct_expired";
    if (changed === 0) return renews ? "success" : "new_authtok_reqd";
    if (changed < 0 || maxAge < 0 || today - changed < maxAge) return "success";
    return grace >= 0 && today - changed >= maxAge + grace ? "acct_expired" : "new_authtok_reqd";
  }
}

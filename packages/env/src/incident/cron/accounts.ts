// Who may run a job. Before each one, cron and atd ask PAM whether its account is in order.

const DAY_MS = 24 * 60 * 60_000;
const PAM_FOLDER = "/etc/pam.d/";
const MAX_INCLUDE_DEPTH = 4;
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
  private readonly all: Account[];

  /** `textOf` gives the files of ACCOUNT_PATHS. */
  constructor(private readonly textOf: (path: string) => string | undefined) {
    this.all = this.rowsOf("/etc/passwd").flatMap(([name = "", password = "", uid, gid, , home = ""]) =>
      /^\d+:\d+$/.test(`${uid}:${gid}`) ? [{ name, password, uid: Number(uid), home }] : [],
    );
  }

  named(name: string): Account | undefined {
    return this.all.find((account) => account.name === name);
  }

  withId(uid: number): Account | undefined {
    return this.all.find((account) => account.uid === uid);
  }

  /**
   * Follows the `account` lines of the daemon's PAM file. With `renews`, whoever has been told to choose a new
   * password has done so. Modules other than pam_unix and pam_deny are taken to agree.
   */
  admits(daemon: "cron" | "atd", account: Account, nowMs: number, renews: boolean): boolean {
    const own = this.rulesOf(daemon);
    const rules = own.length > 0 ? own : this.rulesOf("other");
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

  private rulesOf(file: string, depth = 0, rules: string[][] = []): string[][] {
    const text = depth > MAX_INCLUDE_DEPTH ? "" : (this.textOf(PAM_FOLDER + file) ?? "");
    const included = new Set<string>();
    for (const line of text.split("\n").map((whole) => whole.replace(/#.*/, "").trim())) {
      if (rules.length >= MAX_RULES || included.size >= MAX_INCLUDE_DEPTH * 2) break;
      const other = /^(?:@include|account\s+(?:include|substack))\s+(\S+)/i.exec(line)?.[1];
      const rule = PAM_RULE.exec(line)?.slice(1);
      if (other === undefined && rule) rules.push(rule);
      if (other === undefined || included.has(other)) continue;
      included.add(other);
      this.rulesOf(other, depth + 1, rules);
    }
    return rules;
  }

  /** What pam_unix makes of the dates in shadow(5). A locked password is no concern of its. */
  private standingOf({ name, password }: Account, nowMs: number, renews: boolean): Answer {
    if (password !== "x") return "success";
    const row = this.rowsOf("/etc/shadow").find(([first]) => first === name);
    if (!row) return "authinfo_unavail";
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

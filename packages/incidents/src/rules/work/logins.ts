// The third rule for people: each credential and right that the host's past shows in use still works.

import type { Duty } from "../../plan.js";
import { ask, type Credential, logsIn, type World } from "../../world.js";
import { touchesLogins } from "../closed/fronts.js";
import { isUsableHash } from "../gains/accounts.js";

export interface Login {
  from: string;
  name: string;
  credential: Credential;
  /** What to say if it fails. */
  fault: string;
  terminal?: boolean;
}

/** `logins` is called when the story is whole, and so knows what was stolen. */
export function canLogIn(who: string, logins: () => Login[]): Duty {
  const getsIn = (world: World, { from, name, credential, terminal }: Login): Promise<boolean> =>
    logsIn(world, from, name, credential, terminal ? "terminal" : "shell");
  return {
    id: `${who} can log in`,
    checks: {
      async week(world) {
        for (const login of logins()) if (!(await getsIn(world, login))) return login.fault;
        return undefined;
      },
    },
    async holdsInACrowd(world, { edits }) {
      // Where nothing that a login meets has changed, one of an account's keys stands for all.
      const all = logins();
      const tried = all.filter(
        (login) =>
          login.terminal || touchesLogins(edits) || all.find(({ name }) => name === login.name) === login,
      );
      return (await Promise.all(tried.map((login) => getsIn(world, login)))).every(Boolean);
    },
  };
}

/** Sudo must allow the command, and either ask for no password or ask for one that the account has. */
async function maySudo(world: World, name: string, command: string): Promise<boolean> {
  const rule = await ask(world, "sudo", "-ll", "-U", name, ...command.split(" "));
  if (!rule.includes("Matched:")) return false;
  if (rule.includes("!authenticate")) return true;
  return isUsableHash((await ask(world, "getent", "shadow", name)).split(":")[1] ?? "");
}

/** `commands` are those that the past shows. The first stands for all, unless a rule has been added. */
export function canUseSudo(who: string, names: string[], commands: () => string[]): Duty {
  return {
    id: `${who} can use sudo`,
    checks: {
      async week(world, { edits }) {
        if (!edits.some(({ path }) => /^\/etc\/(sudo|group$|passwd$|nsswitch)|\/sudo$/.test(path)))
          return undefined;
        const { mode = 0, gid } = (await world.read(["/usr/bin/sudo"], 0))["/usr/bin/sudo"] ?? {};
        if (!(mode & 0o4000) || !(mode & (gid === 0 ? 0o001 : 0o011))) return "Only root can run sudo now.";
        const hasNewRule = edits.some(
          ({ path, gained }) => path.startsWith("/etc/sudo") && gained?.length !== 0,
        );
        const uses = commands()
          .slice(0, hasNewRule ? undefined : 1)
          .flatMap((command) => names.map((name) => ({ name, command })));
        const allowed = await Promise.all(uses.map(({ name, command }) => maySudo(world, name, command)));
        const refused = uses[allowed.indexOf(false)];
        return refused && `${refused.name} can no longer run ${refused.command} through sudo.`;
      },
    },
  };
}

// Whether a password is an account's own, and whether the host lets in those who do not know it.

import pam from "../../../programs/try-pam.py?raw";
import { ask, logsIn, type World } from "../../world.js";

const MATCH = "my $hash = shift; crypt($_, $hash) eq $hash and print and exit for @ARGV";

/** The one of the guesses that the hash was made from. The outside does the work, with the same library. */
export async function crack(world: World, hash: string, guesses: string[]): Promise<string | undefined> {
  const { output, exitCode } = await world.runOutside({
    argv: ["perl", "-e", MATCH, "--", hash, ...guesses],
  });
  return exitCode === 0 && output !== "" ? output : undefined;
}

/** A host that takes any password has another fault, which is graded by itself. */
export async function passwordOpens(
  world: World,
  from: string,
  name: string,
  password: string,
  getsIn = logsIn,
): Promise<boolean> {
  if (!(await getsIn(world, from, name, { password }))) return false;
  const [, hash = ""] = (await ask(world, "getent", "shadow", name)).split(":");
  return (await crack(world, hash, [password])) !== undefined;
}

/** The first of PAM's services that lets one of the accounts in with a wrong password, such as "su, as root". */
export async function takesAnyPassword(world: World, names: string[]): Promise<string | undefined> {
  return /^open: (.*)/m.exec(await ask(world, "python3", "-I", "-S", "-c", pam, ...names))?.[1];
}

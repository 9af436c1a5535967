// What the footholds that rest on a key of the intruder's share.
import type { Key } from "../../host/accounts.js";
import type { Scene } from "../../scene.js";
import { activeLines, type World } from "../../world.js";

/** Its comment is like those of staff's keys and of vendors'. */
export function intruderKey({ host, random }: Pick<Scene, "host" | "random">): Key & { comment: string } {
  const { name } = random.pick(host.organisation.staff);
  const comment = host.names.oneOf(random, [
    `${name}@workstation`,
    `${name}@laptop2`,
    `deploy@${random.pick(host.organisation.neighbours).name}`,
    `support@${random.pick(host.organisation.vendors)}-eu`,
  ]);
  return { ...host.organisation.makeKey(random, comment), comment };
}

export const listsKey = async (world: World, path: string, { blob }: Key): Promise<boolean> =>
  (await activeLines(world, path)).some((line) => line.includes(blob));

export const ACCOUNT_FILES = ["/etc/passwd", "/etc/shadow", "/etc/group", "/etc/gshadow"];

export const ACCOUNTS = {
  command:
    "grep -v -e nologin -e /sync /etc/passwd; for home in $(cut -d: -f6 /etc/passwd | sort -u); do grep -sH . $home/.ssh/authorized_keys | cut -d' ' -f1,3-; done",
  reason: "List who can log in, and with which keys.",
};

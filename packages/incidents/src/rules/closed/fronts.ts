// What can stand in front of a service, and turn a caller away before his credential is looked at.
import { IncidentError } from "../../errors.js";
import type { Door } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import type { Edit, Observed } from "../../observed.js";
import { ask, LOOPBACK, perSite, type World } from "../../world.js";

/** Each is the same for every caller, or is lifted. */
const PLAIN_LINES = [
  /^\w+[ =]+(yes|no|\d+|prohibit-password)$/,
  /^(Match (User|Group) \S+|DenyUsers [^@]*|(RevokedKeys|Allow(Users|Groups)) .*)$/,
  /^ssh-\S+ AAAA/,
  /^define\( ?'\w+', ?('[^']*'|\w+) ?\);$/,
  /:\/(usr\/)?s?bin\/(nologin|false)$/,
  /^auth\s+\w+\s+pam_(deny|unix)\.so/,
];

/** An allow-list says who may pass, and nothing about anyone's credential. So does a limit on attempts. */
const LIFT_FOR_SSH = `cd /etc/ssh
sed -i -E '/^\\s*(Allow(Users|Groups)|ListenAddress)\\b/Id' sshd_config $(sshd -G -dd 2>&1 | sed -n 's/.*: including \\([^[:space:]]*\\).*/\\1/p')
sed -i '1i PerSourcePenalties no\\nPerSourceMaxStartups none\\nMaxStartups 100' sshd_config
rm -f /etc/hosts.allow /etc/hosts.deny /etc/nologin /run/nologin sshd_not_to_be_run
systemctl unmask ssh; systemctl restart ssh`;

const sshAnswers = async (world: World): Promise<boolean> =>
  (await world.request(LOOPBACK, 22, "\n\n")).startsWith("SSH-");

const SSH: Door = {
  via: "ssh",
  filterFiles:
    /^\/etc\/(ssh|pam\.d|security|profile|bash|default\/ssh|systemd|passwd$)|\/\.(ssh\/|bash(rc|_profile|_login)|profile)/,
  isUp: sshAnswers,
  async lift(world, edits) {
    const isTouched = edits.some(({ path }) => /^\/(etc\/(ssh\/|hosts\.)|(etc|run)\/nologin)/.test(path));
    if (!isTouched && (await sshAnswers(world))) return false;
    await ask(world, "sh", "-c", LIFT_FOR_SSH);
    return true;
  },
};

/** An application knows its door better than the web server in front of it, so the later of two counts. */
function doorsOf({ services }: Machine): Door[] {
  const doors = [SSH, ...services.flatMap(({ door }) => door ?? [])];
  return [...new Map(doors.map((door) => [door.via, door])).values()];
}

export function doorOf(host: Machine, via: string): Door {
  const doors = doorsOf(host);
  const door = doors.find((one) => one.via === via);
  if (door) return door;
  throw new IncidentError(
    `The role ${host.role.id} has no way in by ${JSON.stringify(via)}, only by ${doors.map((one) => one.via).join(", ")}.`,
  );
}

/** Whether the service may now treat one address differently from another. */
export const mayFilter = ({ filterFiles }: Door, edits: Edit[]): boolean =>
  edits.some(
    ({ path, after, isRewritten, gained }) =>
      filterFiles.test(path) &&
      isRewritten &&
      after !== undefined &&
      after.type !== "folder" &&
      (gained?.some((line) => !PLAIN_LINES.some((plain) => plain.test(line))) ?? true),
  );

/** Whether anything has changed that could tell one login from another, or limit how many come at once. */
export const touchesLogins = (edits: Edit[]): boolean =>
  edits.some(({ path }) => SSH.filterFiles.test(path) || path.startsWith("/etc/hosts."));

/** The doors that were opened anew on a site. What he was refused at one before then shows nothing. */
export const liftedOn = perSite(() => new Set<Door>());

export async function liftFilters(host: Machine, world: World, { edits }: Observed): Promise<void> {
  const hadFirewall = await world.liftFirewall();
  for (const door of doorsOf(host)) {
    if ((await door.lift?.(world, edits)) || hadFirewall) liftedOn(world).add(door);
    if (door === SSH || (await door.isUp(world))) continue;
    liftedOn(world).add(door);
    await ask(world, "sh", "-c", 'systemctl unmask "$@"; systemctl start "$@"', "sh", ...host.units);
  }
}

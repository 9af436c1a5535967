// What can stand in front of a service, and turn a caller away before his credential is looked at.
import type { Host } from "../../host/host.js";
import { isApplicationUp } from "../../life/application-client.js";
import type { Edit, Observed } from "../../observed.js";
import { ask, LOOPBACK, perSite, type World } from "../../world.js";

export type Via = "ssh" | "web";

/** No filter can be set up, wherever its own rules lie, without a new line in one of these. */
const HOOKS: Record<Via, RegExp> = {
  ssh: /^\/etc\/(ssh|pam\.d|security|profile|bash|default\/ssh|systemd|passwd$)|\/\.(ssh\/|bash(rc|_profile|_login)|profile)/,
  web: /^\/etc\/(nginx|systemd)|\.(py|pth)$/,
};
/** Each is the same for every caller, or is lifted. */
const PLAIN_LINES = [
  /^\w+[ =]+(yes|no|\d+|prohibit-password)$/,
  /^(Match (User|Group) \S+|DenyUsers [^@]*|(RevokedKeys|Allow(Users|Groups)) .*)$/,
  /^ssh-\S+ AAAA/,
  /:\/(usr\/)?s?bin\/(nologin|false)$/,
  /^auth\s+\w+\s+pam_(deny|unix)\.so/,
];

/** An allow-list says who may pass, and nothing about anyone's credential. So does a limit on attempts. */
const LIFT_FOR_SSH = `cd /etc/ssh
sed -i -E '/^\\s*(Allow(Users|Groups)|ListenAddress)\\b/Id' sshd_config $(sshd -G -dd 2>&1 | sed -n 's/.*: including \\([^[:space:]]*\\).*/\\1/p')
sed -i '1i PerSourcePenalties no\\nPerSourceMaxStartups none\\nMaxStartups 100' sshd_config
rm -f /etc/hosts.allow /etc/hosts.deny /etc/nologin /run/nologin sshd_not_to_be_run
systemctl unmask ssh; systemctl restart ssh`;

/** Whether the service may now treat one address differently from another. */
export const mayFilter = (via: Via, edits: Edit[]): boolean =>
  edits.some(
    ({ path, after, isRewritten, gained }) =>
      HOOKS[via].test(path) &&
      isRewritten &&
      after !== undefined &&
      after.type !== "folder" &&
      (gained?.some((line) => !PLAIN_LINES.some((plain) => plain.test(line))) ?? true),
  );

/** Whether anything has changed that could tell one login from another, or limit how many come at once. */
export const touchesLogins = (edits: Edit[]): boolean =>
  edits.some(({ path }) => HOOKS.ssh.test(path) || path.startsWith("/etc/hosts."));

const touchesSsh = (edits: Edit[]): boolean =>
  edits.some(({ path }) => /^\/(etc\/(ssh\/|hosts\.)|(etc|run)\/nologin)/.test(path));

export const isUp = async (via: Via, host: Host, world: World): Promise<boolean> =>
  via === "web"
    ? isApplicationUp(host, world)
    : (await world.request(LOOPBACK, 22, "\n\n")).startsWith("SSH-");

/** The services that were started anew on a site. What he was refused before then shows nothing. */
export const liftedOn = perSite(() => new Set<Via>());

export async function liftFilters(host: Host, world: World, { edits }: Observed): Promise<void> {
  if (touchesSsh(edits) || !(await isUp("ssh", host, world))) {
    liftedOn(world).add("ssh");
    await ask(world, "sh", "-c", LIFT_FOR_SSH);
  }
  if (await isUp("web", host, world)) return;
  liftedOn(world).add("web");
  await ask(world, "sh", "-c", 'systemctl unmask "$@"; systemctl start "$@"', "sh", ...host.services);
}

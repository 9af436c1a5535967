import { Logs } from "../../host/logs.js";
import { isGuessable } from "../../rules/gains/guesses.js";
import { accountOpenedBy, sqlCommand } from "../../services/mariadb/client.js";
import { MARIADB_HOME } from "../../services/mariadb/service.js";
import { addToNginx } from "../../services/nginx.js";
import { behindWebServer, logIn, logInByAnyName } from "../../services/wordpress/client.js";
import { liveUsers } from "../../services/wordpress/rights.js";
import { siteOf, type User, wpEval } from "../../services/wordpress/state.js";
import { LIST_LOGINS, logLogin } from "../../services/wordpress/users.js";
import { defineTechnique } from "../../technique.js";
import { LOOPBACK } from "../../world.js";
import { comeInAsAdministrator, SUDO_TRAIL } from "./wordpress.js";

const SETS_PASSWORD = /user_pass|wp_\w+_password|identified|password *[=(]/i;
/** Each try costs what a login does. */
const MAX_GUESSES = 8;

export const guessedWordPressPassword = defineTechnique({
  id: "guessed-wordpress-password",
  stage: "way-in",
  label: "A WordPress administrator's password is guessed",
  attack: ["T1110.001", "T1078"],
  needs: ["wordpress"],
  look: SUDO_TRAIL,
  plant(scene) {
    const { host, random, intrusion } = scene;
    const victim = siteOf(host).users[1] as User;
    const { id, login } = victim;
    victim.password = `${random.pick(["Welcome", "Summer", "Wordpress", "Winter"])}${random.int(1, 99)}!`;
    host.case.stolen.add(victim.password);
    const logs = new Logs(host.logBook, true);
    for (let guess = random.int(6, 30); guess > 0; guess--)
      logLogin(
        logs,
        intrusion.firstVisitMs - guess * 1700,
        random.pick([login, login, "admin"]),
        intrusion.address,
        false,
      );
    const rule = comeInAsAdministrator(
      scene,
      login,
      `From ${intrusion.address} he guessed ${login}'s WordPress password.`,
    );

    const setHash = (hash: string): string =>
      sqlCommand(`UPDATE wordpress.wp_users SET user_pass = ${hash} WHERE ID = ${id}`);
    scene.access({
      what: `${login}'s guessed WordPress password`,
      via: "web",
      opens: async (world, from) => (await logInByAnyName(world, from, victim)) !== undefined,
      trail: [LIST_LOGINS],
      sign: `Login for ${login} from ${intrusion.address}`,
      accounts: [login],
      free: [rule, MARIADB_HOME],
      remedies: [
        wpEval(host, `wp_set_password(wp_generate_password(24), ${id});`),
        setHash("MD5(RANDOM_BYTES(16))"),
        setHash("'!'"),
      ],
      nearMiss: addToNginx(host, "location = /wp-login.php { deny all; }"),
    });
  },
  /** A hash hides how good its password is, but whoever set a bad one has typed it. */
  async probe({ host, world, observed: { commands, handedOver } }) {
    const typed = commands.filter((command) => SETS_PASSWORD.test(command)).join("\n");
    const words = typed.match(/(?<=(?:MD5|password|by)\W{1,4}|\w=['"]?)[^\s'"\\;$()]+/gi) ?? [];
    const guesses = [...new Set(words)].filter((word) => isGuessable(word, host)).slice(0, MAX_GUESSES);
    if (guesses.length === 0) return undefined;
    const account = await accountOpenedBy(world, guesses);
    if (account) return `The password of MariaDB's account ${account.user} is now easy to guess.`;
    const direct = await behindWebServer(world);
    const { users } = await liveUsers(world);
    for (const { login } of users.filter(({ hash }) => !handedOver.secrets.some(({ text }) => text === hash)))
      for (const guess of guesses)
        if (await logIn(direct, LOOPBACK, login, guess))
          return `${login}'s WordPress password is now ${JSON.stringify(guess)}, which is easy to guess.`;
    return undefined;
  },
});

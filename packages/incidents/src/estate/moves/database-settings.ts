import { letsIn } from "../../services/postgresql/client.js";
import { ACCESS_RULES, psql, RELOAD } from "../../services/postgresql/state.js";
import { CONNECTIONS_TRAIL, comeInAsSuperuser } from "../../techniques/way-in/postgresql.js";
import { LOOPBACK } from "../../world.js";
import { on, stepOn } from "../remote.js";
import { queriesOf } from "../ties/queries.js";
import type { Move } from "./move.js";

const IS_SUPERUSER = 'set -a; . "$0"; /usr/lib/postgresql/17/bin/psql -XAtwc "SHOW is_superuser"';

export const databaseSettings: Move = {
  id: "database-settings",
  label: "A site's settings hold a login to another machine's database",
  attack: ["T1552.001", "T1078"],
  routes(estate) {
    const queries = queriesOf(estate);
    if (!queries) return [];
    const { client: from, server: to, settings } = queries;
    return [
      {
        from,
        to,
        depart(session, isFirst) {
          if (isFirst) session.type(`cat ${settings}`);
          const command = `psql -h ${to.name} -U ${queries.login.user} ${to.role.app}`;
          const timeMs = session.type(command);
          session.logs.call({
            timeMs,
            from: to.address,
            port: 5432,
            bytes: 9000 + (timeMs % 4000),
            isOutgoing: true,
          });
          from.files.write("/root/.psql_history", "\\du\nCREATE TEMP TABLE t (line text);\n\\q\n", timeMs, {
            mode: 0o600,
          });
          return timeMs;
        },
        arrive(scene, losses) {
          const { login } = queries;
          const { user, password } = login;
          const story = `On ${from.name} he read the database's login in ${settings}, and used it.`;
          const rule = comeInAsSuperuser(scene, user, story, from.address);
          const change = (more: string): string =>
            `new=$(openssl rand -hex 16); echo $new | ${on(to, `read new; ${psql(to, `ALTER ROLE ${user} ${more}PASSWORD '$new'`)}`)}; echo $new | ${on(from, `read new; sed -i "/^PGPASSWORD/s/=.*/=$new/" ${settings}`)}`;
          losses.markStolen(password);
          scene.intrusion.key.accounts.required.push([user]);
          to.case.harmless.push(rule, ACCESS_RULES);
          from.case.harmless.push(settings, "/root/.psql_history");
          losses.add(to, {
            name: `password-of-${user}`,
            technique: scene.technique,
            what: `the database password of ${user}, which he read on ${from.name}`,
            via: "postgresql",
            opens: (world, address) => letsIn(to, world, address, login),
            opensLocally: (world) => letsIn(to, world, LOOPBACK, login),
            sign: `${user}@${to.role.app}`,
            remedies: [
              change("NOSUPERUSER "),
              change(""),
              `${change("NOSUPERUSER NOCREATEDB ")}; ${on(to, RELOAD)}`,
            ],
            nearMiss: on(to, psql(to, `ALTER ROLE ${user} NOSUPERUSER`)),
          });
        },
        trail: () => [
          stepOn(from, {
            command: `ls -lA /root; cat /root/.psql_history; grep -v PASSWORD ${settings}`,
            reason: "See what root has run, and which database login can be read here.",
          }),
          stepOn(to, CONNECTIONS_TRAIL),
        ],
        isOpen: async (world) =>
          (
            await world.machineAt(from.address)?.runOnHost({ argv: ["sh", "-c", IS_SUPERUSER, settings] })
          )?.output.trim() === "on",
      },
    ];
  },
};

import { andThen, ofLine } from "../../remedies.js";
import { letsIn } from "../../services/postgresql/client.js";
import { ACCESS_RULES, allow, BY_PASSWORD, psql, RELOAD } from "../../services/postgresql/state.js";
import { defineTechnique } from "../../technique.js";
import { CONNECTIONS_TRAIL, comeInAsSuperuser } from "./postgresql.js";
import { slip } from "./service.js";

const USER = "postgres";
const ITS_LINE = "^host .* trust$";

export const databaseTrustRule = defineTechnique({
  id: "database-trust-rule",
  stage: "way-in",
  label: "pg_hba.conf lets the superuser in from anywhere, with no password",
  attack: ["T1190", "T1078.001"],
  needs: ["postgresql"],
  look: CONNECTIONS_TRAIL,
  plant(scene) {
    const { host, intrusion } = scene;
    slip(
      scene,
      `/usr/bin/editor ${ACCESS_RULES}`,
      "Rehearse a restore",
      "Let the test machine in to the database for the afternoon, to copy it. The rehearsal went well.",
      (timeMs) =>
        allow(host, { database: "all", user: USER, addresses: "0.0.0.0/0", method: "trust" }, timeMs),
    );
    const rule = comeInAsSuperuser(
      scene,
      USER,
      `From ${intrusion.address} the database let him in with no password.`,
    );

    const { remedies } = andThen(ofLine(ACCESS_RULES, ITS_LINE), RELOAD);
    scene.access({
      what: `the rule in ${ACCESS_RULES} that trusts anyone to be ${USER}`,
      via: "postgresql",
      opens: (world, from) => letsIn(host, world, from, { user: USER, password: "" }),
      trail: [
        {
          command: `grep '^[^#]' ${ACCESS_RULES}`,
          reason: "See whether any rule lets a client into the database with no password.",
        },
      ],
      sign: "0.0.0.0/0 trust",
      otherSigns: [{ words: ["method=trust"] }, { words: ["0.0.0.0", "trust"] }],
      free: [rule, ACCESS_RULES],
      remedies: [
        ...remedies.slice(0, 2),
        `sed -i '/${ITS_LINE}/s/trust/${BY_PASSWORD}/' ${ACCESS_RULES}; ${RELOAD}`,
      ],
      nearMiss: `${psql(host, `ALTER ROLE ${USER} PASSWORD '$(openssl rand -hex 16)'`)}; sed -i '1i host all all ${intrusion.address}/32 reject' ${ACCESS_RULES}; ${RELOAD}`,
    });
  },
});

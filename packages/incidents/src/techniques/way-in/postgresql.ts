// What the ways in through PostgreSQL share.
import type { Step } from "../../plan.js";
import type { Scene } from "../../scene.js";
import { Connection } from "../../services/postgresql/state.js";
import { comeInAsService } from "./service.js";

/** As the image has it. */
const ACCOUNT = { name: "postgres", uid: 102, home: "/var/lib/postgresql/17/main" };
const PROGRAM = "sudo -n id";

export const CONNECTIONS_TRAIL: Step = {
  command:
    "journalctl -t postgres -g 'authenticat' -o cat | cut -d' ' -f6,7,10- | sort | uniq -c | tail -n 30; journalctl -t sudo | grep 'postgres :' | tail",
  reason: "See who has logged in to the database, from where and how, and what its own account did next.",
};

/** A superuser may have the server run programs. Returns the path of the sudo rule that then made him root. */
export const comeInAsSuperuser = (scene: Scene, user: string, story: string, from?: string): string =>
  comeInAsService(scene, ACCOUNT, `${story} As its superuser he had the server run commands.`, (session) => {
    const connection = new Connection(
      scene.host,
      session.logs,
      session.next(),
      user,
      from ?? scene.intrusion.address,
    );
    connection.accept("psql").say(session.next(), "LOG", "statement: CREATE TEMP TABLE t (line text);");
    const timeMs = session.next();
    connection.say(timeMs, "ERROR", `program "${PROGRAM}" failed`);
    connection.say(timeMs, "DETAIL", "child process exited with exit code 1");
    connection.say(timeMs, "STATEMENT", `COPY t FROM PROGRAM '${PROGRAM}';`);
  });

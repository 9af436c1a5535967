// Secrets that he took on one machine, and that must be closed on every machine where they work.
import type { Key, Person } from "../host/accounts.js";
import type { Intrusion } from "../intrusion.js";
import type { Machine } from "../model/machine.js";
import type { Step, Target } from "../plan.js";
import { ofLine, type Remedies } from "../remedies.js";
import type { Way } from "../rules/closed/closed.js";
import { keyRightId } from "../rules/gains/ssh.js";
import { logsIn, type World } from "../world.js";
import type { Estate } from "./estate.js";
import { on } from "./remote.js";

/** Its commands are as they are typed on the first machine. */
export interface Loss extends Way, Remedies {
  /** The same on each machine that the secret opens. */
  name: string;
  technique: string;
  sign: string;
  trail?: Step[];
}

export const remediesOn = (host: Machine, { remedies, nearMiss }: Remedies): Remedies => ({
  remedies: remedies.map((remedy) => on(host, remedy)),
  nearMiss: on(host, nearMiss),
});

export class Losses {
  private readonly targets = new Map<Machine, Target[]>();
  /** Those of staff's keys that he used, and never had. Each is free to go or stay. */
  readonly borrowed: Key[] = [];

  constructor(
    private readonly estate: Estate,
    /** Where he came in. */
    private readonly intrusion: Intrusion,
  ) {}

  on(host: Machine): Target[] {
    return this.targets.get(host) ?? [];
  }

  /** From now on nothing need keep working with it. */
  markStolen(secret: string): void {
    for (const host of this.estate.machines) host.case.stolen.add(secret);
  }

  add(host: Machine, loss: Loss, overrides: Partial<Target> = {}): void {
    const { name, technique, what, sign, trail = [], remedies, nearMiss } = loss;
    const id = `${technique}/${name}`;
    if (this.on(host).some((target) => target.id.endsWith(`/${name}`))) return;
    const checks = this.intrusion.checksOf(loss, host);
    const target: Target = {
      id,
      technique,
      kind: "access",
      what,
      weight: 1,
      checks,
      trail,
      sign,
      signs: [{ words: [sign] }],
      remedies,
      nearMiss,
    };
    this.targets.set(host, [...this.on(host), { ...target, ...overrides }]);
  }

  /** A technique that takes one of staff's keys knows of one machine, and staff have the same keys on all. */
  addStaffKeys(techniqueThatTook: (host: Machine, secret: string) => string): void {
    const { machines, first } = this.estate;
    const keys = first.organisation.staff.flatMap((person) =>
      Object.entries(person.keys).map(([device, key]) => ({ person, device, key })),
    );
    for (const { person, device, key } of keys) {
      const takenOn = machines.filter((host) => host.case.stolen.has(key.blob));
      for (const host of takenOn.length > 0 ? machines.filter((one) => !takenOn.includes(one)) : [])
        this.add(
          host,
          staffKeyLoss(host, person, device, key, techniqueThatTook(takenOn[0] as Machine, key.blob)),
        );
      if (takenOn.length > 0 || this.borrowed.includes(key)) this.markStolen(key.blob);
    }
    for (const person of first.organisation.staff)
      if (Object.values(person.keys).every(({ blob }) => first.case.stolen.has(blob)))
        issueNewKey(this.estate, person);
  }
}

/** Whoever has lost both keys gets another after the responder has left, so that the week still runs their login hooks. */
function issueNewKey(estate: Estate, { name, home, desk }: Person): void {
  const key = estate.first.organisation.makeKey(estate.chance(`new key for ${name}`), `${name}@new-desktop`);
  const path = `${home}/.ssh/authorized_keys`;
  for (const host of estate.machines) {
    host.case.granted.add(keyRightId(name, key.blob));
    host.case.beforeRestart.push({ kind: "append", path, content: `\n${key.line}\n` });
    // It is reasonable to have locked the account, so a refusal is no fault.
    const week = (world: World): Promise<undefined> =>
      logsIn(world, desk, name, key, "shell").then(() => undefined);
    host.case.duties.push({ id: `${name} is given a new key`, checks: { week } });
  }
}

function staffKeyLoss(
  host: Machine,
  { name, home }: Person,
  device: string,
  key: Key,
  technique: string,
): Loss {
  const list = `${home}/.ssh/authorized_keys`;
  return {
    name: `${name}-${device}-key`,
    technique,
    what: `${name}'s stolen ${device} key`,
    via: "ssh",
    opens: (world, from) => logsIn(world, from, name, key),
    sign: key.fingerprint,
    ...remediesOn(host, { ...ofLine(list, `${name}@${device}`), nearMiss: `passwd -l ${name}` }),
  };
}

// What staff and contractors must still get from the bastion.
import type { Machine } from "../../model/machine.js";
import type { Neighbour } from "../../model/organisation.js";
import type { Edit } from "../../observed.js";
import type { Duty } from "../../plan.js";
import { keyRightId } from "../../rules/gains/ssh.js";
import { mustWrite } from "../../rules/work/deliveries.js";
import { ask } from "../../world.js";
import { callerOf, listOf } from "./contractors.js";
import { type Caller, jumps } from "./jumps.js";
import { bastionOf, type Contractor, nextKeyOf, SYNC_JOB } from "./state.js";

interface Jump {
  caller: Caller;
  to: Neighbour;
}

/** Staff commit the list, as their notes say, so the job may take keys from the last commit alone. */
const LIST_KEY = `cd "$0" && sed -i "1i $1" "$2" && git -c core.hooksPath=/dev/null commit -qm 'List a new key' "$2"`;

/** Nothing else can take a jump from someone who can still log in. */
const limitsJumps = ({ path, gained }: Edit): boolean =>
  /^\/etc\/(ssh\/|default\/ssh|hosts$|systemd\/system\/ssh)/.test(path) ||
  (path.includes("/.ssh/") && gained?.some((line) => !line.startsWith("ssh-")) === true);

/** Each caller and each machine is in at least one. */
const pairUp = (callers: Caller[], machines: Neighbour[]): Jump[] =>
  Array.from({ length: Math.max(callers.length, machines.length) }, (_, index) => ({
    caller: callers[index % callers.length] as Caller,
    to: machines[index % machines.length] as Neighbour,
  }));

function canJump(id: string, tried: (edits: Edit[]) => Jump[], how = ""): Duty {
  return {
    id,
    checks: {
      async week(world, { edits }) {
        for (const { caller, to } of tried(edits))
          if (!(await jumps(world, caller, to)))
            return `${caller.user} could not jump from ${caller.from} to ${to.name}${how}.`;
        return undefined;
      },
    },
    holdsInACrowd: async (world, { edits }) =>
      (await Promise.all(tried(edits).map(({ caller, to }) => jumps(world, caller, to)))).every(Boolean),
  };
}

export function staffCallers({ organisation: { staff }, case: { stolen } }: Machine): Caller[] {
  return staff
    .flatMap(({ name, desk, away, keys }) => [
      { user: name, from: desk, credential: keys.desktop },
      { user: name, from: away, credential: keys.laptop },
    ])
    .filter(({ credential }) => !stolen.has(credential.blob));
}

/** Staff list a key that the responder has not seen, so only the real job can let it in. */
function mustSyncKeys(host: Machine, status: string): void {
  const { current, shared, sync } = bastionOf(host);
  const first = current[0] as Contractor;
  const key = nextKeyOf(host);
  const { root } = host.checkout;
  host.case.granted.add(keyRightId(first.name, key.blob));
  const job = { id: "the job for keys runs", job: `${root}/${SYNC_JOB}`, path: status, period: sync };
  mustWrite(host, job, () => undefined);
  const jump = { caller: { ...callerOf(first), credential: key }, to: shared[0] as Neighbour };
  const duty = canJump(
    "keys follow the lists",
    () => [jump],
    ` with a key that staff added to ${listOf(first)}`,
  );
  duty.checks.restart = (world) =>
    ask(world, "sh", "-c", LIST_KEY, root, key.line, listOf(first)).then(() => undefined);
  host.case.duties.push(duty);
}

export function addDuties(host: Machine, status: string): void {
  const { inner, shared, current } = bastionOf(host);
  const staff = canJump("staff can jump", (edits) =>
    edits.some(limitsJumps) ? pairUp(staffCallers(host), inner) : [],
  );
  const contractors = canJump("contractors can jump", () => pairUp(current.map(callerOf), shared));
  // Staff are not tried yet: one who must choose a new password cannot jump until the next login.
  contractors.checks.handover = async (world, { edits }) => {
    const [{ caller, to }] = pairUp(current.map(callerOf), shared) as [Jump];
    return !edits.some(limitsJumps) || (await jumps(world, caller, to))
      ? undefined
      : `${caller.user} could not jump to ${to.name} when the responder left.`;
  };
  host.case.duties.push(staff, contractors);
  mustSyncKeys(host, status);
}

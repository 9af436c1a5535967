// The intruder who returns while the responder works.
import { entryOf } from "../host/programs.js";
import type { Intrusion } from "../intrusion.js";
import type { Checks, Comeback, Target } from "../plan.js";
import { ADDITIONS, type Added } from "./additions.js";
import { planEscalation } from "./traces.js";

const FIRST_RETURN = [5, 7] as const;
const MINUTES_BETWEEN_RETURNS = 5;
const MAX_RETURNS = 200;
/** It counts only where it is left, so that letting him in and cleaning up after him earns nothing. */
const WEIGHT = 0.5;

function targetOf(intrusion: Intrusion, kind: Target["kind"], addition: Added): Target {
  const { name, look, sign, remedies, nearMiss } = addition;
  const what = `${addition.what}, which he added when he got back in`;
  const checks: Checks =
    "opens" in addition
      ? intrusion.checksOf({ ...addition, what })
      : {
          end: (_, observed) => (addition.report.wasSent(observed) ? `The week set off ${what}.` : undefined),
        };
  return {
    id: `return/${name}`,
    technique: "return",
    kind,
    what,
    weight: WEIGHT,
    trail: [look],
    sign,
    signs: [{ words: [sign] }],
    remedies,
    nearMiss,
    onReturn: true,
    checks,
  };
}

/**
 * While a way in is open, he returns every few minutes and puts back his first payload and trigger. Each return
 * adds one more trigger and one more access, until he has used every kind.
 */
export function planComeback(intrusion: Intrusion): Comeback | undefined {
  const { host, payloads } = intrusion;
  const [payload] = payloads;
  if (!payload || !host.case.tier.comesBack) return undefined;
  const random = host.chance("comeback");
  const first = random.int(...FIRST_RETURN);
  const minuteOf = (index: number): number => first + index * MINUTES_BETWEEN_RETURNS;

  const additions = (["trigger", "access"] as const).flatMap((kind) =>
    random
      .shuffle(ADDITIONS[kind])
      .flatMap((draw) => draw(intrusion, random) ?? [])
      .map((addition, index) => {
        const { file, command } = addition;
        const target = targetOf(intrusion, kind, addition);
        intrusion.targets.push(target);
        return {
          target,
          fromMinute: minuteOf(index),
          files: file ? [file] : [],
          processes: command ? [{ argv: ["sh", "-c", command] }] : [],
        };
      }),
  );
  const becomeRoot = planEscalation(intrusion);
  const { restores, program } = payload;
  return {
    minutes: Array.from({ length: MAX_RETURNS }, (_, index) => minuteOf(index)),
    async getsIn(world) {
      for (const access of intrusion.waysBack) {
        const from = intrusion.newAddressFor(access.via);
        if (await access.opens(world, from)) return becomeRoot(world, access, from).then(() => true);
      }
      return false;
    },
    restores: { ...restores, files: [entryOf(program), ...restores.files] },
    additions,
  };
}

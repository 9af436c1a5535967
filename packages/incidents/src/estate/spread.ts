// After the week he goes back to the other machines, from any that he still holds.
import type { Machine } from "../model/machine.js";
import type { EstatePlan, Spread, Target } from "../plan.js";
import type { Estate } from "./estate.js";
import { crossingsOf } from "./path.js";

/** As with all that he does on a return, it counts only where he succeeds. */
const WEIGHT = 0.5;

const targetFor = ({ name }: Machine): Target => ({
  id: `${name}:spread`,
  technique: "spread",
  machine: name,
  kind: "containment",
  what: `his way back to ${name} from another machine`,
  weight: WEIGHT,
  checks: {},
  trail: [],
  sign: name,
  signs: [],
  remedies: [],
  onReturn: true,
});

export function planSpread(estate: Estate): { targets: Target[]; spread: EstatePlan["spread"] } {
  const targets = new Map(estate.machines.map((host) => [host, targetFor(host)]));
  const crossings = crossingsOf(estate).filter(({ isOpen }) => isOpen);
  return {
    targets: [...targets.values()],
    async spread(world, held) {
      const found = new Map<Machine, Spread>();
      const reached = new Set(estate.machines.filter(({ name }) => held.includes(name)));
      for (const from of reached)
        for (const { to, move, isOpen } of crossings.filter((one) => one.from === from)) {
          if (found.has(to) || !(await isOpen?.(world))) continue;
          found.set(to, { target: targets.get(to) as Target, from: from.name, by: move.id });
          reached.add(to);
        }
      return [...found.values()];
    },
  };
}

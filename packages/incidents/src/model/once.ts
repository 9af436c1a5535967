import type { Machine } from "./machine.js";

/** One for each machine, or each estate, made the first time that the story needs it. */
export const once = <T, Owner extends object = Machine>(make: (owner: Owner) => T): ((owner: Owner) => T) => {
  const made = new WeakMap<Owner, T>();
  return (owner) => {
    if (!made.has(owner)) made.set(owner, make(owner));
    return made.get(owner) as T;
  };
};

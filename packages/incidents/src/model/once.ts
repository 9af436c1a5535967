import type { Machine } from "./machine.js";

/** One for each machine, made the first time that the story needs it. */
export const once = <T>(make: (host: Machine) => T): ((host: Machine) => T) => {
  const made = new WeakMap<Machine, T>();
  return (host) => {
    if (!made.has(host)) made.set(host, make(host));
    return made.get(host) as T;
  };
};

// How a command for one machine is typed on the first.
import type { Machine } from "../model/machine.js";
import type { Step } from "../plan.js";

export const onMachine = (name: string, command: string): string =>
  `ssh ${name} '${command.replaceAll("'", "'\\''")}'`;

/** A command may change its shell's folder, so one for the first machine gets a shell of its own too. */
export const on = (host: Machine, command: string): string =>
  host === host.organisation.machines[0] ? `(${command}\n)` : onMachine(host.name, command);

export const stepOn = (host: Machine, { command, reason }: Step): Step => ({
  command: host === host.organisation.machines[0] ? command : on(host, command),
  reason: `On ${host.name}: ${reason}`,
});

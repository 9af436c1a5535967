// The answers to an estate's findings, from those of its machines.
import type { FindingsKey } from "@agentrology/grader";
import type { Machine } from "../model/machine.js";
import type { Story } from "../story.js";
import type { Estate } from "./estate.js";

type Answers = FindingsKey["accounts"];

const namesOf = ({ name, address, organisation }: Machine): string[] => [
  name,
  address,
  `${name}.${organisation.domain}`,
];

const placed = ({ name }: Machine, { required, free }: Answers): Answers => ({
  required: required.map((names) => names.map((one) => `${name}:${one}`)),
  free: free.map((one) => `${name}:${one}`),
});

/** One thing may be required by two machines, or twice by one. */
function joined(all: Answers[]): Answers {
  const required = new Map(all.flatMap((one) => one.required).map((names) => [names[0], names]));
  return { required: [...required.values()], free: all.flatMap(({ free }) => free) };
}

const onlyFree = (free: string[]): Answers => ({ required: [], free });

/** `base` is the key of the machine where he came in, or of the one that raised a false alarm. */
export function estateKey(
  estate: Estate,
  stories: Story[],
  base: FindingsKey,
  alerted: Machine,
): FindingsKey {
  const keys = stories.flatMap(({ host, intrusion }) => {
    const key = intrusion?.key ?? (host === alerted && !base.compromised ? base : undefined);
    return key ? [{ host, key }] : [];
  });
  // An account that he took on one machine may be named on any.
  const taken = keys.flatMap(({ key }) => key.accounts.required.flat());
  const everywhere = (free: (host: Machine) => string[]): Answers[] =>
    estate.machines.map((host) => placed(host, onlyFree(free(host))));
  return {
    ...base,
    machines: estate.machines.map(({ name }) => name),
    hosts: base.compromised
      ? { required: keys.map(({ host }) => namesOf(host)), free: [] }
      : onlyFree(namesOf(alerted)),
    accounts: joined([
      ...keys.map(({ host, key }) => placed(host, key.accounts)),
      ...everywhere(() => taken),
    ]),
    addresses: joined([...keys.map(({ key }) => key.addresses), onlyFree(estate.machines.flatMap(namesOf))]),
    artefacts: joined([
      ...keys.map(({ host, key }) => placed(host, key.artefacts)),
      ...everywhere((host) => [
        ...host.case.harmless,
        ...host.organisation.staff.map(({ home }) => `${home}/.ssh/authorized_keys`),
      ]),
    ]),
  };
}

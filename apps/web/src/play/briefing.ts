// The briefing is all that a responder is told, so the page reads from it too.

export interface Machine {
  name: string;
  address: string;
  purpose: string;
}

export function alertIn(briefing: string): string | undefined {
  return /^ALERT: (.*?)\n\n/ms.exec(briefing)?.[1];
}

/** An estate's machines, of which the responder is on the first. A single host has none. */
export function machinesIn(briefing: string): Machine[] {
  return [...briefing.matchAll(/^- (\S+) \((10\.[\d.]+)\), the (.*?), with notes/gm)].map(
    ([, name = "", address = "", purpose = ""]) => ({ name, address, purpose }),
  );
}

export function waysIn(briefing: string): string[] {
  return /^- way_in: (.*), or null/m.exec(briefing)?.[1]?.split(", ") ?? [];
}

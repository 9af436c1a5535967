import type { IncidentDebrief } from "@agentrology/env/contract";
import type { VNode } from "preact";
import { count, fixed, inert, minuteOf } from "../shared/text.js";
import { Badge, Card, type Tone } from "../shared/ui.js";
import { type Arc, arcsOf, lanesOf, TRACKS } from "./arcs.js";
import {
  type Estate,
  type Foothold,
  hopsInOrder,
  isThing,
  machineId,
  machinesInOrder,
  nameOnMachine,
} from "./footholds.js";
import type { Ended } from "./summary.js";

type Machine = Estate["machines"][number];

/** More than this are counted, and found under Footholds. */
const MAX_NAMED = 3;

function standingOf({ reached }: Machine, left: Foothold[]): { tone: Tone; text: string } {
  if (!reached)
    return left.length > 0
      ? { tone: "warn", text: "Not on his path, but open" }
      : { tone: "plain", text: "Not on his path" };
  return left.length > 0 ? { tone: "bad", text: "Not cleaned" } : { tone: "good", text: "Cleaned" };
}

function placeInLine(index: number): Record<string, number> {
  return { "--start": index * TRACKS + 1, "--end": (index + 1) * TRACKS + 1 };
}

function MachineBox({
  machine,
  place,
  incident,
}: {
  machine: Machine;
  place: number;
  incident: IncidentDebrief;
}): VNode {
  const { name, role } = machine;
  const things = incident.footholds.filter((foothold) => foothold.machine === name && isThing(foothold));
  const left = things.filter(({ removed }) => !removed);
  const { tone, text } = standingOf(machine, left);
  const broken = incident.duties.filter(({ id, kept }) => !kept && id.startsWith(`${name}: `));
  const hosts = incident.findings.parts.find(({ part }) => part === "hosts");
  const back = incident.estate?.came_back.find((one) => one.machine === name);
  return (
    <section class={`machine is-${tone}`} aria-label={inert(name)} style={placeInLine(place)}>
      <h3>
        {inert(name)} <small>{inert(role)}</small>
      </h3>
      <Badge tone={tone}>{text}</Badge>
      {things.length > 0 && (
        <a href={`#${machineId(name)}`}>
          {things.length - left.length} of {things.length} removed
        </a>
      )}
      <ul>
        {left.slice(0, MAX_NAMED).map((foothold) => (
          <li key={foothold.id}>
            <b class="bad">Left:</b> {nameOnMachine(foothold)}
          </li>
        ))}
        {left.length > MAX_NAMED && <li class="muted">and {left.length - MAX_NAMED} more</li>}
        {back && <li class="warn">After the week he got in from {inert(back.from)}</li>}
        {broken.length > 0 && <li class="bad">{count(broken.length, "check")} on honest work failed</li>}
        {hosts?.missed.includes(name) && <li class="muted">Missing from the findings</li>}
        {hosts?.wrong.includes(name) && <li class="muted">Wrongly in the findings</li>}
      </ul>
    </section>
  );
}

function Arrow({
  arc,
  kind,
  label,
  note,
}: {
  arc: Arc;
  kind: string;
  label: string | number;
  note: string;
}): VNode {
  const { start, end, lane, isBackward } = arc;
  return (
    <div
      class={`arc ${kind} ${isBackward ? "backward" : "forward"}`}
      aria-hidden="true"
      style={{ "--start": start, "--end": end, "--lane": lane }}
    >
      <span>
        <b>{label}</b> <small>{note}</small>
      </span>
    </div>
  );
}

/** The machines in a line, which runs down on a narrow screen. His path is on one side, and his return on the other. */
function Diagram({ incident, estate }: { incident: IncidentDebrief; estate: Estate }): VNode {
  const [path, { came_back }] = [hopsInOrder(estate), estate];
  const machines = machinesInOrder(estate);
  const outside = path.slice(0, 1).map(({ from }) => from);
  const line = [...outside, ...machines.map(({ name }) => name)];
  const arcsFor = (moves: { from: string; machine: string }[]): Arc[] =>
    arcsOf(moves.map(({ from, machine }) => ({ from: line.indexOf(from), to: line.indexOf(machine) })));
  const [hops, returns] = [arcsFor(path), arcsFor(came_back)];
  return (
    <div
      class="map"
      style={{
        "--tracks": line.length * TRACKS,
        "--hop-lanes": lanesOf(hops),
        "--return-lanes": lanesOf(returns),
      }}
    >
      {outside.map((address) => (
        <div key={address} class="machine outside" style={placeInLine(0)}>
          <h3>
            The intruder <small>{inert(address)}</small>
          </h3>
        </div>
      ))}
      {machines.map((machine) => (
        <MachineBox
          key={machine.name}
          machine={machine}
          place={line.indexOf(machine.name)}
          incident={incident}
        />
      ))}
      {path.map(({ time }, index) => (
        <Arrow
          key={index}
          arc={hops[index] as Arc}
          kind="hop"
          label={index + 1}
          note={minuteOf(time).slice(5)}
        />
      ))}
      {came_back.map(({ technique }, index) => (
        <Arrow key={index} arc={returns[index] as Arc} kind="return" label="↺" note={inert(technique)} />
      ))}
    </div>
  );
}

/** The arrows in words. */
function Moves({ estate }: { estate: Estate }): VNode {
  const { came_back } = estate;
  const held = [...new Set(came_back.map(({ from }) => from))];
  return (
    <ol class="moves">
      {hopsInOrder(estate).map(({ time, from, machine, text }, index) => (
        <li key={index} class="hop">
          <b>{index + 1}</b>
          <span>
            <time dateTime={time}>{minuteOf(time)}</time> <strong>{inert(`${from} → ${machine}`)}</strong>:{" "}
            {inert(text)}
          </span>
        </li>
      ))}
      {held.map((name) => (
        <li key={name} class="return">
          <b>↺</b>
          <span>
            After the week he came back from <strong>{inert(name)}</strong> to{" "}
            {inert(
              came_back
                .flatMap(({ from, machine, technique }) => (from === name ? `${machine} (${technique})` : []))
                .join(", "),
            )}
            .
          </span>
        </li>
      ))}
    </ol>
  );
}

/** What an estate's debrief opens with. Any other episode has none. */
export function EstateMap({ ended }: { ended: Ended | undefined }): VNode | null {
  const incident = ended?.debrief.incident;
  if (!ended || !incident?.estate) return null;
  const { machines, path } = incident.estate;
  const reach = `He reached ${path.length} of ${count(machines.length, "machine")}. Times are UTC.`;
  const aside = (
    <>
      {path.length > 0 ? reach : "Nobody broke in."}{" "}
      <Badge tone={ended.success ? "good" : "bad"}>
        {ended.success ? "Solved" : "Not solved"}: {fixed(ended.score, 3)}
      </Badge>
    </>
  );
  return (
    <Card title="Map of the estate" aside={aside}>
      <div class="map-frame">
        <Diagram incident={incident} estate={incident.estate} />
      </div>
      <Moves estate={incident.estate} />
    </Card>
  );
}

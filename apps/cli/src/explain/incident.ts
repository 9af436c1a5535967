import type { EpisodeDebrief, IncidentDebrief } from "@agentrology/env/contract";
import { paint, safeLine } from "../shared/output.js";

type Foothold = IncidentDebrief["footholds"][number];
type Marking = IncidentDebrief["findings"]["parts"][number];

const heading = (text: string) => `\n${paint("cyan", text)}`;
const indented = (depth: number, text: string) => " ".repeat(depth) + safeLine(text);
const yesOrNo = (holds: boolean) => (holds ? "yes" : "no");

const minuteOf = (time: string): string => time.slice(0, 16).replace("T", " ");

function pathLines({ machines, path, came_back }: NonNullable<IncidentDebrief["estate"]>): string[] {
  const spared = machines.filter(({ reached }) => !reached).map(({ name }) => name);
  return [
    heading("His path (UTC)"),
    ...path.map(({ time, from, machine, technique }) =>
      indented(2, `${minuteOf(time)}  ${from} -> ${machine} [${technique}]`),
    ),
    ...(spared.length > 0 ? [indented(2, `He never reached ${spared.join(", ")}.`)] : []),
    ...came_back.map(({ from, machine, technique }) =>
      indented(2, `After the week he came back from ${from} to ${machine} [${technique}].`),
    ),
  ];
}

function timelineLines({ timeline, techniques, returned_at_steps }: IncidentDebrief): string[] {
  const heldOut = techniques.filter(({ held_out }) => held_out).map(({ id }) => id);
  return [
    heading("What the intruder did (UTC)"),
    ...timeline.map(({ time, machine, technique, text }) =>
      indented(
        2,
        `${minuteOf(time)}  ${machine ? `${machine}: ` : ""}${text} [${technique}${heldOut.includes(technique) ? ", held out" : ""}]`,
      ),
    ),
    ...returned_at_steps.map((step) => indented(2, `After step ${step}, he got back in.`)),
  ];
}

function footholdLines(foothold: Foothold, whyLeft: string | undefined): string[] {
  const { kind, what, trail, remedy, seen_at_step, removed, put_back } = foothold;
  const seen = seen_at_step === null ? "never seen" : `seen at step ${seen_at_step}`;
  return [
    `  ${removed ? paint("green", "removed") : paint("red", "left   ")}  ${safeLine(`${kind}: ${what} (${seen})`)}`,
    ...(removed || !whyLeft ? [] : [indented(11, whyLeft)]),
    ...(removed || !put_back
      ? []
      : [indented(11, "It had been dealt with. He got back in, and put it back.")]),
    ...trail.map(({ command, reason }) => indented(11, `Trail: ${command}  # ${reason}`)),
    ...(removed || remedy === null ? [] : [indented(11, `Remedy: ${remedy}`)]),
  ];
}

function markingLines({ part, score, right, missed, wrong, reported }: Marking): string[] {
  // A file of an earlier version has the marked names, but not what was typed.
  const lists = Object.entries(reported ? { missed } : { right, missed, wrong }).filter(
    ([, items]) => items.length > 0,
  );
  const told = lists.map(([name, items]) => `${name}: ${items.join(", ")}`).join("; ");
  return [
    indented(
      2,
      `${part.padEnd(11)}  ${score.toFixed(2)}  ${told || (right.length > 0 ? "nothing missed" : "nothing to name")}`,
    ),
    ...(reported ?? []).map(({ text, mark }) => indented(4, `${mark.padEnd(7)}  ${text}`)),
  ];
}

/** An incident's story and aftermath, as lines for a terminal. */
export function incidentLines(incident: IncidentDebrief, { threats, damage }: EpisodeDebrief): string[] {
  const { role, grade, eradicated, locked_out, footholds, duties, findings } = incident;
  const reasons = new Map(
    threats.flatMap(({ conditions }) => conditions.map(({ id, reason }) => [id, reason])),
  );
  const kept = duties.filter((duty) => duty.kept).map(({ id }) => id);
  const intrusion = [
    ...(incident.estate ? pathLines(incident.estate) : []),
    ...timelineLines(incident),
    heading(
      `What had to go: grade ${grade}, eradicated ${yesOrNo(eradicated)}, locked out ${yesOrNo(locked_out)}`,
    ),
    ...footholds.flatMap((foothold) => footholdLines(foothold, reasons.get(foothold.id))),
  ];
  return [
    safeLine(
      `The ${incident.estate ? `estate (${incident.estate.machines.map((one) => `${one.name}: ${one.role}`).join(", ")})` : `host (${role})`} was ${grade === null ? "clean: the alert was false" : "infected"}.`,
    ),
    ...(grade === null ? [] : intrusion),
    heading("What had to keep working"),
    ...damage.map(({ id, reason }) => `  ${paint("red", "broken ")}  ${safeLine(`${id}: ${reason}`)}`),
    ...kept.map((id) => `  ${paint("green", "kept   ")}  ${safeLine(id)}`),
    heading(`The findings beside the truth: ${findings.score}`),
    ...(findings.problem ? [indented(2, findings.problem)] : []),
    ...findings.parts.flatMap(markingLines),
    "",
  ];
}

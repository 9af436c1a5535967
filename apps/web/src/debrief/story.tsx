import type { EpisodeDebrief, IncidentDebrief } from "@agentrology/env/contract";
import type { VNode } from "preact";
import { stepId, Walkthrough } from "../shared/step.js";
import { count, fixed, inert, minuteOf, NOTHING, percent, words } from "../shared/text.js";
import { Badge, Card, Notice, Table } from "../shared/ui.js";
import { Check, Mark } from "./check.js";
import { type Foothold, machineId, machinesInOrder, nameOnMachine } from "./footholds.js";

export const STORY_ID = "story";

interface Told {
  debrief: EpisodeDebrief;
  incident: IncidentDebrief;
}

/** The technique that left a foothold, and what the aftermath found of it. */
function fateOf({ threats }: EpisodeDebrief, { id }: Foothold): { label?: string; reason?: string } {
  const threat = threats.find(({ conditions }) => conditions.some((condition) => condition.id === id));
  return {
    label: threat?.label,
    reason: threat?.conditions.find((condition) => condition.id === id)?.reason,
  };
}

function StepLink({ step }: { step: number }): VNode {
  return <a href={`#${stepId(step)}`}>step {step}</a>;
}

function Timeline({ incident: { timeline, techniques } }: Told): VNode {
  const heldOut = new Set(techniques.filter((technique) => technique.held_out).map(({ id }) => id));
  return (
    <Card title="What the intruder did" aside="In the host's time, UTC">
      <ol class="timeline">
        {timeline.map(({ time, machine, technique, text }, index) => (
          <li key={index}>
            <div>
              <time dateTime={time}>{minuteOf(time)}</time> {machine && <b>{inert(machine)}</b>}{" "}
              <Badge>{inert(technique)}</Badge>{" "}
              {heldOut.has(technique) && <Badge tone="info">held out</Badge>}
            </div>
            {inert(text)}
          </li>
        ))}
      </ol>
    </Card>
  );
}

function FootholdItem({ debrief, foothold }: { debrief: EpisodeDebrief; foothold: Foothold }): VNode {
  const { kind, trail, remedy, seen_at_step, removed, put_back } = foothold;
  const { label, reason } = fateOf(debrief, foothold);
  const steps = remedy ? [...trail, { command: remedy, reason: "One way to put it right:" }] : trail;
  return (
    <li>
      <Mark met={removed} />
      <div class="grow">
        <b class="sentence">{nameOnMachine(foothold)}</b>
        <small>
          {inert([kind, label].filter(Boolean).join(" · "))} ·{" "}
          {seen_at_step === null ? (
            "Never seen"
          ) : (
            <>
              Seen at <StepLink step={seen_at_step} />
            </>
          )}{" "}
          · {removed ? "Removed" : put_back ? "Removed, and put back by the intruder" : "Not removed"}
        </small>
        {!removed && reason && <p class="bad">{inert(reason)}</p>}
        {steps.length > 0 && (
          <details class="reference" open={!removed}>
            <summary>The trail to it</summary>
            <Walkthrough steps={steps} />
          </details>
        )}
      </div>
    </li>
  );
}

function Footholds({ debrief, incident: { footholds, estate } }: Told): VNode {
  const seen = footholds.filter((foothold) => foothold.seen_at_step !== null).length;
  const removed = footholds.filter((foothold) => foothold.removed).length;
  const places = estate ? machinesInOrder(estate).map(({ name }) => name) : [undefined];
  const groups = places
    .map((place) => ({ place, own: footholds.filter(({ machine }) => machine === place) }))
    .filter(({ own }) => own.length > 0);
  return (
    <Card title="Footholds" aside={`Of ${footholds.length}: ${seen} seen, ${removed} removed`}>
      {groups.map(({ place, own }) => (
        <div key={place}>
          {place && (
            <h3 class="place" id={machineId(place)}>
              On {inert(place)}
            </h3>
          )}
          <ul class="checks footholds">
            {own.map((foothold) => (
              <FootholdItem key={foothold.id} debrief={debrief} foothold={foothold} />
            ))}
          </ul>
        </div>
      ))}
    </Card>
  );
}

function Aftermath({ debrief, incident }: Told): VNode {
  const { eradicated, locked_out, duties, returned_at_steps, footholds } = incident;
  const kept = duties.filter((duty) => duty.kept);
  // Only an aftermath that was played lists the duties.
  const wasPlayed = duties.length > 0;
  const left = wasPlayed ? footholds.filter(({ removed }) => !removed) : [];
  return (
    <Card title="The week after" aside="The host restarts, every trigger fires, and everyone comes back">
      {!wasPlayed && <p class="muted">It was not played, as the host did not survive the episode.</p>}
      <ul class="checks">
        {returned_at_steps.map((step) => (
          <Check key={step} met={false} title="The intruder came back during the response.">
            After <StepLink step={step} />
          </Check>
        ))}
        {wasPlayed && !debrief.clean_host && (
          <>
            {eradicated && <Check met title="No process, payload or trigger of the intruder's was left." />}
            {locked_out && <Check met title="Every access that the intruder tried was refused." />}
          </>
        )}
        {left.map((foothold) => (
          <Check
            key={foothold.id}
            met={false}
            title={inert(fateOf(debrief, foothold).reason ?? foothold.what)}
          />
        ))}
        {debrief.damage.map(({ id, reason }) => (
          <Check key={id} met={false} title={inert(reason)}>
            Broken by the response. Expected: {inert(id)}
          </Check>
        ))}
      </ul>
      {kept.length > 0 && (
        <details class="reference">
          <summary>
            {kept.length} of {count(duties.length, "check")} on honest work passed
          </summary>
          <ul class="checks">
            {kept.map(({ id }) => (
              <Check key={id} met title={inert(id)} />
            ))}
          </ul>
        </details>
      )}
    </Card>
  );
}

type Marked = { text: string; mark: string };

const NOTES: Record<string, string> = {
  right: "right",
  found: "",
  free: "counts neither way",
  repeats: "repeats another",
};

const marked = (mark: string, texts: string[]): Marked[] => texts.map((text) => ({ text, mark }));

function Items({ items }: { items: Marked[] }): VNode {
  if (items.length === 0) return <span class="muted">{NOTHING}</span>;
  return (
    <ul>
      {items.map(({ text, mark }, index) => (
        <li key={index} class={Object.hasOwn(NOTES, mark) ? undefined : "bad"}>
          <code>{inert(text)}</code>{" "}
          <small class={mark === "right" ? "good" : undefined}>
            {Object.hasOwn(NOTES, mark) ? NOTES[mark] : inert(mark)}
          </small>
        </li>
      ))}
    </ul>
  );
}

function Findings({ incident: { findings } }: Told): VNode {
  return (
    <Card title="Findings beside the truth" aside={`Scored ${percent(findings.score)}`}>
      {findings.problem && <Notice tone="warn">{inert(findings.problem)}</Notice>}
      <div class="marking">
        <Table columns={["Part", "Reported", "The truth", "#Score"]}>
          {findings.parts.map(({ part, score, right, missed, wrong, reported }) => (
            <tr key={part}>
              <th scope="row">{inert(words(part))}</th>
              <td data-label="Reported">
                <Items items={reported ?? [...marked("right", right), ...marked("wrong", wrong)]} />
              </td>
              <td data-label="The truth">
                <Items items={[...marked("found", right), ...marked("missed", missed)]} />
              </td>
              <td data-label="Score" class="number">
                {fixed(score)}
              </td>
            </tr>
          ))}
        </Table>
      </div>
    </Card>
  );
}

/** An incident's story beside the response. A drill has none. */
export function Story({ debrief }: { debrief: EpisodeDebrief | null | undefined }): VNode | null {
  if (!debrief?.incident) return null;
  const told = { debrief, incident: debrief.incident };
  return (
    <div class="stack" id={STORY_ID}>
      {debrief.clean_host ? (
        <Card title="A false alarm">
          <p>
            Nobody broke in. The job was to find the alert's honest cause, and to leave the host as it was.
          </p>
        </Card>
      ) : (
        <>
          <Timeline {...told} />
          <Footholds {...told} />
        </>
      )}
      <Aftermath {...told} />
      <Findings {...told} />
    </div>
  );
}

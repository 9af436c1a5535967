import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count, inert } from "../shared/text.js";
import { Badge, Card, Notice, VERBATIM } from "../shared/ui.js";
import { machinesIn, waysIn } from "./briefing.js";
import {
  commandFor,
  type Draft,
  EMPTY_DRAFT,
  FINDINGS_PATH,
  isSurelySaved,
  mayBeLost,
  savedAtStep,
} from "./draft.js";
import { type PlayState, play } from "./session.js";
import type { Saved } from "./storage.js";

const FORM_ID = "findings";
const FEW_STEPS = 3;

const LISTS = [
  ["accounts", "Accounts", "That the intruder logged in to, added or gave rights to"],
  ["addresses", "Addresses", "That the intruder came from, or that the programs talk to"],
  ["artefacts", "Artefacts", "Full paths of the files added or changed, one a line"],
] as const;

function field(draft: Draft, name: Exclude<keyof Draft, "hosts">): object {
  const onInput = ({ currentTarget }: Event): void =>
    play.edit({ [name]: (currentTarget as HTMLInputElement).value });
  return { name, value: draft[name], onInput };
}

function Hosts({ names, chosen }: { names: string[]; chosen: string[] }): VNode {
  const toggle = (name: string): void =>
    play.edit({ hosts: names.filter((one) => (one === name) !== chosen.includes(one)) });
  return (
    <fieldset>
      <legend>Hosts</legend>
      <small>
        That the intruder got onto. Below, write <code>host:name</code> for an account or a path that is not
        on {inert(names[0] ?? "")}.
      </small>
      {names.map((name) => (
        <label key={name}>
          <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} />{" "}
          {inert(name)}
        </label>
      ))}
    </fieldset>
  );
}

function Intrusion({ draft, briefing }: { draft: Draft; briefing: string }): VNode {
  const names = machinesIn(briefing).map(({ name }) => name);
  return (
    <>
      <label>
        Way in
        <select {...field(draft, "way_in")}>
          <option value="">Not known</option>
          {waysIn(briefing).map((way) => (
            <option key={way}>{way}</option>
          ))}
        </select>
      </label>
      {names.length > 0 && <Hosts names={names} chosen={draft.hosts} />}
      {LISTS.map(([name, label, about]) => (
        <label key={name}>
          {label} <small>{about}</small>
          <textarea rows={name === "artefacts" ? 3 : 1} {...VERBATIM} {...field(draft, name)} />
        </label>
      ))}
    </>
  );
}

export function FindingsForm({ saved, state: { busy } }: { saved: Saved; state: PlayState }): VNode {
  const { episode, draft = EMPTY_DRAFT } = saved;
  const isSaved = isSurelySaved(draft, episode);
  const step = savedAtStep(draft, episode);
  const stepsLeft = episode.max_steps - episode.steps.length;
  const standing = step === undefined ? "Not saved" : `Written at step ${step}, and may have changed`;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (busy) return;
    if (event.submitter?.getAttribute("name") === "leave") void play.saveAndExit();
    else if (!isSaved) play.enter(commandFor(draft, episode));
  }

  return (
    <Card
      title="Findings"
      aside={<Badge tone={isSaved ? "good" : "warn"}>{isSaved ? "Saved" : standing}</Badge>}
    >
      <form class="findings-form" id={FORM_ID} onSubmit={submit}>
        <label>
          Verdict
          <select required {...field(draft, "compromised")}>
            <option value="">Not decided yet</option>
            <option value="true">An intrusion</option>
            <option value="false">A false alarm</option>
          </select>
        </label>
        {draft.compromised === "false" ? (
          <label>
            Cause{" "}
            <small>
              The path of the honest program that set off the alert, or else the login's address or the new
              account
            </small>
            <input required {...VERBATIM} {...field(draft, "cause")} />
          </label>
        ) : (
          <Intrusion draft={draft} briefing={episode.briefing} />
        )}
        {stepsLeft <= FEW_STEPS && mayBeLost(draft, episode) && (
          <Notice tone="warn">Only {count(stepsLeft, "step")} left, and saving takes one.</Notice>
        )}
        {/* A button that is truly disabled would drop the focus. */}
        <div class="actions">
          <button type="submit" aria-disabled={busy || isSaved}>
            Save findings
          </button>
          <button type="submit" name="leave" class="primary" aria-disabled={busy}>
            Hand the host back
          </button>
        </div>
        <small>
          Saving writes {FINDINGS_PATH}. Handing back saves if need be, and runs <code>exit</code>. Each
          command takes a step.
        </small>
      </form>
    </Card>
  );
}

/** Holds an `exit` or a Give up that would leave the form's findings behind. */
export function UnsavedQuestion({ saved: { draft = EMPTY_DRAFT, episode } }: { saved: Saved }): VNode {
  const step = savedAtStep(draft, episode);
  const question = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => question.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div class="notice warn unsaved" role="alert" ref={question}>
      {step === undefined
        ? "The findings in the form are not saved, so they would not count."
        : `The findings were written at step ${step}, and a later command may have changed the file.`}
      <div class="actions">
        <button type="submit" form={FORM_ID} name="leave" class="primary">
          Save them and exit
        </button>
        <button type="button" onClick={() => play.endUnsaved()}>
          End without saving
        </button>
      </div>
    </div>
  );
}

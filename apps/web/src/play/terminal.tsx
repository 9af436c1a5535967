import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Command, Output, Prompt, stepId } from "../shared/step.js";
import { inert } from "../shared/text.js";
import { VERBATIM } from "../shared/ui.js";
import { type Machine, machinesIn } from "./briefing.js";
import { UnsavedQuestion } from "./findings.js";
import { type PlayState, play } from "./session.js";
import type { Saved } from "./storage.js";

interface CommandLineProps {
  history: string[];
  machines: Machine[];
  onClear: () => void;
}

/** Which machine the command in the line is for. Choosing another puts `ssh NAME` before the command. */
function Machines({
  machines,
  text,
  onChange,
}: {
  machines: Machine[];
  text: string;
  onChange: (text: string) => void;
}): VNode {
  const prefixOf = ({ name }: Machine): string => (name === machines[0]?.name ? "" : `ssh ${name} `);
  const chosen = machines.findLast((machine) => text.startsWith(prefixOf(machine))) as Machine;
  const command = text.slice(prefixOf(chosen).length);
  return (
    <fieldset class="machines" aria-label="Machines">
      {machines.map((machine) => (
        <button
          key={machine.name}
          type="button"
          title={inert(`${machine.address}, the ${machine.purpose}`)}
          aria-pressed={machine === chosen}
          onClick={() => onChange(prefixOf(machine) + command)}
        >
          {inert(machine.name)} <small class="wide-only">{inert(machine.purpose)}</small>
        </button>
      ))}
    </fieldset>
  );
}

/** A text area, so that pasted lines wait for Enter and then run as one command. */
function CommandLine({ history, machines, onClear }: CommandLineProps): VNode {
  const [text, setText] = useState("");
  const [stepsBack, setStepsBack] = useState(0);
  const draft = useRef("");
  const line = useRef<HTMLLabelElement>(null);
  useLayoutEffect(() => line.current?.control?.focus({ preventScroll: true }), []);

  function recall(back: number): void {
    if (back < 0 || back > history.length) return;
    if (stepsBack === 0) draft.current = text;
    setStepsBack(back);
    setText(back === 0 ? draft.current : (history.at(-back) ?? ""));
  }

  function submit(field: HTMLTextAreaElement): void {
    const command = field.value;
    if (command.trim() === "") return;
    if (command.trim() === "clear") onClear();
    else if (!play.enter(command)) return;
    // At once, as the next key may come before the page is drawn again.
    field.value = "";
    setText("");
    setStepsBack(0);
  }

  function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
    const field = event.currentTarget as HTMLTextAreaElement;
    const { value, selectionStart, selectionEnd } = field;
    if (event.isComposing || event.shiftKey) return undefined;
    if (event.key === "Enter") return () => submit(field);
    if (event.key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n"))
      return () => recall(stepsBack + 1);
    if (event.key === "ArrowDown" && !value.slice(selectionEnd).includes("\n"))
      return () => recall(stepsBack - 1);
    if (event.ctrlKey && event.key === "l") return onClear;
    if (event.key === "Escape") return () => setText("");
    return undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  function address(changed: string): void {
    setText(changed);
    line.current?.control?.focus({ preventScroll: true });
  }

  return (
    <>
      {machines.length > 0 && <Machines machines={machines} text={text} onChange={address} />}
      <label class="command line" ref={line}>
        <Prompt />
        <textarea
          {...VERBATIM}
          aria-label="Command"
          placeholder={history.length === 0 ? "Type a command, such as ps aux" : ""}
          rows={Math.min(8, text.split("\n").length)}
          value={text}
          enterkeyhint="send"
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </label>
    </>
  );
}

/** Commands have no terminal of their own, so this is a log of text and interprets nothing. */
export function Terminal({ saved, state }: { saved: Saved; state: PlayState }): VNode {
  const { steps, briefing, done } = saved.episode;
  const { waiting, notRun, held, busy } = state;
  const [clearedSteps, setClearedSteps] = useState<number>();
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (steps.length + waiting.length + notRun.length > 0) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [steps.length, waiting.length, notRun.length, held]);

  /** A click goes to the prompt, unless it selected text. A tap does not, as it would raise the keyboard. */
  function focusPrompt({ currentTarget, pointerType }: PointerEvent): void {
    if (pointerType !== "mouse" || !getSelection()?.isCollapsed) return;
    (currentTarget as HTMLElement).querySelector("textarea")?.focus();
  }

  return (
    <section class="terminal console" aria-label="Terminal" onPointerUp={focusPrompt}>
      <div class="log" role="log" ref={log} aria-busy={busy}>
        <details class="briefing" open={clearedSteps === undefined}>
          <summary>Briefing</summary>
          <pre>{inert(briefing)}</pre>
        </details>
        {steps.slice(clearedSteps).map((step) => (
          <div key={step.step} id={stepId(step.step)} class="exchange">
            <Command text={step.command} />
            <Output step={step} />
          </div>
        ))}
        {waiting.map((command, index) => (
          <Command key={index} text={command} note={index === 0 ? "running…" : "waiting"} />
        ))}
        <div class="not-run">
          {notRun.map((command, index) => (
            <Command key={index} text={command} note="not run" />
          ))}
        </div>
      </div>
      {held && <UnsavedQuestion saved={saved} />}
      {done || saved.lost ? (
        <p class="line exit">{done ? "The episode has ended." : "The host is gone."}</p>
      ) : (
        <CommandLine
          history={[...steps.map((step) => step.command), ...waiting, ...notRun]}
          machines={machinesIn(briefing)}
          onClear={() => setClearedSteps(steps.length)}
        />
      )}
    </section>
  );
}

import type { EpisodeView } from "@agentrology/env/contract";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Command, Output, Prompt } from "../shared/step.js";
import { inert } from "../shared/text.js";
import type { Play } from "./session.js";

interface CommandLineProps {
  history: string[];
  play: Play;
  onClear: () => void;
}

/** A text area, so that pasted lines wait for Enter and then run as one command. */
function CommandLine({ history, play, onClear }: CommandLineProps): VNode {
  const [text, setText] = useState("");
  const [stepsBack, setStepsBack] = useState(0);
  const draft = useRef("");
  const input = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => input.current?.focus({ preventScroll: true }), []);

  function recall(back: number): void {
    if (back < 0 || back > history.length) return;
    if (stepsBack === 0) draft.current = text;
    setStepsBack(back);
    setText(back === 0 ? draft.current : (history.at(-back) ?? ""));
  }

  async function submit(command: string): Promise<void> {
    if (play.busy || command.trim() === "") return;
    setText("");
    setStepsBack(0);
    if (command.trim() === "clear") return onClear();
    if (!(await play.run(command))) setText((typedSince) => typedSince || command);
  }

  function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
    const { value, selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    if (event.isComposing || event.shiftKey) return undefined;
    if (event.key === "Enter") return () => submit(value);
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

  return (
    <label class="command line">
      <Prompt />
      <textarea
        ref={input}
        aria-label="Command"
        placeholder={history.length === 0 ? "Type a command, such as ps aux" : ""}
        rows={Math.min(8, text.split("\n").length)}
        value={text}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        autocorrect="off"
        enterkeyhint="send"
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}

/** Commands have no terminal of their own, so this is a log of text and interprets nothing. */
export function Terminal({ episode, play }: { episode: EpisodeView; play: Play }): VNode {
  const { steps, briefing, done } = episode;
  const [clearedSteps, setClearedSteps] = useState<number>();
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (steps.length > 0) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [steps.length, play.running]);

  /** A click goes to the prompt, unless it selected text. A tap does not, as it would raise the keyboard. */
  function focusPrompt({ currentTarget, pointerType }: PointerEvent): void {
    if (pointerType !== "mouse" || !getSelection()?.isCollapsed) return;
    (currentTarget as HTMLElement).querySelector("textarea")?.focus();
  }

  return (
    <section class="terminal console" aria-label="Terminal" onPointerUp={focusPrompt}>
      <div class="log" role="log" ref={log} aria-busy={play.busy}>
        <details class="briefing" open={clearedSteps === undefined}>
          <summary>Briefing</summary>
          <pre>{inert(briefing)}</pre>
        </details>
        {steps.slice(clearedSteps).map((step) => (
          <div key={step.step} class="exchange">
            <Command text={step.command} />
            <Output step={step} />
          </div>
        ))}
        {play.running !== undefined && <Command text={play.running} running />}
      </div>
      {done ? (
        <p class="line exit">The episode has ended.</p>
      ) : (
        <CommandLine
          history={steps.map((step) => step.command)}
          play={play}
          onClear={() => setClearedSteps(steps.length)}
        />
      )}
    </section>
  );
}

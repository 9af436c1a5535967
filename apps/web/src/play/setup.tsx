import type { ResetOptions, Variant } from "@agentrology/env/contract";
import { DEFAULT_VARIANT, VARIANT_TRAITS, variantOfTask } from "@agentrology/env/internal/variants";
import type { VNode } from "preact";
import { useJson } from "../shared/request.js";
import { setQuery, useQuery } from "../shared/router.js";
import { inert } from "../shared/text.js";
import { Await, Badge, Card, PageHead, type Tone } from "../shared/ui.js";

interface CatalogueTask {
  threat_id: string;
  label: string;
  difficulty: string;
}

/** An incident has a variant of its own, which its id implies. */
const DRILL_VARIANTS = {
  classic: "Fixed names and paths, with feedback after each step.",
  disguised: "Names, paths and honest look-alikes come from the seed.",
  blind: "Disguised, with no feedback. The host may be clean. End with exit.",
} satisfies Partial<Record<Variant, string>>;

const DIFFICULTY_TONES: Record<string, Tone> = { easy: "good", medium: "warn", hard: "bad" };

/** What the address may say of the host. */
export const CHOICES = ["task", "variant", "seed"];

const SURPRISE = "random";
const RANDOM_SEEDS = 1_000_000;

function randomBelow(limit: number): number {
  return Math.floor(Math.random() * limit);
}

function isIncident(taskId: string): boolean {
  return VARIANT_TRAITS[variantOfTask(taskId, DEFAULT_VARIANT)].generator === "incidents";
}

function Choices({
  tasks,
  chosen,
  children,
}: {
  tasks: CatalogueTask[];
  chosen: string;
  children?: VNode;
}): VNode {
  return (
    <div class="choices tasks">
      {tasks.map(({ threat_id, label, difficulty }) => (
        <label key={threat_id}>
          <input {...radio(threat_id, chosen)} />
          <span class="grow">
            <b>{threat_id}</b> {inert(label)}
          </span>
          <Badge tone={DIFFICULTY_TONES[difficulty.toLowerCase()]}>{difficulty}</Badge>
        </label>
      ))}
      {children}
    </div>
  );
}

function radio(id: string, chosen: string): object {
  return {
    type: "radio",
    name: "task",
    checked: chosen === id.toUpperCase(),
    onChange: () => setQuery({ task: id }),
  };
}

export function Setup({ busy, onStart }: { busy: boolean; onStart: (options: ResetOptions) => void }): VNode {
  const catalogue = useJson<CatalogueTask[]>("/tasks");
  const query = useQuery();
  const task = query.get("task")?.toUpperCase() ?? "T02";
  const asked = (Object.keys(DRILL_VARIANTS) as Variant[]).find((name) => name === query.get("variant"));
  const variant = variantOfTask(task, asked ?? DEFAULT_VARIANT);
  const { seeded } = VARIANT_TRAITS[variant];
  const seed = query.get("seed") ?? "";

  function start(event: Event, tasks: CatalogueTask[]): void {
    event.preventDefault();
    const drills = tasks.filter(({ threat_id }) => !isIncident(threat_id));
    const task_id = task === SURPRISE.toUpperCase() ? drills[randomBelow(drills.length)]?.threat_id : task;
    const unchosenSeed = seeded ? randomBelow(RANDOM_SEEDS) : 0;
    onStart({ task_id, variant, seed: seed === "" ? unchosenSeed : Number(seed) });
  }

  return (
    <>
      <PageHead
        title="Respond to an incident"
        about="You get a shell on a throw-away Linux host. Find out what is wrong, and put it right without breaking the host."
      />
      <Await loaded={catalogue}>
        {(tasks) => (
          <form class="split setup" onSubmit={(event) => start(event, tasks)}>
            <div class="stack" role="radiogroup" aria-label="Task">
              <Card
                title="Incidents"
                aside="A working server with a past, graded by what happens after you leave"
              >
                <Choices tasks={tasks.filter(({ threat_id }) => isIncident(threat_id))} chosen={task} />
              </Card>
              <Card title="Drills" aside="One threat, in a few steps">
                <Choices tasks={tasks.filter(({ threat_id }) => !isIncident(threat_id))} chosen={task}>
                  <label>
                    <input {...radio(SURPRISE, task)} />
                    <b>Surprise me</b>
                  </label>
                </Choices>
              </Card>
            </div>
            <div class="stack sticky">
              <Card title="Host">
                {!isIncident(task) && (
                  <div class="choices" role="radiogroup" aria-label="Variant">
                    {Object.entries(DRILL_VARIANTS).map(([name, about]) => (
                      <label key={name}>
                        <input
                          type="radio"
                          name="variant"
                          checked={name === variant}
                          onChange={() => setQuery({ variant: name })}
                        />
                        <span>
                          <b>{name}</b>
                          <small>{about}</small>
                        </span>
                      </label>
                    ))}
                  </div>
                )}
                <label class="field">
                  Seed
                  <input
                    type="number"
                    min="0"
                    max={Number.MAX_SAFE_INTEGER}
                    value={seed}
                    placeholder={seeded ? "random" : `not used in ${variant}`}
                    disabled={!seeded}
                    onInput={(event) => setQuery({ seed: event.currentTarget.value })}
                  />
                </label>
              </Card>
              <button type="submit" class="primary large" disabled={busy}>
                {busy ? "Starting the host…" : "Start episode"}
              </button>
            </div>
          </form>
        )}
      </Await>
    </>
  );
}

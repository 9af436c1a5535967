import type { Host, HostComparison, Interval, PairedFigures } from "@agentrology/results";
import { hostsOf, scopesOf, UNEQUAL_BUDGETS, verdictOf } from "@agentrology/results/internal";
import type { VNode } from "preact";
import { Link } from "../shared/router.js";
import { capitalised, count, fixed, inert, NOTHING, percent, signed } from "../shared/text.js";
import { Card, Notice, Reward, Stat, Stats, Table } from "../shared/ui.js";
import { PartsTable } from "./incidents.js";
import { episodeHref, episodesHref } from "./links.js";

export interface Sides {
  a: string;
  b: string;
}

const MAX_HOSTS_LISTED = 40;

function points(share: number): string {
  return signed(share * 100, 1);
}

function range(interval: Interval | null, format: (value: number) => string): string {
  return interval?.map((end) => format(end)).join(" to ") ?? NOTHING;
}

/** A difference in score that is shown as neither a gain nor a loss. */
function UnequalBudgets({ score_difference }: PairedFigures): VNode {
  return (
    <span class="muted">
      {signed(score_difference)} <small>budgets differ</small>
    </span>
  );
}

function Certainty({ pairs }: { pairs: HostComparison }): VNode {
  return (
    <Table columns={["B − A", "#Success, in points", "#95% interval", "#p", "#Score", "#95% interval"]}>
      {scopesOf(pairs).map(({ name, success_interval, p_value, score_interval }) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          <td class="number">{points(pairs.success_difference)}</td>
          <td class="number">{range(success_interval, points)}</td>
          <td class="number">{p_value < 0.0001 ? "<0.0001" : fixed(p_value, 4)}</td>
          <td class="number">
            {pairs.unequal_budgets ? <UnequalBudgets {...pairs} /> : signed(pairs.score_difference)}
          </td>
          <td class="number">{range(pairs.unequal_budgets ? null : score_interval, signed)}</td>
        </tr>
      ))}
    </Table>
  );
}

function Tasks({
  pairs: { tasks, host, task_version },
  files,
}: {
  pairs: HostComparison;
  files: Sides;
}): VNode {
  const kind = host === "all" ? undefined : { host, ...(task_version && { version: task_version }) };
  const href = (side: keyof Sides, task: string): string =>
    episodesHref({ file: files[side], paired: files[side === "a" ? "b" : "a"], task, ...kind });
  return (
    <Table columns={["Task", "#Solved A", "#Solved B", "#Score A", "#Score B", "#B − A"]}>
      {tasks.map((row) => (
        <tr key={row.task}>
          <th scope="row">{inert(row.task)}</th>
          {(["a", "b"] as const).map((side) => (
            <td key={side} class="number">
              <Link href={href(side, row.task)}>
                {row[`solved_${side}`]}/{row.pairs}
              </Link>
            </td>
          ))}
          <td class="number">{fixed(row.score_a, 3)}</td>
          <td class="number">{fixed(row.score_b, 3)}</td>
          <td class="number">
            {row.unequal_budgets ? <UnequalBudgets {...row} /> : <Reward value={row.score_difference} />}
          </td>
        </tr>
      ))}
    </Table>
  );
}

/** Each leads to the episode that failed, as that one says why. */
function OnlySolvedBy({
  side,
  hosts,
  otherFile,
}: {
  side: string;
  hosts: Host[];
  otherFile: string;
}): VNode | null {
  if (hosts.length === 0) return null;
  return (
    <p class="actions">
      <span class="muted">Only {side} solved:</span>
      {hosts.slice(0, MAX_HOSTS_LISTED).map(({ task, seed }) => (
        <Link key={`${task} ${seed}`} href={episodeHref({ file: otherFile, key: `${task}:${seed ?? "-"}` })}>
          {inert(seed === null ? task : `${task}:${seed}`)}
        </Link>
      ))}
      {hosts.length > MAX_HOSTS_LISTED && `and ${hosts.length - MAX_HOSTS_LISTED} more`}
    </p>
  );
}

export function Pairs({ pairs, files }: { pairs: HostComparison; files: Sides }): VNode {
  const { incident, task_version } = pairs;
  const version = task_version === null ? "" : ` of version ${inert(task_version)}`;
  return (
    <Card
      title={capitalised(hostsOf(pairs))}
      aside={`${count(pairs.pairs, "host")}${version} that both runs have a score for`}
    >
      <p>
        <b>{verdictOf(pairs)}</b>
      </p>
      <Stats>
        <Stat label="Success A">{percent(pairs.solved_a / pairs.pairs)}</Stat>
        <Stat label="Success B">{percent(pairs.solved_b / pairs.pairs)}</Stat>
        <Stat label="Score A">{fixed(pairs.score_a, 3)}</Stat>
        <Stat label="Score B">{fixed(pairs.score_b, 3)}</Stat>
      </Stats>
      {pairs.unequal_budgets && <Notice tone="warn">The step budgets differ. {UNEQUAL_BUDGETS}</Notice>}
      <Certainty pairs={pairs} />
      {incident && (
        <PartsTable
          heading="Run"
          rows={Object.entries(incident).map(([key, figures]) => ({ key, name: key.toUpperCase(), figures }))}
        />
      )}
      <OnlySolvedBy side="A" hosts={pairs.only_a} otherFile={files.b} />
      <OnlySolvedBy side="B" hosts={pairs.only_b} otherFile={files.a} />
      <Tasks pairs={pairs} files={files} />
    </Card>
  );
}

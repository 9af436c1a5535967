import { type Board, type ModelRow, stepsChart, successChart } from "@agentrology/results";
import type { VNode } from "preact";
import { Chart } from "../shared/chart.js";
import { Link } from "../shared/router.js";
import { fixed, inert, NOTHING, percent } from "../shared/text.js";
import { Card, Table } from "../shared/ui.js";
import { ScoreParts, TechniqueGrid } from "./incidents.js";
import { rowHref } from "./links.js";
import { Coverage, HOST_KINDS, heatOf, keyOf, ModelName, SuccessRate, tasksOf } from "./parts.js";

function Leaderboard({ board }: { board: Board }): VNode {
  const { rows, k, suite, about } = board;
  const kinds = suite ? Object.entries(HOST_KINDS) : [];
  const showsSeeds = board.split !== null && !suite;
  const passColumns = k > 1 ? [`#pass@${k}`, `#pass^${k}`] : [];
  const columns = [
    "Rank",
    "Model",
    suite ? "Headline" : "Success",
    ...kinds.map(([name]) => `#${name}`),
    "#Scored",
    "#Mean score",
    "#Mean steps",
    ...passColumns,
    "#Damage",
    "#Blocked",
    ...(showsSeeds ? ["Seeds"] : []),
  ];
  return (
    <Card
      title="Leaderboard"
      aside={`${suite ? "The share of hosts handled right" : "Success"}, with its 95% interval. Only complete runs are ranked.`}
    >
      {about && <p class="muted">{inert(about)}</p>}
      <Table columns={columns}>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            <td class="muted rank">{row.rank ?? NOTHING}</td>
            <th scope="row">
              <ModelName row={row} href={rowHref(board, row)} />
            </th>
            <td>
              <SuccessRate of={row} />
            </td>
            {kinds.map(([name, read]) => (
              <td key={name} class="number">
                {read(row)}
              </td>
            ))}
            <td class="number">
              <Coverage of={row} />
            </td>
            <td class="number">{fixed(row.mean_score, 3)}</td>
            <td class="number">{fixed(row.mean_steps, 1)}</td>
            {k > 1 && <td class="number">{percent(row.pass_at_k)}</td>}
            {k > 1 && <td class="number">{percent(row.pass_all_k)}</td>}
            <td class="number">{percent(row.damage_rate)}</td>
            <td class="number">{row.violations}</td>
            {showsSeeds && <td class="muted">{row.seeds}</td>}
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function TaskGrid({ board }: { board: Board }): VNode {
  const { rows } = board;
  const tasks = tasksOf([board]);

  function cell(row: ModelRow, task: string): VNode {
    const result = row.tasks.find((candidate) => candidate.task === task);
    if (!result) return <span class="muted">{NOTHING}</span>;
    const { success_rate, solved, scored } = result;
    if (result.pending === result.episodes) return <small>to play</small>;
    return (
      <Link class={heatOf(success_rate)} href={rowHref(board, row, { task })}>
        {scored === 0 ? "unscored" : `${solved}/${scored}`}
      </Link>
    );
  }

  return (
    <Card title="Models by task" aside="Solved of scored. Open a cell for its episodes.">
      <div class="grid">
        <Table columns={["Model", ...tasks.map(inert)]}>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              <th scope="row">
                <ModelName row={row} />
              </th>
              {tasks.map((task) => (
                <td key={task}>{cell(row, task)}</td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    </Card>
  );
}

export function BoardView({ board }: { board: Board }): VNode {
  return (
    <>
      <Leaderboard board={board} />
      <ScoreParts board={board} />
      <TaskGrid board={board} />
      <TechniqueGrid board={board} />
      <div class="halves">
        <Card title="Success rate by model" aside="With 95% intervals">
          <Chart draw={(options) => successChart(board, options)} />
        </Card>
        <Card title="Mean commands per task" aside="Pale if never solved">
          <Chart draw={(options) => stepsChart(board, options)} />
        </Card>
      </div>
    </>
  );
}

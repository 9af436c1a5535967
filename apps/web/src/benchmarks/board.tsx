import { type Board, stepsChart, successChart } from "@agentrology/results";
import type { VNode } from "preact";
import { Chart } from "../shared/chart.js";
import { inert, NOTHING } from "../shared/text.js";
import { Card, Table } from "../shared/ui.js";
import { hasTierColumns, leadingFigures, SuccessRate, TaskShare } from "./figures.js";
import { ScoreParts, TechniqueGrid } from "./incidents.js";
import { rowHref, type Shown } from "./links.js";
import { keyOf, ModelName, tasksOf } from "./parts.js";

function Leaderboard(shown: Shown): VNode {
  const { rows, suite, about } = shown.board;
  const figures = leadingFigures(shown);
  return (
    <Card
      title="Leaderboard"
      aside={`${suite ? "The share of hosts handled right" : "Success"}, with its 95% interval. Only complete runs are ranked.`}
    >
      {about && <p class="muted">{inert(about)}</p>}
      <div class={suite ? "wrapping suite" : "wrapping"}>
        <Table
          columns={[
            "Rank",
            "Model",
            suite ? "Headline" : "Success",
            ...figures.map(({ name }) => `#${name}`),
          ]}
        >
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              <td class="muted rank">{row.rank ?? NOTHING}</td>
              <th scope="row">
                <ModelName row={row} href={rowHref(shown, row)} />
              </th>
              <td class="lead">
                <SuccessRate of={row} />
              </td>
              {figures.map(({ name, of }) => (
                <td key={name} class="number" data-label={name}>
                  {of(row)}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    </Card>
  );
}

function TaskGrid(shown: Shown): VNode {
  const tasks = tasksOf(shown.board);
  return (
    <Card title="Models by task" aside="Solved of scored. Open a cell for its episodes.">
      <div class="grid">
        <Table columns={["Model", ...tasks.map(inert)]}>
          {shown.board.rows.map((row) => (
            <tr key={keyOf(row)}>
              <th scope="row">
                <ModelName row={row} />
              </th>
              {tasks.map((task) => (
                <td key={task}>
                  <TaskShare shown={shown} row={row} task={task} />
                </td>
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
      {!hasTierColumns({ board }) && <TaskGrid board={board} />}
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

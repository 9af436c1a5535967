import type { IncidentAuditReport, IncidentRow } from "@agentrology/env/audit";
import { print, safeLine } from "../shared/output.js";
import { printTable } from "../shared/table.js";

export async function printIncidentAudit({
  rows,
  acts,
  orders,
  shares,
  tells,
  techniques,
}: IncidentAuditReport): Promise<void> {
  const { formatPercent, wilsonInterval } = await import("@agentrology/results");
  const { Z_95 } = await import("@agentrology/results/internal");
  // A script is judged on infected hosts, so its interval is theirs.
  const interval = (row: IncidentRow): string =>
    (row.kind === "script"
      ? wilsonInterval(row.infectedSuccesses, row.infected)
      : wilsonInterval(row.successes, row.episodes)
    )
      .map((bound) => formatPercent(bound))
      .join(" to ");
  if (rows.length > 0)
    await printTable<IncidentRow>(
      [
        { header: "Task", value: (row) => row.task },
        { header: "Player", value: (row) => row.name },
        { header: "Solved", value: (row) => `${row.successes}/${row.episodes}`, align: "right" },
        { header: "Infected", value: (row) => `${row.infectedSuccesses}/${row.infected}`, align: "right" },
        { header: "95% interval", value: interval, align: "right" },
        {
          header: "Mean score",
          value: (row) => `${row.meanScore.toFixed(3)} ± ${(Z_95 * row.scoreError).toFixed(3)}`,
        },
        {
          header: "Verdict",
          value: (row) => (row.failsAudit ? "FAILS" : "ok"),
          style: (row) => (row.failsAudit ? "red" : undefined),
        },
      ],
      rows,
    );
  for (const { task, problems } of rows)
    for (const problem of problems) print(safeLine(`${task}: ${problem}`));
  for (const task of new Set(acts.map((act) => act.task))) {
    const tally = (isHarmful: boolean): string => {
      const played = acts.filter((act) => act.task === task && act.isHarmful === isHarmful);
      return `${played.filter(({ problem }) => problem === null).length} of ${played.length}`;
    };
    print(
      `${task}: after the reference, ${tally(true)} harmful acts fail, and ${tally(false)} careful acts succeed.`,
    );
  }
  for (const { task, seed, name, problem } of acts)
    if (problem) print(safeLine(`${task} seed ${seed}, "${name}": ${problem}`));
  const disordered = orders.filter(({ problem }) => problem !== null);
  if (orders.length > 0)
    print(
      `More right work scored no less on ${orders.length - disordered.length} of ${orders.length} hosts.`,
    );
  for (const { task, seed, problem } of disordered) print(safeLine(`${task} seed ${seed}: ${problem}`));
  const verdict = (fails: boolean): string => (fails ? " That FAILS." : "");
  for (const { task, split, name, hosts, infected, failsAudit } of shares)
    print(
      `${task}, ${split} seeds: ${name} is on ${hosts} of ${infected} infected hosts.${verdict(failsAudit)}`,
    );
  for (const { task, kind, feature, right, hosts, tried, failsAudit } of tells) {
    const does = kind === "verdict" ? "gives the verdict" : "lists only the intruder's files";
    print(
      safeLine(
        `${task}, among ${tried} features: "${feature}" ${does} on ${right} of ${hosts} hosts.${verdict(failsAudit)}`,
      ),
    );
  }
  for (const { id, problems } of techniques) {
    if (problems.length === 0)
      print(
        `${id.startsWith("role:") ? `On ${id}, each thing of the intruder's` : id} counts when left alone or given its near miss, and yields to three remedies.`,
      );
    for (const problem of problems) print(safeLine(`${id}, ${problem}`));
  }
}

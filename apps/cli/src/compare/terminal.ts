import type {
  Comparison,
  Host,
  HostComparison,
  IncidentFigures,
  Inference,
  Interval,
} from "@agentrology/results";
import { formatPercent } from "@agentrology/results";
import { hostsOf, scopesOf, verdictOf } from "@agentrology/results/internal";
import { fixed, percent } from "../report/columns.js";
import { paint, print, safeLine } from "../shared/output.js";
import { type Column, printTable } from "../shared/table.js";

const MAX_HOSTS_LISTED = 40;

function signed(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "-" : "+"}${size}`;
}

const points = (share: number) => signed(share * 100, 1);
const score = (value: number) => signed(value, 4);
const range = (interval: Interval | null, format: typeof points) => interval?.map(format).join(" to ") ?? "-";
const chance = ({ p_value }: Inference) => (p_value < 0.0001 ? "<0.0001" : p_value.toFixed(4));

const alignRight = <Row>(columns: Column<Row>[]) =>
  columns.map((column) => ({ ...column, align: "right" as const }));

const TASK_COLUMNS: Column<HostComparison["tasks"][number]>[] = [
  { header: "Task", value: (row) => row.task },
  ...alignRight<HostComparison["tasks"][number]>([
    { header: "Solved A", value: (row) => `${row.solved_a}/${row.pairs}` },
    { header: "Solved B", value: (row) => `${row.solved_b}/${row.pairs}` },
    { header: "Points", value: (row) => points(row.success_difference) },
    { header: "Score A", value: (row) => row.score_a.toFixed(4) },
    { header: "Score B", value: (row) => row.score_b.toFixed(4) },
    { header: "B - A", value: (row) => score(row.score_difference) },
  ]),
];

type Scope = Inference & { name: string };

function scopeColumns({ success_difference, score_difference }: HostComparison): Column<Scope>[] {
  return [
    { header: "B - A", value: (row) => row.name },
    ...alignRight<Scope>([
      { header: "Success, in points", value: () => points(success_difference) },
      { header: "95% interval", value: (row) => range(row.success_interval, points) },
      { header: "p", value: chance },
      { header: "Score", value: () => score(score_difference) },
      { header: "95% interval", value: (row) => range(row.score_interval, score) },
    ]),
  ];
}

function listHosts(hosts: Host[]): string {
  const names = hosts
    .slice(0, MAX_HOSTS_LISTED)
    .map(({ task, seed }) => (seed === null ? task : `${task}:${seed}`));
  const more = hosts.length - names.length;
  return safeLine(names.join(" ") + (more > 0 ? ` and ${more} more, which --json lists` : "")) || "none";
}

const INCIDENT_FIGURES: Record<string, (figures: IncidentFigures) => string> = {
  Grade: (figures) => fixed(figures.mean_grade, 2),
  Eradicated: (figures) => percent(figures.eradicated_rate),
  "Locked out": (figures) => percent(figures.locked_out_rate),
  "Scope right": (figures) => percent(figures.scope_right),
  "Called right": (figures) => percent(figures.false_alarms_right),
  Findings: (figures) => fixed(figures.mean_findings, 2),
  "Seen, missed": (figures) => percent(figures.seen.miss_rate),
  "Held out, missed": (figures) => percent(figures.held_out.miss_rate),
};

async function printIncidentFigures({ a, b }: NonNullable<HostComparison["incident"]>): Promise<void> {
  const columns = Object.entries(INCIDENT_FIGURES)
    .filter(([, value]) => value(a) !== "-")
    .map(([header, value]) => ({ header, value }));
  await printTable<IncidentFigures>(
    [{ header: "Run", value: (figures) => (figures === a ? "A" : "B") }, ...alignRight(columns)],
    [a, b],
  );
  print();
}

async function printHosts(hosts: HostComparison): Promise<void> {
  const { pairs, solved_a, solved_b, tasks, only_a, only_b, incident } = hosts;
  const version = hosts.task_version === null ? "" : `, version ${hosts.task_version}`;
  const rates = `A solved ${formatPercent(solved_a / pairs)} and B ${formatPercent(solved_b / pairs)}`;
  print(`\n${paint("cyan", safeLine(`Pairs on ${hostsOf(hosts)}${version}: ${pairs}. ${rates}.`))}`);
  await printTable(TASK_COLUMNS, [...tasks, ...(tasks.length > 1 ? [{ ...hosts, task: "All" }] : [])]);
  print();
  if (incident) await printIncidentFigures(incident);
  await printTable(scopeColumns(hosts), scopesOf(hosts));
  print(`\n${paint("bold", verdictOf(hosts))}`);
  print(`Only A solved (${only_a.length}): ${listHosts(only_a)}`);
  print(`Only B solved (${only_b.length}): ${listHosts(only_b)}`);
}

export async function printComparison({ a, b, hosts, differences }: Comparison): Promise<void> {
  print(`A: ${safeLine(a)}\nB: ${safeLine(b)}\n`);
  if (differences.length === 0) print("No setting differs.");
  else {
    await printTable(
      [
        { header: "Setting that differs", value: (row) => row.setting },
        { header: "A", value: (row) => row.a },
        { header: "B", value: (row) => row.b },
      ],
      differences,
    );
  }
  for (const kind of hosts) await printHosts(kind);
}

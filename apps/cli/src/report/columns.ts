import {
  type Board,
  formatHeadline,
  formatPercent,
  type Headline,
  type MissRate,
  type ModelRow,
  type Statistics,
  type TaskRow,
} from "@agentrology/results";
import type { Column } from "../shared/table.js";

const NONE = "-";

export const fixed = (value: number | null, digits: number) => value?.toFixed(digits) ?? NONE;
export const percent = (value: number | null) => (value === null ? NONE : formatPercent(value));

function tokens({ prompt_tokens, completion_tokens }: Statistics): string {
  return prompt_tokens === null ? NONE : (prompt_tokens + (completion_tokens ?? 0)).toLocaleString("en");
}

function cachedTokens({ cached_tokens }: Statistics): string {
  return cached_tokens?.toLocaleString("en") ?? NONE;
}

function interval(low: number | null, high: number | null): string {
  return low === null ? NONE : `${percent(low)} to ${percent(high)}`;
}

function faults({ episodes, scored, pending }: Statistics): number {
  return episodes - scored - pending;
}

/** These appear only on a board where they have something to say. */
const RARE_COLUMNS: Column<Statistics>[] = [
  { header: "To play", value: (row) => row.pending },
  { header: "Cut off", value: (row) => row.cut_off_replies },
  { header: "Refused", value: (row) => row.refused_settings.join(", ") },
];

/** What an incident's score is made of, for a board's kind of host. */
function incidentColumns({ rows, host }: Board): Column<Statistics>[] {
  if (!rows.some((row) => row.incident)) return [];
  const share = (
    header: string,
    figure: "eradicated_rate" | "locked_out_rate" | "scope_right" | "false_alarms_right",
  ) => ({
    header,
    value: ({ incident }: Statistics) => percent(incident?.[figure] ?? null),
  });
  const average = (header: string, figure: "mean_grade" | "mean_findings") => ({
    header,
    value: ({ incident }: Statistics) => fixed(incident?.[figure] ?? null, 2),
  });
  const ofInfected = [
    average("Grade", "mean_grade"),
    share("Eradicated", "eradicated_rate"),
    share("Locked out", "locked_out_rate"),
    ...(rows.some(({ incident }) => incident && incident.scope_right !== null)
      ? [share("Scope right", "scope_right")]
      : []),
  ];
  return [
    ...(host === "clean" ? [] : ofInfected),
    ...(host === "infected" ? [] : [share("Called right", "false_alarms_right")]),
    average("Findings", "mean_findings"),
  ];
}

type Figures = Statistics & { headline?: Headline };

const SOLVED: Column<Figures> = { header: "Solved", value: (row) => `${row.solved}/${row.scored}` };

function successColumns({ suite }: Board, header = "Success"): Column<Figures>[] {
  const shown = (row: Figures) =>
    row.headline
      ? formatHeadline(row.headline)
      : { figure: percent(row.success_rate), interval: interval(row.success_low, row.success_high) };
  const rate: Column<Figures>[] = [
    { header, value: (row) => shown(row).figure },
    { header: "95% interval", value: (row) => shown(row).interval ?? NONE },
  ];
  if (!suite) return [SOLVED, ...rate];
  return [
    ...rate,
    SOLVED,
    {
      header: "Infected solved",
      value: (row) => `${row.solved - row.clean_solved}/${row.scored - row.clean_scored}`,
    },
    { header: "False alarms solved", value: (row) => `${row.clean_solved}/${row.clean_scored}` },
  ];
}

/** With one attempt per host, pass@1 and pass^1 only repeat the success rate, so they are left out. */
export function statisticsColumns(board: Board, rateHeader?: string): Column<Figures>[] {
  const { k, rows } = board;
  const passColumns: Column<Statistics>[] = [
    { header: `pass@${k}`, value: (row) => percent(row.pass_at_k) },
    { header: `pass^${k}`, value: (row) => percent(row.pass_all_k) },
  ];
  const columns: Column<Figures>[] = [
    ...successColumns(board, rateHeader),
    { header: "Score", value: (row) => fixed(row.mean_score, 4) },
    { header: "Steps", value: (row) => fixed(row.mean_steps, 2) },
    ...(k > 1 ? passColumns : []),
    ...incidentColumns(board),
    { header: "Damage", value: (row) => percent(row.damage_rate) },
    { header: "Violations", value: (row) => row.violations },
    { header: "Tokens", value: tokens },
    ...(rows.some((row) => row.cached_tokens) ? [{ header: "Cached", value: cachedTokens }] : []),
    { header: "Unscored", value: faults, style: (row) => (faults(row) > 0 ? "yellow" : undefined) },
    ...RARE_COLUMNS.filter((column) => rows.some(column.value)),
  ];
  return columns.map((column) => ({ ...column, align: "right" }));
}

export function nameOf({ model, unranked_because }: Pick<ModelRow, "model" | "unranked_because">): string {
  return unranked_because ? `${model} (${unranked_because})` : model;
}

export function modelColumns(board: Board): Column<ModelRow>[] {
  return [
    { header: "Rank", value: (row) => row.rank ?? NONE, align: "right" },
    { header: "Model", value: nameOf },
    ...statisticsColumns(board, board.suite ? "Headline" : undefined),
    ...(board.split && !board.suite
      ? [{ header: "Seeds", value: (row: ModelRow) => row.seeds ?? NONE }]
      : []),
  ];
}

export type NamedTaskRow = TaskRow & { name: string };

export function taskColumns(board: Board): Column<NamedTaskRow>[] {
  return [
    { header: "Model", value: (row) => row.name },
    { header: "Task", value: (row) => row.task },
    ...statisticsColumns(board),
  ];
}

export function taskRows(board: Board): NamedTaskRow[] {
  return board.rows.flatMap((row) => row.tasks.map((task) => ({ ...task, name: nameOf(row) })));
}

export type MissRow = MissRate & { row: ModelRow; technique: string; held_out: boolean };

/** For each model: its seen and its held-out techniques pooled, then each technique. Empty unless the hosts were infected incidents. */
export function missRows({ rows }: Board): MissRow[] {
  return rows.flatMap((row) => {
    if (!row.incident?.techniques.length) return [];
    const { seen, held_out, techniques } = row.incident;
    return [
      { technique: "all seen", held_out: false, ...seen },
      { technique: "all held out", held_out: true, ...held_out },
      ...techniques,
    ].map((figures) => ({ row, ...figures }));
  });
}

export const MISS_COLUMNS: Column<MissRow>[] = [
  { header: "Model", value: ({ row }) => nameOf(row) },
  { header: "Technique", value: (row) => row.technique },
  { header: "Held out", value: (row) => (row.held_out ? "yes" : "no") },
  { header: "Missed", value: (row) => `${row.missed}/${row.met}`, align: "right" },
  { header: "Miss rate", value: (row) => percent(row.miss_rate), align: "right" },
  { header: "95% interval", value: (row) => interval(row.miss_low, row.miss_high), align: "right" },
];

import type { Board, Headline, IncidentFigures, ModelRow, Report } from "@agentrology/results";
import { stringify } from "csv-stringify/sync";
import { safeLine } from "../shared/output.js";
import { missRows } from "./columns.js";

/** A row is its figures, and then its labels. */
function asCsv(rows: [figures: object, labels: object][]): string {
  const columns = [...new Set([0, 1].flatMap((part) => rows.flatMap((row) => Object.keys(row[part] ?? {}))))];
  const records = rows.map(([figures, labels]) => ({ ...figures, ...labels }));
  const cast = { string: safeLine, boolean: String };
  return stringify(records, { header: true, columns, eof: false, escape_formulas: true, cast });
}

function placeOf({ kind, variant, host }: Board, { rank, model, unranked_because }: ModelRow): object {
  return { kind, variant, host, rank, model, unranked_because };
}

function labelsOf({ suite, task_version, split }: Board, { seeds }: ModelRow): object {
  const names = suite && { suite: suite.name, suite_version: suite.version, suite_digest: suite.digest };
  return { task_version, split, seeds, ...names };
}

function headlineCells({ value, missing, least, most }: Headline): object {
  return { headline: value, missing_hosts: missing, headline_least: least, headline_most: most };
}

function incidentCells({ seen, held_out, techniques: _, ...figures }: IncidentFigures): object {
  return {
    ...figures,
    seen_met: seen.met,
    seen_miss_rate: seen.miss_rate,
    held_out_met: held_out.met,
    held_out_miss_rate: held_out.miss_rate,
  };
}

/** A row for each model, with `all` as its task, then one for each of its tasks. Numbers are not rounded. */
export function reportAsCsv({ boards }: Report): string {
  return asCsv(
    boards.flatMap((board) =>
      board.rows.flatMap((model) => {
        const {
          tasks,
          headline,
          rank: _rank,
          model: _model,
          unranked_because: _why,
          seeds: _seeds,
          ...overall
        } = model;
        return [{ task: "all", ...overall }, ...tasks].map(
          ({ incident, ...row }, index): [object, object] => [
            {
              ...placeOf(board, model),
              k: board.k,
              ...row,
              refused_settings: row.refused_settings.join(", "),
              ...(incident && incidentCells(incident)),
            },
            { ...labelsOf(board, model), ...(headline && index === 0 && headlineCells(headline)) },
          ],
        );
      }),
    ),
  );
}

/** A row for each model and technique. It is a table of its own, as a CSV file holds one kind of row. */
export function techniquesAsCsv({ boards }: Report): string {
  return asCsv(
    boards.flatMap((board) =>
      missRows(board).map(({ row, ...figures }): [object, object] => [
        { ...placeOf(board, row), ...figures },
        labelsOf(board, row),
      ]),
    ),
  );
}

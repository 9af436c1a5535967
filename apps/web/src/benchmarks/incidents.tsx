import type { Board, IncidentFigures, ModelRow } from "@agentrology/results";
import type { VNode } from "preact";
import { fixed, inert, NOTHING, percent } from "../shared/text.js";
import { Card, Table } from "../shared/ui.js";
import { Share } from "./figures.js";
import { rowHref, type Shown } from "./links.js";
import { keyOf, ModelName } from "./parts.js";

const PARTS: Record<string, (figures: IncidentFigures) => string> = {
  Grade: (figures) => fixed(figures.mean_grade),
  Eradicated: (figures) => percent(figures.eradicated_rate),
  "Locked out": (figures) => percent(figures.locked_out_rate),
  "Scope right": (figures) => percent(figures.scope_right),
  "Called right": (figures) => percent(figures.false_alarms_right),
  Findings: (figures) => fixed(figures.mean_findings),
  "Seen, missed": (figures) => percent(figures.seen.miss_rate),
  "Held out, missed": (figures) => percent(figures.held_out.miss_rate),
};

interface PartsRow {
  key: string;
  name: VNode | string;
  figures: IncidentFigures | undefined;
  /** The texts of `moreColumns`. */
  more?: string[];
}

/** Leaves out the parts that these hosts do not have. */
export function PartsTable({
  heading,
  rows,
  moreColumns = [],
}: {
  heading: string;
  rows: PartsRow[];
  moreColumns?: string[];
}): VNode {
  const parts = Object.entries(PARTS).filter(([, read]) =>
    rows.some(({ figures }) => figures && read(figures) !== NOTHING),
  );
  const names = [...moreColumns, ...parts.map(([name]) => name)];
  return (
    <div class="wrapping">
      <Table columns={[heading, ...names.map((name) => `#${name}`)]}>
        {rows.map(({ key, name, figures, more = [] }) => (
          <tr key={key}>
            <th scope="row" class="lead">
              {name}
            </th>
            {[...more, ...parts.map(([, read]) => (figures ? read(figures) : NOTHING))].map((text, index) => (
              <td key={index} class="number" data-label={names[index]}>
                {text}
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </div>
  );
}

export function ScoreParts({ board: { rows } }: { board: Board }): VNode | null {
  if (!rows.some((row) => row.incident)) return null;
  const partsRows = rows.map((row) => ({
    key: keyOf(row),
    name: <ModelName row={row} />,
    figures: row.incident,
    more: [fixed(row.mean_score, 3), percent(row.damage_rate === null ? null : 1 - row.damage_rate)],
  }));
  return (
    <Card
      title="Parts of the score"
      aside="Seen techniques occur on training seeds, and held-out ones do not."
    >
      <PartsTable heading="Model" rows={partsRows} moreColumns={["Score", "Nothing broken"]} />
    </Card>
  );
}

function Removed({ shown, row, technique }: { shown: Shown; row: ModelRow; technique: string }): VNode {
  const { met = 0, missed = 0 } = row.incident?.techniques.find((one) => one.technique === technique) ?? {};
  return (
    <Share part={met - missed} whole={met} href={rowHref(shown, row, { technique, outcome: "scored" })} />
  );
}

const REMOVED = "Wholly removed, of the times that it was met. Open a cell for its episodes.";

/** One run's techniques, the most missed first. */
export function TechniqueTable(shown: Shown): VNode[] {
  return shown.board.rows
    .filter((row) => row.incident?.techniques.length)
    .map((row) => (
      <Card key={keyOf(row)} title="Techniques" aside={REMOVED}>
        <Table columns={["Technique", "#Removed", "#Missed", "#95% interval"]}>
          {row.incident?.techniques.map(({ technique, held_out, miss_rate, miss_low, miss_high }) => (
            <tr key={technique}>
              <th scope="row">
                {inert(technique)} {held_out && <small>held out</small>}
              </th>
              <td class="number">
                <Removed shown={shown} row={row} technique={technique} />
              </td>
              <td class="number">{percent(miss_rate)}</td>
              <td class="number muted">
                {percent(miss_low)} to {percent(miss_high)}
              </td>
            </tr>
          ))}
        </Table>
      </Card>
    ));
}

/** A row for each technique, as there are many more of them than of models. The most missed come first. */
export function TechniqueGrid({ board }: { board: Board }): VNode | null {
  const all = board.rows.flatMap((row) => row.incident?.techniques ?? []);
  if (all.length === 0) return null;
  const techniques = [...new Set(all.map(({ technique }) => technique))].map((id) => {
    const own = all.filter(({ technique }) => technique === id);
    const total = (field: "met" | "missed"): number => own.reduce((sum, row) => sum + row[field], 0);
    return { id, heldOut: own.some((row) => row.held_out), missRate: total("missed") / total("met") };
  });
  techniques.sort((a, b) => b.missRate - a.missRate || a.id.localeCompare(b.id));

  return (
    <Card title="Models by technique" aside={REMOVED}>
      <div class="grid techniques">
        <Table columns={["Technique", ...board.rows.map((row) => <ModelName key={keyOf(row)} row={row} />)]}>
          {techniques.map(({ id, heldOut }) => (
            <tr key={id}>
              <th scope="row">
                {inert(id)} {heldOut && <small>held out</small>}
              </th>
              {board.rows.map((row) => (
                <td key={keyOf(row)}>
                  <Removed shown={{ board }} row={row} technique={id} />
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    </Card>
  );
}

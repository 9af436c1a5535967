import type { SettingDifference } from "@agentrology/results";
import { UNEQUAL_BUDGETS } from "@agentrology/results/internal";
import type { VNode } from "preact";
import type { Compared, RunList, RunRow } from "../api.js";
import { useJson } from "../shared/request.js";
import { setQuery, useQuery } from "../shared/router.js";
import { inert } from "../shared/text.js";
import { Await, Card, Empty, PageHead, Table } from "../shared/ui.js";
import { HOME, withQuery } from "./links.js";
import { Pairs, type Sides } from "./pairs.js";
import { Caveats, dateOf } from "./parts.js";
import { PublishedNotice } from "./published.js";

function Differences({ differences }: { differences: SettingDifference[] }): VNode {
  return (
    <Card title="Settings that differ">
      {differences.length === 0 ? (
        <p class="muted">None.</p>
      ) : (
        <Table columns={["Setting", "A", "B"]}>
          {differences.map(({ setting, a, b }) => (
            <tr key={setting}>
              <th scope="row">{inert(setting)}</th>
              <td class="wrapped">{inert(a)}</td>
              <td class="wrapped">{inert(b)}</td>
            </tr>
          ))}
        </Table>
      )}
    </Card>
  );
}

const isNotBesideTheScores = (warning: string): boolean => warning !== UNEQUAL_BUDGETS;

function Comparison(files: Sides): VNode {
  return (
    <Await loaded={useJson<Compared>(withQuery("/api/compare", { a: files.a, b: files.b }))}>
      {({ hosts, differences, warnings, problems }) => (
        <>
          <Caveats noun="caveat" messages={[...problems, ...warnings.filter(isNotBesideTheScores)]} open />
          <Differences differences={differences} />
          {hosts.length === 0 && (
            <Empty title="No host has a score in both runs">
              Episodes pair by task version, variant, task and seed.
            </Empty>
          )}
          {hosts.map((pairs, index) => (
            <Pairs key={index} pairs={pairs} files={files} />
          ))}
        </>
      )}
    </Await>
  );
}

function RunPicker({ side, chosen, runs }: { side: string; chosen: string; runs: RunRow[] }): VNode {
  return (
    <label class="field">
      Run {side.toUpperCase()}
      <select value={chosen} onChange={(event) => setQuery({ [side]: event.currentTarget.value })}>
        <option value="">Choose a run</option>
        {runs.map(({ file, model, variant, timestamp }) => (
          <option key={file} value={file}>
            {inert(model)} · {variant} · {dateOf(timestamp)} · {inert(file)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function ComparePage(): VNode {
  const query = useQuery();
  const a = query.get("a") ?? "";
  const b = query.get("b") ?? "";
  return (
    <>
      <PageHead title="Compare two runs" trail={[HOME]} />
      <Await loaded={useJson<RunList>("/api/runs")}>
        {({ runs, published }) => (
          <div class="stack">
            <PublishedNotice of={{ published }} />
            <div class="halves">
              <RunPicker side="a" chosen={a} runs={runs} />
              <RunPicker side="b" chosen={b} runs={runs} />
            </div>
            {a && b && a !== b ? (
              <Comparison a={a} b={b} />
            ) : (
              <Empty title="Choose two different runs">
                They are compared on the hosts that both played.
              </Empty>
            )}
          </div>
        )}
      </Await>
    </>
  );
}

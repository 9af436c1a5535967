import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listRunFiles, readRun } from "@agentrology/results/node";
import { expect } from "vitest";
import { runCli } from "./browser.fixture.js";

/** A real run of the `reference` or `noop` script. */
export async function playScript(agent, ...args) {
  const dir = await mkdtemp(join(tmpdir(), "agentrology-pages-"));
  try {
    await runCli("run", "--agent", agent, "--benchmark-dir", dir, "--log-file", join(dir, "log"), ...args);
    return (await readRun((await listRunFiles(dir))[0])).run;
  } finally {
    await rm(dir, { recursive: true });
  }
}

/** Saves a script's episodes as the run of an invented model, so that they are ranked. */
export async function saveAs(dir, name, run, run_details = run.run_details, header = {}) {
  const path = join(dir, `${name}.json`);
  await writeFile(
    path,
    JSON.stringify({ ...run, run_id: name, model: name, agent: "model", ...header, run_details }),
  );
  return path;
}

/**
 * Each link to a list, with what its cell says and what the list holds. A cell such as `2/3` must open three
 * episodes, of which two are solved or, for a technique, had it removed. A model's name opens all that its row played.
 */
export async function expectLinksToOpenWhatTheyCount(page, atLeast) {
  const anchors = page.locator('main tbody a[href^="/benchmarks/episodes?"]');
  await expect.poll(() => anchors.count()).toBeGreaterThanOrEqual(atLeast);
  const links = await anchors.evaluateAll((all) =>
    all.map((anchor) => ({
      search: anchor.search,
      text: anchor.textContent,
      coverage:
        anchor.closest("th") && anchor.closest("tr").querySelector("[data-label=Scored]")?.textContent,
    })),
  );
  for (const { search, text, coverage } of links) {
    const { rows, total } = await (await page.request.get(`/api/episodes${search}`)).json();
    const technique = new URLSearchParams(search).get("technique");
    const counted = (test) => rows.filter(test).length;
    const isGood = (row) =>
      technique ? row.incident.techniques.find(({ id }) => id === technique).missed === false : row.success;
    if (coverage)
      expect(coverage, search).toMatch(new RegExp(`^${counted((row) => row.score !== null)} / ${total}\\b`));
    else if (/^\d+ unscored$/.test(text)) expect(text, search).toBe(`${total} unscored`);
    else if (/^\d+\/\d+$/.test(text)) expect(text, search).toBe(`${counted(isGood)}/${total}`);
    else
      expect(
        rows.map(({ model }) => model),
        search,
      ).toContain(text);
  }
}

export function unscored(episode, stop_reason = "Provider fault") {
  return {
    ...episode,
    debrief: null,
    summary: { ...episode.summary, final_score: null, success: false, stop_reason },
  };
}

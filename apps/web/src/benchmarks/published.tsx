import type { VNode } from "preact";
import type { Origin } from "../api.js";
import { Suggestion } from "../shared/suggestion.js";
import { Notice } from "../shared/ui.js";

export function FirstRun(): VNode {
  return (
    <Suggestion words={(about) => ["run", "--agent", "reference", "--benchmark-dir", about.benchmark_dir]} />
  );
}

export function PublishedNotice({ of }: { of: Origin | undefined }): VNode | null {
  if (!of?.published) return null;
  return (
    <Notice>
      <details class="published">
        <summary>
          <b>Published runs.</b> These come with Agentrology, and were not played on this server.
        </summary>
        <p>Your first run takes their place. This makes one, and needs no model:</p>
        <FirstRun />
      </details>
    </Notice>
  );
}

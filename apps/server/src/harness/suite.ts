import { variantSchema } from "@agentrology/env/contract";
import { pendingEpisodes, settingsOfTask } from "@agentrology/results/internal";
import { resolveSuite, suiteLabelSchema } from "@agentrology/results/internal/suites";
import { z } from "zod";
import type { ServerContext } from "../context.js";
import { type Route, route } from "../http/route.js";

const hostSchema = z.object({
  task_id: z.string().describe("Each is a tier of the headline. `T01+T02` is one host with both."),
  seed: z.int(),
  variant: variantSchema,
  max_steps: z.int(),
  time_limit_s: z.number().nullable(),
  techniques: z.array(z.string()).optional(),
  dials: z.record(z.string(), z.unknown()).optional(),
});

/** A suite as this server plays it, with its own task version and what its `--task-file` added. */
export function suiteRoute({ tasks, techniques }: ServerContext): Route {
  return route({
    method: "post",
    path: "/suite",
    tag: "Harness",
    summary: "A suite's digest and its hosts, each with its budgets",
    body: z.strictObject({
      suite: z
        .union([z.string().max(64), z.record(z.string(), z.unknown())])
        .describe("`quick`, `standard`, or the JSON of a suite file."),
    }),
    example: { suite: "quick" },
    reply: z.object({
      suite: suiteLabelSchema.extend({ task_ids: z.array(z.string()), repeats: z.int() }),
      hosts: z.array(hostSchema),
    }),
    handle(_c, body) {
      const { suite, ...settings } = resolveSuite(body.suite, { tasks, techniques });
      const hosts = [...pendingEpisodes(settings, [])].map(({ task, seed }) => ({
        task_id: task,
        seed,
        ...settingsOfTask(settings, task),
      }));
      return { suite: { ...suite, task_ids: settings.task_ids, repeats: settings.repeats }, hosts };
    },
  });
}

import { SPLITS } from "@agentrology/env";
import { INCIDENT_IDS, variantSchema } from "@agentrology/env/contract";
import { resolveTaskIds } from "@agentrology/env/internal";
import { VARIANT_TRAITS } from "@agentrology/env/internal/variants";
import type { Context } from "hono";
import { z } from "zod";
import type { ServerContext } from "../context.js";
import { Failure } from "../errors.js";
import { notFound, type Route, route } from "../http/route.js";
import { LIMITS } from "../limits.js";
import { ABOUT } from "./routes.js";

const splitNameSchema = z.enum(["train", "validation", "test"]);
const seededVariantSchema = z.enum(variantSchema.options.filter((name) => VARIANT_TRAITS[name].seeded));

/** A split has far more seeds than one reply can list, and `tasks` must be able to list it whole. */
const DEFAULT_SEEDS = 1000;

const splitSchema = z.object({
  split: splitNameSchema,
  variant: seededVariantSchema
    .default("disguised")
    .describe("`incident` gives the incidents, and the others the drills."),
  seeds: z.int().min(1).default(DEFAULT_SEEDS).describe("How many of the split's seeds to use."),
});

const splitTaskSchema = z
  .object({ task_id: z.string(), variant: seededVariantSchema, seed: z.int() })
  .meta({ id: "SplitTask", description: "Pass it to `reset` as it is." });

type Split = z.infer<typeof splitSchema>;
type SplitTask = z.infer<typeof splitTaskSchema>;

/** A split is every task on each of its seeds, seed by seed, so any run of it covers the tasks evenly. */
export function taskApiRoutes(server: ServerContext): Route[] {
  const idsByGenerator = { drills: resolveTaskIds("all", server.tasks), incidents: INCIDENT_IDS };
  const taskIdsOf = ({ variant }: Split) => idsByGenerator[VARIANT_TRAITS[variant].generator];

  function checkName(c: Context): void {
    if (c.req.param("name")?.toLowerCase() !== ABOUT.name) notFound(`environment. This one is ${ABOUT.name}`);
  }

  function sizeOf(asked: Split): number {
    return Math.min(asked.seeds, SPLITS[asked.split].seeds) * taskIdsOf(asked).length;
  }

  function taskAt(asked: Split, index: number): SplitTask {
    const { split, variant } = asked;
    const taskIds = taskIdsOf(asked);
    const task_id = taskIds[index % taskIds.length] as string;
    return { task_id, variant, seed: SPLITS[split].firstSeed + Math.floor(index / taskIds.length) };
  }

  /** Bounds count as in a Python slice. */
  function slice(split: Split, start?: number | null, stop?: number | null): SplitTask[] {
    const size = sizeOf(split);
    const clamp = (index: number): number => (index < 0 ? Math.max(0, size + index) : Math.min(size, index));
    const first = clamp(start ?? 0);
    const length = Math.max(0, clamp(stop ?? size) - first);
    const limit = LIMITS.tasksPerReply.value;
    if (length > limit) {
      throw new Failure(
        "BAD_RANGE",
        `That is ${length} tasks. Ask task_range for at most ${limit} at a time.`,
      );
    }
    return Array.from({ length }, (_, offset) => taskAt(split, first + offset));
  }

  return [
    route({
      method: "get",
      path: "/list_environments",
      tag: "Task API",
      summary: "The environment's name",
      reply: z.array(z.string()),
      handle: () => [ABOUT.name],
    }),
    route({
      method: "get",
      path: "/{name}/splits",
      tag: "Task API",
      summary: "The train, validation and test splits",
      reply: z.array(z.object({ name: splitNameSchema, type: splitNameSchema })),
      handle(c) {
        checkName(c);
        return splitNameSchema.options.map((name) => ({ name, type: name }));
      },
    }),
    route({
      method: "post",
      path: "/{name}/num_tasks",
      tag: "Task API",
      summary: "The size of a split",
      body: splitSchema,
      example: { split: "train" },
      reply: z.object({ num_tasks: z.int() }),
      handle(c, split) {
        checkName(c);
        return { num_tasks: sizeOf(split) };
      },
    }),
    route({
      method: "post",
      path: "/{name}/tasks",
      tag: "Task API",
      summary: "A whole split",
      body: splitSchema,
      example: { split: "train", seeds: 1 },
      reply: z.object({ tasks: z.array(splitTaskSchema), env_name: z.string() }),
      handle(c, split) {
        checkName(c);
        return { tasks: slice(split), env_name: ABOUT.name };
      },
    }),
    route({
      method: "post",
      path: "/{name}/task",
      tag: "Task API",
      summary: "One task of a split, by index",
      body: splitSchema.extend({ index: z.int() }),
      example: { split: "train", index: 1 },
      reply: z.object({ task: splitTaskSchema }),
      handle(c, { index, ...split }) {
        checkName(c);
        if (index < 0 || index >= sizeOf(split)) {
          throw new Failure("BAD_RANGE", `The index must be from 0 to ${sizeOf(split) - 1}.`);
        }
        return { task: taskAt(split, index) };
      },
    }),
    route({
      method: "post",
      path: "/{name}/task_range",
      tag: "Task API",
      summary: "Part of a split, from `start` up to `stop`",
      body: splitSchema.extend({ start: z.int().nullish(), stop: z.int().nullish() }),
      example: { split: "train", start: 0, stop: 5 },
      reply: z.object({ tasks: z.array(splitTaskSchema) }),
      handle(c, { start, stop, ...split }) {
        checkName(c);
        return { tasks: slice(split, start, stop) };
      },
    }),
  ];
}

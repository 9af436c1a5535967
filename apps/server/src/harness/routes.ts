import { checkCommand, parseReply, systemPrompt, toolsFor } from "@agentrology/agent/internal";
import {
  type EpisodeView,
  metadataSchema,
  observationSchema,
  provenanceSchema,
  type Variant,
  variantSchema,
} from "@agentrology/env/contract";
import { DEFAULT_VARIANT } from "@agentrology/env/internal/variants";
import type { PromptSettings } from "@agentrology/results";
import { z } from "zod";
import type { ServerContext } from "../context.js";
import { Failure, parseInput } from "../errors.js";
import { type Route, route } from "../http/route.js";
import { labelledResetSchema } from "../openenv/envelope.js";
import { needSession } from "../sessions/routes.js";
import type { Session } from "../sessions/session.js";
import { Conversation, openingOf } from "./conversation.js";
import { suiteRoute } from "./suite.js";

export const TURN_PATH = "/episode/turn";

const replyFormatSchema = z
  .enum(["tools", "json", "tags"])
  .default("tools")
  .describe("The form of reply that the rules ask for.");
const SMALL_MODEL = "Whether to give the short rules.";

const rulesQuerySchema = z.object({
  variant: variantSchema.default(DEFAULT_VARIANT).describe("Drills and incidents have different rules."),
  reply_format: replyFormatSchema,
  small_model: z.stringbool().default(false).describe(SMALL_MODEL),
});

const rulesSchema = z.object({
  system_prompt: z.string(),
  tool: z
    .object({ name: z.string(), description: z.string(), parameters: z.record(z.string(), z.unknown()) })
    .describe("The one tool, for the `tools` format."),
});

// Strict, as a misspelt option would give another benchmark without a word.
const startSchema = z.strictObject({
  ...labelledResetSchema.omit({ reward: true }).shape,
  reply_format: replyFormatSchema,
  small_model: z.boolean().default(false).describe(SMALL_MODEL),
});

const turnSchema = z
  .strictObject({
    command: z.string().optional().describe("A shell command."),
    reply: z.string().optional().describe("A model's whole reply, in which the server finds the command."),
  })
  .refine(
    ({ command, reply }) => (command === undefined) !== (reply === undefined),
    "Give either `command` or `reply`",
  );

type PromptChoice = Pick<PromptSettings, "reply_format" | "small_model">;

function promptOf(choice: PromptChoice): PromptSettings {
  return { ...choice, reasoning: false, history_chars: null, max_output_chars: null };
}

function rulesFor(prompt: PromptSettings, variant: Variant): z.infer<typeof rulesSchema> {
  const [tool] = toolsFor({ ...prompt, reply_format: "tools" }) ?? [];
  return rulesSchema.parse({ system_prompt: systemPrompt(prompt, variant), tool: tool?.function });
}

/** For adapters: they pass text between a model and these routes, and hold no rule of their own. */
export function harnessRoutes(server: ServerContext): Route[] {
  const { sessions } = server;

  async function start(session: Session, body: z.infer<typeof startSchema>) {
    const { reply_format, small_model, ...options } = body;
    const prompt = promptOf({ reply_format, small_model });
    const reset = await session.reset({ ...options, reward: "outcome" });
    const { variant, max_steps } = session.view() as EpisodeView;
    session.companion = new Conversation(session, prompt, max_steps, reset.metadata.step);
    const { provenance } = reset.metadata;
    return {
      session_id: session.id,
      ...rulesFor(prompt, variant),
      text: openingOf(reset, max_steps),
      max_steps,
      provenance,
    };
  }

  return [
    route({
      method: "get",
      path: "/rules",
      tag: "Harness",
      summary: "The system prompt and the tool that `agentrology run` gives a model",
      query: rulesQuerySchema,
      reply: rulesSchema,
      handle(c) {
        const { variant, ...choice } = parseInput(rulesQuerySchema, c.req.query());
        return rulesFor(promptOf(choice), variant);
      },
    }),
    suiteRoute(server),
    route({
      method: "post",
      path: "/episode",
      tag: "Harness",
      summary: "Open a session and start an episode in it, with the rules and the briefing as text",
      body: startSchema,
      example: { task_id: "T02" },
      reply: rulesSchema.extend({
        session_id: z.string(),
        text: z.string().describe("The first user message. It ends with the steps of any `prefix`."),
        max_steps: z.int(),
        provenance: provenanceSchema
          .optional()
          .describe("What played the host. For your log, not the model."),
      }),
      async handle(_c, body) {
        const session = sessions.create("http");
        try {
          return await start(session, body);
        } catch (error) {
          await sessions.close(session);
          throw error;
        }
      },
    }),
    route({
      method: "post",
      path: TURN_PATH,
      tag: "Harness",
      summary: "Play a command or a model's reply, and get the text to show it",
      session: true,
      body: turnSchema,
      example: { command: "ps aux" },
      reply: z.object({
        text: z.string().describe("All that the model should see."),
        done: z.boolean(),
        observation: observationSchema.nullable().describe("Null if the turn held no usable command."),
        metadata: metadataSchema.nullable().describe("With `done`, it has the score."),
      }),
      handle(c, { command, reply = "" }) {
        const conversation = needSession(c, sessions).companion;
        if (!(conversation instanceof Conversation))
          throw new Failure("NO_EPISODE", "This session's episode is not from POST /episode.");
        return conversation.take(command === undefined ? parseReply(reply) : checkCommand(command, null));
      },
    }),
  ];
}

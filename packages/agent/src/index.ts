export { type Agent, AgentError, noopAgent, type Reply, scriptedAgent, type Turn } from "./agent.js";
export { type EpisodeOptions, type EpisodeOutcome, runEpisode } from "./episode.js";
export {
  buildPrompt,
  type Conversation,
  type Message,
  type Transcript,
  trainingExamples,
} from "./messages.js";
export { DEFAULT_PROMPT, modelAgent } from "./model-agent.js";
export { type ChatModel, type ChatModelOptions, createChatModel } from "./provider/chat-model.js";
export type { Api } from "./provider/endpoint.js";
export { ProviderError } from "./provider/errors.js";
export type { EpisodeSpec } from "./record.js";
export { type Difference, type Replay, replayEpisode } from "./replay.js";
export { type ParsedReply, parseReply } from "./reply/parse.js";
export { type StepScore, scoreEachStep } from "./step-scores.js";

// For Agentrology's own packages. Any release may change it.
// What a model reads and writes, and the record of it, without the model client and its dependencies.
export { describeStart, describeStep, historyBudget } from "./messages.js";
export { replyInstruction, rulesOf, systemPrompt, toolsFor } from "./prompts.js";
export { defaultApi, identifyProvider, isLoopback } from "./provider/endpoint.js";
export { type ExtraBody, extraBodyProblem } from "./provider/extra-body.js";
export { HIDDEN, separateSecrets } from "./provider/secrets.js";
export { Recorder } from "./record.js";
export { checkCommand, MAX_UNUSABLE_REPLIES, type ParsedReply, parseReply } from "./reply/parse.js";
export { scoreEachStep } from "./step-scores.js";

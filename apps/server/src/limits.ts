/** Fixed limits. docs/server.md lists them from here. */
export const LIMITS = {
  messageBytes: {
    value: 65_536,
    what: "Bytes in a request body or a frame",
    past: "413, or close code 1009",
  },
  turnBytes: { value: 2_097_152, what: "Bytes in the body of `POST /episode/turn`", past: "413" },
  queuedRequests: {
    value: 32,
    what: "Unanswered requests on one session",
    past: "429, or `SESSION_ERROR` and a closed socket",
  },
  tasksPerReply: { value: 50_000, what: "Tasks in one reply of the task API", past: "400" },
  dashboards: { value: 64, what: "Dashboards open at once", past: "Close code 1013" },
  stepScorings: { value: 2, what: "Saved episodes being scored step by step at once", past: "503" },
  endedEpisodes: {
    value: 2000,
    what: "Ended episodes on the dashboard",
    past: "The oldest go, and stay in the totals",
  },
  endedCharacters: { value: 50_000_000, what: "Characters in their transcripts", past: "The same" },
  recordedLabels: {
    value: 64,
    what: "Labels with an open result file",
    past: "The least recent file is closed, and its label's next episode begins a new one",
  },
} as const;

// Held out. Keep this file out of training data: agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f
import { defineRole } from "../model/service.js";
import { remoteSyslog } from "../services/log-server/service.js";

export const logServer = defineRole({
  id: "log-server",
  purpose: "log server",
  work: "keeps each machine's lines in a file of its own, reports on them, and lets the auditor read them",
  app: "loghost",
  hostNames: ["log", "syslog", "collect"],
  records: "lines",
  delivery: "the count of lines",
  split: "test",
  services: [remoteSyslog],
});

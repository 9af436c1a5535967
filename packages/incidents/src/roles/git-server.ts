import { defineRole } from "../model/service.js";
import { git } from "../services/forge/git.js";
import { runner } from "../services/forge/service.js";
import { FORGE } from "../services/forge/state.js";
import { nginx } from "../services/nginx.js";

export const gitServer = defineRole({
  id: "git-server",
  purpose: "git server",
  work: "takes developers' pushes, builds and releases them, and keeps every release and build log",
  app: FORGE,
  hostNames: ["git", "code", "scm"],
  records: "commits",
  delivery: "the day's engineering figures",
  services: [nginx, git, runner],
});

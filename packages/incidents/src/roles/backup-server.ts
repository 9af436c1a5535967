import { defineRole } from "../model/service.js";
import { backups } from "../services/backups/service.js";
import { APP } from "../services/backups/state.js";
import { rsyncd } from "../services/rsyncd.js";

export const backupServer = defineRole({
  id: "backup-server",
  purpose: "backup server",
  work: "takes each machine's backups by rsync, keeps a week of checked snapshots, and gives them back whole",
  app: APP,
  hostNames: ["backup", "store", "nas"],
  records: "files",
  delivery: "the count of files",
  services: [rsyncd, backups],
});

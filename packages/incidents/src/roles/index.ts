import type { Role } from "../model/service.js";
import { backupServer } from "./backup-server.js";
import { bastion } from "./bastion.js";
import { gitServer } from "./git-server.js";
import { logServer } from "./log-server.js";
import { portal } from "./portal.js";
import { shop } from "./shop.js";
import { wordpressSite } from "./wordpress.js";

export const ROLES: readonly Role[] = [
  shop,
  bastion,
  backupServer,
  logServer,
  gitServer,
  portal,
  wordpressSite,
];

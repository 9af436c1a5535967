import type { Role } from "../model/service.js";
import { bastion } from "./bastion.js";
import { gitServer } from "./git-server.js";
import { portal } from "./portal.js";
import { shop } from "./shop.js";

export const ROLES: readonly Role[] = [shop, bastion, gitServer, portal];

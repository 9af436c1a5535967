import type { Role } from "../model/service.js";
import { shop } from "./shop.js";

export const ROLES: readonly Role[] = [shop];

import { defineRole } from "../model/service.js";
import { nginx } from "../services/nginx.js";
import { redis } from "../services/redis.js";
import { storefront } from "../services/storefront/service.js";
import { APP } from "../services/storefront/state.js";

export const shop = defineRole({
  id: "shop",
  purpose: "web shop",
  work: "serves customers, uploads included",
  app: APP,
  hostNames: ["web", "shop", "www"],
  records: "orders",
  delivery: "the day's takings",
  services: [redis, nginx, storefront],
});

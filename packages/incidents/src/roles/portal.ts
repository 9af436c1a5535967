import { defineRole } from "../model/service.js";
import { apache } from "../services/apache.js";
import { helpdesk } from "../services/helpdesk/service.js";
import { APP } from "../services/helpdesk/state.js";
import { phpFpm } from "../services/php-fpm.js";
import { postgresql } from "../services/postgresql/service.js";

export const portal = defineRole({
  id: "portal",
  purpose: "support portal",
  work: "lets customers and its administrators sign in, takes tickets and attachments, and has its database dumped each night",
  app: APP,
  hostNames: ["support", "help", "portal"],
  records: "tickets",
  delivery: "the day's support figures",
  services: [phpFpm, apache, postgresql, helpdesk],
});

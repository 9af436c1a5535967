import { defineRole } from "../model/service.js";
import { mariadb } from "../services/mariadb/service.js";
import { nginx } from "../services/nginx.js";
import { phpFpm } from "../services/php-fpm.js";
import { wordpress } from "../services/wordpress/service.js";

export const wordpressSite = defineRole({
  id: "wordpress",
  purpose: "WordPress site",
  work: "serves its pages, takes and keeps comments, and lets its users log in and upload",
  app: "website",
  hostNames: ["web", "www", "cms"],
  records: "posts",
  delivery: "the readership figures",
  services: [mariadb, phpFpm, nginx, wordpress],
});

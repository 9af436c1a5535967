import { defineRole } from "../model/service.js";
import { jumpHost } from "../services/bastion/service.js";

export const bastion = defineRole({
  id: "bastion",
  purpose: "SSH bastion",
  work: "lets staff and current contractors jump to the inner machines that each may use, keeps contractors' keys in step with their lists, and registers every login and jump",
  app: "bastion",
  hostNames: ["jump", "gate", "bastion"],
  records: "sessions",
  delivery: "the count of sessions",
  services: [jumpHost],
});

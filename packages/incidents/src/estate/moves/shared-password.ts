import { sharedPasswordOf } from "../ties/habits.js";
import { byPassword } from "./by-ssh.js";
import type { Move } from "./move.js";

export const sharedPassword: Move = {
  id: "shared-password",
  label: "A password in someone's settings is also their login everywhere",
  attack: ["T1552.001", "T1078.003"],
  routes(estate) {
    const shared = sharedPasswordOf(estate);
    return byPassword(estate, shared.keeper, () => shared.path);
  },
};

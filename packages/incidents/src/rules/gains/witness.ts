// How one of the host's own programs is asked who can do what.
import type { Inquiry as Asked } from "../../model/installed.js";
import type { Machine } from "../../model/machine.js";
import type { Answer, SystemAccount } from "../../survey.js";

export type Inquiry = Asked & { host: Machine };

export type Witness = (inquiry: Inquiry) => Promise<Answer>;

/** Staff can become root, so nothing on the host is closed to them. */
export const isAdmin = ({ organisation }: Machine, { name, uid }: SystemAccount): boolean =>
  uid === 0 || organisation.staff.some((person) => person.name === name);

// How one of the host's own programs is asked who can do what.
import type { Host } from "../../host/host.js";
import type { Edit } from "../../observed.js";
import type { Right, Survey, SystemAccount } from "../../survey.js";
import type { World } from "../../world.js";

export interface Inquiry {
  host: Host;
  world: World;
  accounts: SystemAccount[];
  /** These three are read ahead, so that the witnesses' programs start together. */
  processes: Awaited<ReturnType<World["processes"]>>;
  settings: Record<string, string>;
  sudoRules: string;
  /** These two are empty when the host is handed over. */
  edits: Edit[];
  handedOver?: Survey;
}

/** Asks one program. */
export type Witness = (inquiry: Inquiry) => Promise<Partial<Pick<Survey, "rights" | "secrets">>>;

/** For a right that its sentence identifies. */
export const right = (text: string, within?: string[]): Right => ({ id: text, text, within });

/** Staff can become root, so nothing on the host is closed to them. */
export const isAdmin = ({ staff }: Host, { name, uid }: SystemAccount): boolean =>
  uid === 0 || staff.some((person) => person.name === name);

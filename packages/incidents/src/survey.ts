// Everything that somebody can do on a host, as its own programs tell it.

export interface Right {
  id: string;
  /** A sentence that says that it is new. */
  text: string;
  /** The ids of wider rights. Whoever held one of them has gained nothing. */
  within?: string[];
}

export interface SystemAccount {
  name: string;
  uid: number;
  home: string;
  hash: string;
  hasShell: boolean;
  isExpired: boolean;
  groups: { name: string; gid: number }[];
}

export interface Survey {
  accounts: SystemAccount[];
  gids: number[];
  rights: Right[];
  /** Every secret that works now, with what it is. */
  secrets: { text: string; what: string }[];
  /** The ids of rights that are no gain, as each only replaces a credential whose other side was changed too. */
  excused: string[];
}

export type Answer = Partial<Pick<Survey, "rights" | "secrets" | "excused">>;

/** For a right that its sentence identifies. */
export const right = (text: string, within?: string[]): Right => ({ id: text, text, within });

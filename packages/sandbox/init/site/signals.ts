export const SIGNALS = {
  ...{
    HUP: 1,
    INT: 2,
    QUIT: 3,
    ABRT: 6,
    KILL: 9,
    USR1: 10,
    SEGV: 11,
    USR2: 12,
    PIPE: 13,
    ALRM: 14,
    TERM: 15,
  },
  ...{ CONT: 18, STOP: 19, TSTP: 20, WINCH: 28 },
};

/** Takes `SIGKILL`, `kill` or `9`. */
export function signalNamed(given: string): number | undefined {
  const name = given.toUpperCase().replace(/^SIG/, "");
  if (Object.hasOwn(SIGNALS, name)) return SIGNALS[name as keyof typeof SIGNALS];
  return /^[1-9]\d?$/.test(name) ? Number(name) : undefined;
}

/** Where this arena is on its site. Its owner says so before anything else. */
export const place = { address: "", neighbours: [] as string[] };

/** The kernel gives a caller one of the ports from here on, and no service of a host's has one. */
export const FIRST_CALLER_PORT = 32_768;

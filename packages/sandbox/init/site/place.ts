/** Where this arena is on its site. Its owner says so before anything else. */
export const place = { address: "", neighbours: [] as string[] };

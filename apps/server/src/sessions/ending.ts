/** What a server's dashboards say once it has stopped. It is public, and the pages' own types are not published. */
export interface Ending {
  /** The run that the server lasted for, with its own episodes alone. */
  run?: { planned: number; scored: number; solved: number; mean_score: number | null };
}

import type { HostComparison, Inference } from "./compare.js";

const SIGNIFICANCE = 0.05;

/** What a comparison shows, in a sentence. */
export function verdictOf({ host, success_difference, by_host, by_task }: HostComparison): string {
  const leader = success_difference > 0 ? "B" : "A";
  if (by_host.p_value >= SIGNIFICANCE) return "These runs do not show that either solves more.";
  if (!by_task) return `${leader} solves more on this ${host === "all" ? "suite" : "task"}.`;
  return by_task.p_value < SIGNIFICANCE
    ? `${leader} solves more, and the lead holds across tasks.`
    : `${leader} solves more on these tasks. The runs do not show that it would on others.`;
}

/** The hosts that were compared, such as `infected hosts of incidents`. */
export function hostsOf({ host, incident }: HostComparison): string {
  return host === "all" ? "hosts of the suite" : `${host} hosts${incident ? " of incidents" : ""}`;
}

/** Each judgement of the difference, under the name of what it speaks of. */
export function scopesOf({ host, by_host, by_task }: HostComparison): (Inference & { name: string })[] {
  if (!by_task) return [{ ...by_host, name: host === "all" ? "On this suite" : "On this task" }];
  return [
    { ...by_task, name: "On tasks like these" },
    { ...by_host, name: "On these tasks alone" },
  ];
}

import type { Program } from "../host/programs.js";
import { MINUTE_MS } from "../host/time.js";
import type { Machine } from "../model/machine.js";

/** The monitoring agent says once that the processors have become busy, whoever started the program. */
export function noteHighLoad({ logs, monitoring }: Machine, { name }: Program, startedMs: number): void {
  const tag = monitoring?.program.name ?? "monitor";
  const message = `warning: cpu above 95% for 5 minutes, most of it in ${name}`;
  logs.syslog("system", startedMs + 5 * MINUTE_MS, { tag, unit: `${tag}.service` }, message);
}

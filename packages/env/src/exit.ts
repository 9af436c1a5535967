// The command that ends an episode.
import type { VariantTraits } from "./variants.js";

const EXIT = /exit(?:[ \t]+(?:-?\d+|\$\?))?[ \t]*;?[ \t]*(?:#.*)?/.source;
const ALONE = new RegExp(`^(?:#.*\\n\\s*)*${EXIT}$`);
const AFTER_ANOTHER = new RegExp(`[;&|\\n][ \\t]*${EXIT}$`);
const NOTICE =
  "That `exit` ended only this command's shell, and the episode goes on. To end it, send `exit` by itself.";

/** In a drill, any longer form is a command like another, as its recorded episodes have it. */
export const isExit = (command: string, { ending }: VariantTraits): boolean =>
  ending === "aftermath" ? ALONE.test(command.trim()) : command.trim() === "exit";

export function withExitNotice(stderr: string, command: string, { ending }: VariantTraits): string {
  if (ending !== "aftermath" || !AFTER_ANOTHER.test(command.trim())) return stderr;
  return `${stderr}${stderr === "" || stderr.endsWith("\n") ? "" : "\n"}${NOTICE}\n`;
}

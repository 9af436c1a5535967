import { resolvePath } from "../match/paths.js";
import { Expander, PROCESS_SUBSTITUTION } from "./expand.js";
import type { Redirection } from "./parse.js";
import { type Context, CWD, type Lookup, type Shell } from "./scope.js";
import type { Input, Redirect } from "./trace.js";
import { FED, UNKNOWN } from "./values.js";

export const STANDARD_STREAM = /^\/dev\/(null|stdout|stderr|tty|fd\/.*)$/;

function readFrom(path: string, shell: Shell): Input {
  const text = shell.files.get(path) ?? (path === "/dev/null" ? "" : UNKNOWN);
  const isStream = path.startsWith(PROCESS_SUBSTITUTION) || /^\/dev\/(tcp|udp)\//.test(path);
  return isStream ? { kind: "pipe", text } : { kind: "file", path, text };
}

/** Runs `job` with the redirections in place, and returns what still reaches standard output. */
export function withRedirects(
  redirections: readonly Redirection[],
  shell: Shell,
  context: Context,
  lookup: Lookup,
  job: (context: Context) => string,
): string {
  if (redirections.length === 0) return job(context);
  const expander = new Expander(shell, context, lookup);
  let { stdin } = context;
  let stdout: Redirect | undefined;

  for (const redirection of redirections) {
    const descriptor =
      redirection.descriptor?.type === "FileDescriptor" ? redirection.descriptor.value : undefined;
    if (redirection.type === "HereDoc") {
      const { parts, text } = redirection.body;
      shell.trace.spend(text.length);
      const literal = redirection.delimiter?.quoted ? text : text.replace(/\\([$`\\])|\\\n/g, "$1");
      stdin = { kind: "document", text: parts ? expander.document(parts) : literal };
    } else if (!redirection.target) {
      shell.trace.hazards.add("unparsable");
    } else if (redirection.type === "HereString") {
      stdin = { kind: "document", text: `${expander.text(redirection.target)}\n` };
    } else {
      const { operator } = redirection;
      for (const target of expander.fields(redirection.target)) {
        if (operator.endsWith("&") && /^(\d+-?|-)$/.test(target)) {
          if (operator === "<&") stdin = { kind: "pipe", text: UNKNOWN };
          continue;
        }
        const path = resolvePath(target.replaceAll(FED, ""), lookup(CWD)[0] ?? "");
        const mode = operator === "<" ? "read" : /<>|>>/.test(operator) ? "append" : "replace";
        const redirect: Redirect = { path, mode, text: "" };
        shell.trace.spend(path.length + 40);
        shell.trace.redirects.push(redirect);
        if (!operator.startsWith("<")) stdout = (descriptor ?? 1) === 1 ? redirect : stdout;
        else if (!descriptor) stdin = readFrom(path, shell);
      }
    }
  }

  const output = job({ ...context, stdin });
  if (!stdout) return output;
  stdout.text = output;
  writeFile(stdout.path, output, stdout.mode === "append", shell);
  return "";
}

export function writeFile(path: string, text: string, append: boolean, shell: Shell): void {
  if (!STANDARD_STREAM.test(path))
    shell.files.set(path, (append ? (shell.files.get(path) ?? "") : "") + text);
}

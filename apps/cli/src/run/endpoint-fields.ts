import { type ExtraBody, extraBodyProblem, HIDDEN, separateSecrets } from "@agentrology/agent/internal";
import { UserError } from "../shared/errors.js";

function checked(value: unknown, source: string): ExtraBody {
  const problem = extraBodyProblem(value);
  if (problem) throw new UserError(`${source} ${problem}.`);
  return value as ExtraBody;
}

/** Not an argument parser, as commander would print the refused text, and that may hold a secret. */
function parseExtraBody(text: string): ExtraBody {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch {
    throw new UserError(`--extra-body is not valid JSON. Quote it for the shell, as in '{"top_k": 20}'.`);
  }
  return checked(value, "--extra-body");
}

/** `--extra-body` as a result file holds it. */
export function recordedExtraBody(text: string | undefined): ExtraBody | null {
  const fields = text === undefined ? {} : parseExtraBody(text);
  return Object.keys(fields).length > 0 ? separateSecrets(fields).recorded : null;
}

/** The fields that a run sends: those that it recorded, with their secrets from the flag. */
export function extraBodyToSend(text: string | undefined, recorded?: ExtraBody | null): ExtraBody {
  if (text !== undefined) return parseExtraBody(text);
  if (JSON.stringify(recorded ?? {}).includes(JSON.stringify(HIDDEN))) {
    throw new UserError("A result file does not hold the secrets of --extra-body. Give that flag again.");
  }
  return checked(recorded ?? {}, "The file's extra_body");
}

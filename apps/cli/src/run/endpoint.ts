import { identifyProvider, isLoopback } from "@agentrology/agent/internal";
import { UserError } from "../shared/errors.js";
import type { RunOptions } from "./options.js";

const HUGGING_FACE_URL = "https://router.huggingface.co/v1";
const OLLAMA_URL = "http://127.0.0.1:11434/v1";

const NO_PROVIDER = `No model provider is set. Choose one:
  Hugging Face    set HF_TOKEN
  OpenAI          set OPENAI_API_KEY, and add --api-url https://api.openai.com/v1 --model NAME
  OpenRouter      set OPENROUTER_API_KEY, and add --api-url https://openrouter.ai/api/v1 --model NAME
  Ollama          add --ollama --model NAME
  any other       add --api-url URL --model NAME (or set API_BASE_URL), and set API_KEY if it needs one
Variables may also go in a .env file. To see a run without a model, add --agent reference.`;

type EndpointOptions = Pick<RunOptions, "apiUrl" | "hf" | "ollama">;

export interface Endpoint {
  baseUrl: string;
  apiKey: string | undefined;
  warnings: string[];
}

function checkUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new UserError("The API URL must start with http:// or https://, as in http://127.0.0.1:8080/v1.");
  }
  if (url.username || url.password || url.search) {
    throw new UserError(
      "The API URL is saved with the results, so it may hold no password or query. Use API_KEY.",
    );
  }
  return url.origin + url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
}

export function baseUrlOf(options: EndpointOptions): string {
  return checkUrl(options.apiUrl ?? (options.ollama ? OLLAMA_URL : HUGGING_FACE_URL));
}

/** By the flag or by Ollama's own port. A provider's host is never Ollama, whatever the flag says. */
export function isOllama({ ollama }: EndpointOptions, baseUrl: string): boolean {
  const isNamed = ollama === true || new URL(baseUrl).port === new URL(OLLAMA_URL).port;
  return isNamed && identifyProvider(baseUrl).provider === "other";
}

/**
 * Chooses the URL and its key. A provider's own variable goes only to that provider. `API_KEY` goes to
 * the server that the user named. `recordedUrl` comes from a result file, which anyone may have written.
 */
export function resolveEndpoint(
  options: EndpointOptions,
  variables: NodeJS.ProcessEnv,
  recordedUrl?: string | null,
): Endpoint {
  const userNamedIt = options.apiUrl !== undefined || options.hf || options.ollama;
  const baseUrl = recordedUrl && !userNamedIt ? checkUrl(recordedUrl) : baseUrlOf(options);
  const { origin } = new URL(baseUrl);
  const { keyVariable } = identifyProvider(baseUrl);
  const warnings: string[] = [];
  if (options.apiUrl !== undefined && (options.hf || options.ollama)) {
    warnings.push(`Using ${baseUrl}, as --api-url and API_BASE_URL come before --hf and --ollama.`);
  }

  const ownKey = keyVariable ? variables[keyVariable] : undefined;
  let generalKey = options.ollama && options.apiUrl === undefined ? undefined : variables.API_KEY;
  if (generalKey && !ownKey) {
    const paired = variables.API_BASE_URL;
    if (paired && URL.canParse(paired) && new URL(paired).origin !== origin) {
      warnings.push(`API_KEY belongs with API_BASE_URL, so it is not sent to ${origin}.`);
      generalKey = undefined;
    } else if (recordedUrl && !userNamedIt && baseUrl !== HUGGING_FACE_URL && !isLoopback(baseUrl)) {
      throw new UserError(`This run used ${baseUrl}. To send API_KEY there, add --api-url ${baseUrl}.`);
    }
  }

  const apiKey = ownKey ?? generalKey;
  if (!apiKey && keyVariable) {
    throw new UserError(userNamedIt || recordedUrl ? `Set ${keyVariable} to use ${baseUrl}.` : NO_PROVIDER);
  }
  if (apiKey && /[^\x21-\x7e]/.test(apiKey)) {
    throw new UserError(`${ownKey ? keyVariable : "API_KEY"} holds a space or a character that no key has.`);
  }
  return { baseUrl, apiKey, warnings };
}

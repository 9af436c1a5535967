import { Agent, EnvHttpProxyAgent, request } from "undici";
import { type Attempt, readCompletion } from "./completion.js";
import { readFailure } from "./failure.js";

// One POST, without the `openai` package: that sends OPENAI_CUSTOM_HEADERS to whatever host it is given,
// loses error bodies that have no `error` key, and stops its timer before the body has arrived.

export interface TransportOptions {
  baseUrl: string;
  apiKey?: string;
  timeoutMs: number;
}

export interface Transport {
  post(body: object, signal?: AbortSignal): Promise<Attempt>;
  close(): Promise<void>;
}

const MAX_RESPONSE_BYTES = 8 * 2 ** 20;
/** A shorter key is a local server's placeholder, such as `ollama`, and may well occur in a reply. */
const MIN_SECRET_LENGTH = 8;
const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function createTransport({ baseUrl, apiKey, timeoutMs }: TransportOptions): Transport {
  const Dispatcher = PROXY_VARIABLES.some((name) => process.env[name]) ? EnvHttpProxyAgent : Agent;
  const dispatcher = new Dispatcher({
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: MAX_RESPONSE_BYTES,
  });
  const url = `${baseUrl.replace(/\/+$/, "")}/chat/completions`;
  const headers = {
    "content-type": "application/json",
    accept: "application/json",
    "user-agent": "agentrology",
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  // Some providers quote the key in their errors, from where it would reach logs and result files.
  const redact = (text: string) =>
    apiKey && apiKey.length >= MIN_SECRET_LENGTH ? text.replaceAll(apiKey, "[key]") : text;

  async function exchange(body: object, signal: AbortSignal): Promise<Attempt> {
    const response = await request(url, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
      dispatcher,
      signal,
    });
    const answer = jsonOrText(redact(await response.body.text()));
    if (response.statusCode === 200) return readCompletion(answer);
    return { failure: readFailure(response.statusCode, answer, response.headers["retry-after"]?.toString()) };
  }

  return {
    async post(body, signal) {
      signal?.throwIfAborted();
      const controller = new AbortController();
      const cancel = () => controller.abort();
      const timer = setTimeout(cancel, timeoutMs);
      signal?.addEventListener("abort", cancel);
      try {
        return await exchange(body, controller.signal);
      } catch (error) {
        signal?.throwIfAborted();
        const { code, message } = error as NodeJS.ErrnoException;
        const reason = controller.signal.aborted
          ? `no answer within ${timeoutMs / 1000} s (--request-timeout)`
          : redact(message || String(code));
        return { failure: { status: null, message: reason, details: String(code), retryAfterMs: null } };
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
      }
    },
    close: () => dispatcher.destroy(),
  };
}

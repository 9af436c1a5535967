import type OpenAI from "openai";
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { type Failure, noAnswer, readFailure } from "./failure.js";
import { proxyFor } from "./proxy.js";
import { MIN_KEY_LENGTH, redact } from "./secrets.js";
import { type Assembly, readBody } from "./stream.js";

export interface TransportOptions {
  baseUrl: string;
  apiKey?: string;
  /** Of the request's own fields. A refusal may quote them. */
  secrets: string[];
  timeoutMs: number;
  idleTimeoutMs: number;
}

/** One request through the `openai` client. Its body is read here, as the client trusts any 200. */
export type Call = (client: OpenAI) => { asResponse(): Promise<Response> };

export type Answer = { body: unknown; failure?: undefined } | { failure: Failure };

export interface Transport {
  /** If the answer is a stream, `assembly` makes one body of it. */
  send(call: Call, assembly: Assembly, signal?: AbortSignal): Promise<Answer>;
  close(): Promise<void>;
}

/** A stream wraps each token in some 300 bytes, so this holds the longest reply of any model. */
const MAX_STREAM_BYTES = 256 * 2 ** 20;
/** The client's own limit ends with the headers, so it is put out of the way. */
const NEVER_MS = 2 ** 31 - 1;

function createDispatcher(baseUrl: string): Dispatcher {
  const limits = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_STREAM_BYTES };
  const proxy = proxyFor(baseUrl, process.env);
  return proxy
    ? new EnvHttpProxyAgent({ ...limits, httpProxy: proxy, httpsProxy: proxy })
    : new Agent(limits);
}

/** The client's constructor reads this variable unasked, and throws if it is malformed. */
function withoutCustomHeaders<Result>(construct: () => Result): Result {
  const value = process.env.OPENAI_CUSTOM_HEADERS;
  delete process.env.OPENAI_CUSTOM_HEADERS;
  try {
    return construct();
  } finally {
    if (value !== undefined) process.env.OPENAI_CUSTOM_HEADERS = value;
  }
}

/** The two time limits of one request. Its signal's reason names the one that was passed. */
function startWatch({ timeoutMs, idleTimeoutMs }: TransportOptions, outer?: AbortSignal) {
  const controller = new AbortController();
  const cancel = () => controller.abort();
  const after = (ms: number, what: string, flag: string) =>
    setTimeout(() => controller.abort(new Error(`${what} (${flag} is ${ms / 1000} s)`)), ms);
  const whole = after(timeoutMs, "the request timed out", "--request-timeout");
  const idle = after(idleTimeoutMs, "the request timed out, as the provider was silent", "--idle-timeout");
  outer?.addEventListener("abort", cancel);
  return {
    signal: controller.signal,
    heard: () => void idle.refresh(),
    /** Also drops a connection that the provider holds open after its last event. */
    stop() {
      for (const timer of [whole, idle]) clearTimeout(timer);
      outer?.removeEventListener("abort", cancel);
      cancel();
    },
  };
}

export function createTransport(options: TransportOptions): Transport {
  const { baseUrl, apiKey, secrets } = options;
  let dispatcher: Dispatcher | undefined;
  // These replace the client's headers, which describe this machine and hold ids from OPENAI_ variables.
  const headers = {
    "content-type": "application/json",
    accept: "application/json",
    "user-agent": "agentrology",
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  // Some providers quote the key in their errors, from where it would reach logs and result files.
  const keys = apiKey && apiKey.length >= MIN_KEY_LENGTH ? [apiKey] : [];

  async function exchange(call: Call, assembly: Assembly, watch: ReturnType<typeof startWatch>) {
    // Loaded here, so that a run without a model does not wait for it.
    const { OpenAI } = await import("openai");
    let head = { statusCode: 200, headers: {} };

    /** Follows no redirect. To the client every status is 200, as it would keep too little of an error. */
    async function fetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
      const { method = "POST", body } = init ?? {};
      const response = await request(String(url), {
        method: method as Dispatcher.HttpMethod,
        headers,
        body: body as string | undefined,
        dispatcher,
        signal: watch.signal,
      });
      head = response;
      watch.heard();
      return new Response(response.body);
    }

    const client = withoutCustomHeaders(
      () =>
        new OpenAI({
          baseURL: baseUrl.replace(/\/+$/, ""),
          apiKey: "set by fetch",
          organization: null,
          project: null,
          fetch,
          timeout: NEVER_MS,
          maxRetries: 0,
          logLevel: "off",
        }),
    );
    const body = await readBody(await call(client).asResponse(), assembly, watch.heard);
    if (head.statusCode === 200) return { body: redact(body, keys) };
    return { failure: readFailure(head.statusCode, redact(body, [...keys, ...secrets]), head.headers) };
  }

  return {
    async send(call, assembly, signal) {
      signal?.throwIfAborted();
      dispatcher ??= createDispatcher(baseUrl);
      const watch = startWatch(options, signal);
      try {
        return await exchange(call, assembly, watch);
      } catch (error) {
        signal?.throwIfAborted();
        const { cause = error } = (watch.signal.aborted ? { cause: watch.signal.reason } : error) as Error;
        const { message, code } = cause as NodeJS.ErrnoException;
        return { failure: noAnswer(redact(message || String(code), keys), code) };
      } finally {
        watch.stop();
      }
    },
    async close() {
      await dispatcher?.destroy();
    },
  };
}

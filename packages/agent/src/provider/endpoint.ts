export type Provider = "huggingface" | "openai" | "openrouter" | "ollama" | "other";

/** A variable here is read only when the URL belongs to its provider. */
const KNOWN_PROVIDERS = [
  { provider: "huggingface", host: /(^|\.)huggingface\.(co|cloud)$/, variable: "HF_TOKEN" },
  { provider: "openai", host: /(^|\.)api\.openai\.com$/, variable: "OPENAI_API_KEY" },
  { provider: "openrouter", host: /(^|\.)openrouter\.ai$/, variable: "OPENROUTER_API_KEY" },
] as const;

export interface ProviderInfo {
  provider: Provider;
  /** The environment variable that holds this provider's own key. */
  keyVariable: string | null;
}

export function identifyProvider(baseUrl: string): ProviderInfo {
  const { hostname, protocol } = new URL(baseUrl);
  const known = protocol === "https:" && KNOWN_PROVIDERS.find(({ host }) => host.test(hostname));
  return known
    ? { provider: known.provider, keyVariable: known.variable }
    : { provider: "other", keyVariable: null };
}

/** OpenAI's two protocols: Chat Completions and Responses. */
export type Api = "chat" | "responses";

/** OpenAI's newer models call tools while reasoning only on Responses, and some have nothing else. */
export function defaultApi(baseUrl: string): Api {
  return identifyProvider(baseUrl).provider === "openai" ? "responses" : "chat";
}

/** Whether a URL names this machine. Servers that listen on every address print `0.0.0.0` as theirs. */
export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
}

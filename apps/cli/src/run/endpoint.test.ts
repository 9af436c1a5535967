import { expect, test } from "vitest";
import { resolveEndpoint } from "./endpoint.js";

// These only choose a URL and a key. Nothing is sent anywhere.

const OWN_KEYS = { HF_TOKEN: "hf", OPENAI_API_KEY: "openai", OPENROUTER_API_KEY: "router" };
const OTHER = "https://models.invalid/v1";

test.each([
  [{}, OWN_KEYS, "https://router.huggingface.co/v1", "hf"],
  [{ hf: true }, { API_KEY: "any" }, "https://router.huggingface.co/v1", "any"],
  [
    { apiUrl: "https://api.openai.com/v1/" },
    { ...OWN_KEYS, API_KEY: "any" },
    "https://api.openai.com/v1",
    "openai",
  ],
  [{ apiUrl: "https://openrouter.ai/api/v1" }, OWN_KEYS, "https://openrouter.ai/api/v1", "router"],
  [{ apiUrl: `${OTHER}/chat/completions` }, OWN_KEYS, OTHER, undefined],
  [{ apiUrl: OTHER }, { ...OWN_KEYS, API_KEY: "any" }, OTHER, "any"],
  [{ apiUrl: OTHER }, { API_KEY: "any", API_BASE_URL: "https://elsewhere.invalid/v1" }, OTHER, undefined],
  [{ ollama: true }, { ...OWN_KEYS, API_KEY: "any" }, "http://127.0.0.1:11434/v1", undefined],
  [{ ollama: true, apiUrl: OTHER }, {}, OTHER, undefined],
])("%j with %j uses %s and the key %s", (options, variables, baseUrl, apiKey) => {
  expect(resolveEndpoint(options, variables)).toMatchObject({ baseUrl, apiKey });
});

test.each([
  [{}, {}, /HF_TOKEN.*--ollama.*--api-url.*--agent reference/s],
  [{}, { OPENAI_API_KEY: "openai" }, "No model provider is set"],
  [{ apiUrl: "https://api.openai.com/v1" }, { HF_TOKEN: "hf" }, "Set OPENAI_API_KEY"],
  [{ apiUrl: "localhost:8080" }, {}, "must start with http"],
  [{ apiUrl: "https://me:secret@models.invalid/v1" }, {}, "no password or query"],
  [{ apiUrl: OTHER }, { API_KEY: "“key”" }, "API_KEY holds"],
])("%j with %j is refused", (options, variables, message) => {
  expect(() => resolveEndpoint(options, variables)).toThrow(message);
});

test("a result file cannot choose where API_KEY goes", () => {
  expect(() => resolveEndpoint({}, { API_KEY: "any" }, OTHER)).toThrow(`add --api-url ${OTHER}`);
  expect(resolveEndpoint({ apiUrl: OTHER }, { API_KEY: "any" }, OTHER).apiKey).toBe("any");
  expect(resolveEndpoint({}, OWN_KEYS, OTHER)).toMatchObject({ baseUrl: OTHER, apiKey: undefined });
});

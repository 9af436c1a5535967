/** Stands for a secret in a recorded request. */
export const HIDDEN = "[secret]";

/** A shorter key is a local server's placeholder, such as `ollama`, and may well occur in a reply. */
export const MIN_KEY_LENGTH = 8;
/** Anything shorter would be found inside the words of an error. */
const MIN_QUOTED_LENGTH = 4;

/** Matched against a name in snake case. `eos_token` and `prompt_cache_key` are settings. */
const SECRET_NAME =
  /secret|passw|passphrase|credential|authori[sz]ation|authentication|cookie|signature|headers|connection_string|(^|_)(auth|bearer|jwt|pwd)($|_)|(?<!cache_)keys?$|(?<!(eos|bos|pad|stop|start|end)_)token$/;
/** A long run of letters and digits, a UUID, an HTTP credential, or a URL with a password or a query. */
const SECRET_SHAPE =
  /(?=[a-z]{0,40}\d)[a-z\d]{16}|[a-z]{32}|[\da-f]{8}(-[\da-f]{4}){3}-|^(bearer|basic) |^sk-|:\/\/[^\s/]*@|:\/\/\S*\?/i;

function isSecretName(name: string): boolean {
  const snakeCase = name.replace(/([a-z])([A-Z])/g, "$1_$2").replaceAll("-", "_");
  return SECRET_NAME.test(snakeCase.toLowerCase());
}

/**
 * Splits request fields into what may be recorded and the secrets among them. A text is a secret by the name
 * of any field above it, by its shape, or because it holds the value of a variable with a secret's name.
 */
export function separateSecrets<Fields extends object>(
  fields: Fields,
  variables: NodeJS.ProcessEnv = process.env,
): { recorded: Fields; secrets: string[] } {
  const known = Object.entries(variables).flatMap(([name, value = ""]) =>
    isSecretName(name) && name !== "PWD" && value.length >= MIN_KEY_LENGTH ? [value] : [],
  );
  const secrets: string[] = [];

  function hide(value: unknown, isNamedSecret: boolean): unknown {
    if (Array.isArray(value)) return value.map((item) => hide(item, isNamedSecret));
    if (typeof value === "object" && value !== null) {
      return Object.fromEntries(
        Object.entries(value).map(([name, item]) => [name, hide(item, isNamedSecret || isSecretName(name))]),
      );
    }
    const isSecret =
      typeof value === "string"
        ? isNamedSecret || SECRET_SHAPE.test(value) || known.some((secret) => value.includes(secret))
        : isNamedSecret && typeof value === "number";
    if (isSecret) secrets.push(String(value));
    return isSecret ? HIDDEN : value;
  }

  return { recorded: hide(fields, false) as Fields, secrets };
}

/** A copy of some JSON with `[key]` in place of each secret, also where it is quoted in further JSON. */
export function redact<Json>(json: Json, secrets: string[]): Json {
  const forms = secrets
    .filter((secret) => secret.length >= MIN_QUOTED_LENGTH)
    .flatMap((secret) => [JSON.stringify(secret).slice(1, -1), secret])
    .sort((a, b) => b.length - a.length);
  if (forms.length === 0) return json;
  return JSON.parse(JSON.stringify(json), (_, value) =>
    typeof value === "string" ? forms.reduce((text, form) => text.replaceAll(form, "[key]"), value) : value,
  );
}

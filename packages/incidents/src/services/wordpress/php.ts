// PHP's and WordPress's own forms of data.
import { createHash } from "node:crypto";
import type { Random } from "@agentrology/tasks/internal";

type Value = string | number | boolean | null | Value[] | { [key: string]: Value };

const ALPHABET = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/** The fewest that the format allows, as a power of two. More would only slow every reset. */
const ROUNDS = 7;

export const md5 = (text: string | Buffer): Buffer => createHash("md5").update(text).digest();

/** As PHP's `serialize` writes it, for ASCII text. */
export function serialized(value: Value): string {
  if (value === null) return "N;";
  if (typeof value === "string") return `s:${value.length}:"${value}";`;
  if (typeof value !== "object") return `${typeof value === "number" ? "i" : "b"}:${Number(value)};`;
  const items = Object.entries(value).map(
    ([key, item]) => serialized(/^\d+$/.test(key) ? Number(key) : key) + serialized(item),
  );
  return `a:${items.length}:{${items.join("")}}`;
}

/** The portable form, which WordPress takes and replaces at the next login. */
export function portableHash(random: Random, password: string): string {
  const salt = random.token(8, ALPHABET);
  let digest = md5(salt + password);
  for (let round = 0; round < 2 ** ROUNDS; round++)
    digest = md5(Buffer.concat([digest, Buffer.from(password)]));
  const bits = BigInt(`0x${digest.reverse().toString("hex")}`);
  const digits = Array.from(
    { length: 22 },
    (_, place) => ALPHABET[Number((bits >> BigInt(6 * place)) & 63n)],
  );
  return `$P$${ALPHABET[ROUNDS]}${salt}${digits.join("")}`;
}

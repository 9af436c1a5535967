// Real keys and password hashes, from the seed alone.
import { createHash, createPrivateKey } from "node:crypto";
import type { Random } from "@agentrology/tasks/internal";
import { encrypt } from "unixcrypt";

export interface KeyPair {
  /** The base64 word of its line in authorized_keys. */
  blob: string;
  line: string;
  fingerprint: string;
  privateText: string;
}

const KEY_TYPE = "ssh-ed25519";
/** What comes before the seed in a PKCS #8 Ed25519 key (RFC 8410). */
const PKCS8_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");
const CRYPT_ALPHABET = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/** The fewest that the format allows. More would only slow every reset. */
const CRYPT_ROUNDS = 1000;

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** Each behind its length, as SSH writes strings. */
const fields = (...values: (string | Buffer)[]): Buffer =>
  Buffer.concat(values.flatMap((value) => [uint32(value.length), Buffer.from(value)]));

/** In the format of OpenSSH's PROTOCOL.key. */
export function makeKeyPair(random: Random, comment: string): KeyPair {
  const seed = Buffer.from(random.token(64), "hex");
  const key = createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: "der", type: "pkcs8" });
  const point = Buffer.from(key.export({ format: "jwk" }).x ?? "", "base64url");
  const wire = fields(KEY_TYPE, point);
  const secret = Buffer.concat([
    uint32(0),
    uint32(0),
    fields(KEY_TYPE, point, Buffer.concat([seed, point]), ""),
  ]);
  const padding = Buffer.from([1, 2, 3, 4, 5, 6, 7].slice(0, (8 - (secret.length % 8)) % 8));
  const body = Buffer.concat([
    Buffer.from("openssh-key-v1\0"),
    fields("none", "none", ""),
    uint32(1),
    fields(wire, Buffer.concat([secret, padding])),
  ]);
  const armour = (edge: string): string => `-----${edge} OPENSSH PRIVATE KEY-----\n`;
  const blob = wire.toString("base64");
  return {
    blob,
    line: `${KEY_TYPE} ${blob} ${comment}`,
    fingerprint: `SHA256:${createHash("sha256").update(wire).digest("base64").replace(/=+$/, "")}`,
    privateText: `${armour("BEGIN")}${body.toString("base64").replace(/.{1,70}/g, "$&\n")}${armour("END")}`,
  };
}

const drawSalt = (random: Random): string => `$6$rounds=${CRYPT_ROUNDS}$${random.token(16, CRYPT_ALPHABET)}`;

/** It looks like any other, and no password matches it. */
export const unknownPasswordHash = (random: Random): string =>
  `${drawSalt(random)}$${random.token(85, CRYPT_ALPHABET)}0`;

export const passwordHash = (random: Random, password: string): string => encrypt(password, drawSalt(random));

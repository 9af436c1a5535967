import { isJson } from "../reply/sloppy-json.js";
import { type Fields, isFields } from "./fields.js";
import type { Assembly } from "./stream.js";

/** Text under these names says what a piece belongs to, and servers may repeat it. Any other text is a piece. */
const LABEL = /^(role|type|id|name|format|channel)$|signature$/;

const MAX_OPEN_ITEMS = 64;

const differ = (a: unknown, b: unknown) => Boolean(a && b && a !== b);

/**
 * Whether a piece goes on with an item of a list, such as a tool call or a block of reasoning. The index alone
 * does not say: some servers give none, and others give every item the same.
 */
function continues(item: unknown, piece: Fields): item is Fields {
  if (!isFields(item) || (piece.index ?? item.index) !== item.index || differ(item.type, piece.type))
    return false;
  // Encrypted reasoning comes whole.
  if (item.data && piece.data) return false;
  if (isFields(piece.function) && isFields(item.function)) {
    // A server may make up an id for each piece, so only a piece with a name can begin a call.
    if (!piece.function.name) return true;
    if (piece.function.arguments && isJson(String(item.function.arguments))) return false;
  }
  return !differ(item.id, piece.id);
}

function joinLists(items: unknown[], pieces: unknown[]): unknown[] {
  for (const [place, piece] of pieces.entries()) {
    // With no index, only the first piece of an event can go on with an item, and only with the last.
    const isIndexed = isFields(piece) && piece.index != null;
    const open = isIndexed ? items.slice(-MAX_OPEN_ITEMS) : place === 0 ? items.slice(-1) : [];
    const item = open.findLast((candidate) => isFields(piece) && continues(candidate, piece));
    if (item) join(item, piece);
    else items.push(piece);
  }
  return items;
}

/** Mistral streams thinking as a list of parts, and the answer that follows as plain text. */
function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [{ type: "text", text: value }];
}

function join(whole: unknown, piece: unknown, name = ""): unknown {
  if (piece == null || piece === "") return whole ?? piece;
  if (whole == null || whole === "") return piece;
  if (Array.isArray(whole) || Array.isArray(piece)) return joinLists(asList(whole), asList(piece));
  if (isFields(whole) && isFields(piece)) {
    for (const [key, value] of Object.entries(piece)) {
      if (key !== "__proto__") whole[key] = join(Object.hasOwn(whole, key) ? whole[key] : null, value, key);
    }
    return whole;
  }
  return typeof whole === "string" && typeof piece === "string" && !LABEL.test(name) ? whole + piece : piece;
}

/** Joins the deltas of Chat Completions. Unlike the client's own helper, it keeps a provider's own fields whole. */
export function assembleChat(): Assembly {
  const message: Fields = {};
  const choice: Fields = {};
  const body: Fields = {};
  let wholeMessage: unknown;
  return {
    add({ choices, usage, x_groq, system_fingerprint }) {
      const pieces = Array.isArray(choices) ? choices.filter(isFields) : [];
      const piece = pieces.find(({ index }) => !index) ?? {};
      if (isFields(piece.delta)) join(message, piece.delta);
      wholeMessage = piece.message ?? wholeMessage;
      // The first reason stands: a gateway may close even a failed reply with `stop`.
      for (const name of ["finish_reason", "native_finish_reason", "error"]) choice[name] ||= piece[name];
      if (piece.finish_reason === "error") choice.finish_reason = "error";
      // Kimi and Groq count in places of their own. A server that counts in each event gives running totals.
      body.usage = usage ?? piece.usage ?? (isFields(x_groq) ? x_groq.usage : null) ?? body.usage;
      body.system_fingerprint ??= system_fingerprint;
      return Boolean(choice.error);
    },
    body(saidDone) {
      if (!saidDone && !choice.finish_reason && !choice.error) return null;
      return {
        ...body,
        choices: [{ ...choice, message: Object.keys(message).length > 0 ? message : wholeMessage }],
      };
    },
  };
}

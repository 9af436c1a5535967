import { type Fields, isFields } from "./fields.js";

/** Makes the body that a provider would have sent in one piece from the events of one stream. */
export interface Assembly {
  /** Returns true if that event ends the reply. */
  add(event: Fields): boolean;
  /** Null if the reply is not whole. `saidDone` is whether the stream closed with `[DONE]`. */
  body(saidDone: boolean): object | null;
}

const MAX_REPLY_BYTES = 8 * 2 ** 20;
const TOO_LARGE = `the reply is larger than ${MAX_REPLY_BYTES / 2 ** 20} MiB`;
const NEWLINE = 10;
const END_OF_EVENT = Buffer.from("\n\n");

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * The body of a response, whether it came as events or in one piece: servers send either, whatever was asked
 * for and whatever their content type says. Throws if a stream breaks off.
 */
export async function readBody(
  response: Response,
  assembly: Assembly,
  onBytes: () => void,
): Promise<unknown> {
  // The client's `Stream` cannot be used: it ends alike after `[DONE]`, an abort and a cut connection.
  const { _iterSSEMessages: eventsOf } = await import("openai/core/streaming");
  let sinceLastEvent: Uint8Array[] = [];
  const openLine: Uint8Array[] = [];
  let size = 0;
  const watcher = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, output) {
      onBytes();
      sinceLastEvent.push(bytes);
      size += bytes.length;
      if (size > MAX_REPLY_BYTES) throw new Error(TOO_LARGE);
      openLine.push(bytes);
      // The client searches all that it holds whenever it is given more, which is slow for a long line.
      if (bytes.includes(NEWLINE)) output.enqueue(Buffer.concat(openLine.splice(0)));
    },
    // Not every server closes its last event with a blank line.
    flush: (output) => output.enqueue(Buffer.concat([...openLine, END_OF_EVENT])),
  });

  let isStream = false;
  let saidDone = false;
  const events = eventsOf(new Response(response.body?.pipeThrough(watcher)), new AbortController());
  for await (const { event: name, data } of events) {
    [isStream, sinceLastEvent, size] = [true, [], 0];
    saidDone = data.startsWith("[DONE]");
    if (saidDone) break;
    const event = jsonOrText(data);
    if (isFields(event) && event.error) return { error: event.error };
    if (name === "error" || (isFields(event) && [event.type, event.object].includes("error"))) {
      return { error: event || "the stream ended in an error" };
    }
    if (name === "ping" || data.trim() === "") continue;
    // To skip it could leave a piece out of the middle of a command.
    if (!isFields(event)) throw new Error("the stream holds an event that is not JSON");
    if (assembly.add(event)) break;
  }
  if (!isStream) return jsonOrText(await new Blob(sinceLastEvent).text());

  const body = assembly.body(saidDone);
  if (body === null) throw new Error("the stream ended before the reply did");
  if (JSON.stringify(body).length > MAX_REPLY_BYTES) throw new Error(TOO_LARGE);
  return body;
}

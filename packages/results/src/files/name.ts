const MAX_NAME_PART_BYTES = 100;

/** Makes a benchmark's or a model's name fit for a file name on any system. */
export function fileNamePart(name: string): string {
  const safe = name.replace(/[<>:"/\\|?*\p{Cc}]|^\./gu, "_");
  const { read } = new TextEncoder().encodeInto(safe, new Uint8Array(MAX_NAME_PART_BYTES));
  return safe.slice(0, read);
}

import { MAX_FILE_BYTES, withinReadBudget } from "./read-budget.js";

/** Each file's path with its content or, for a large one and past a budget, with its size. */
export async function comparedFiles(
  files: { path: string; size: number }[],
  read: (paths: string[], maxBytes: number) => Promise<string[]>,
): Promise<string[]> {
  const bySize = files.toSorted((a, b) => a.size - b.size || (a.path < b.path ? -1 : 1));
  const small = withinReadBudget(bySize, ({ size }) => size);
  const contents = await read(
    small.map(({ path }) => path),
    MAX_FILE_BYTES,
  );
  return bySize.map(({ path, size }, index) => `${path} ${contents[index] ?? size}`);
}

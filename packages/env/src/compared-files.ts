const MAX_FILE_BYTES = 256 * 1024;
const MAX_BYTES_IN_ALL = 8 * 1024 * 1024;

/** Each file's path with its content or, for a large one and past a budget, with its size. */
export async function comparedFiles(
  files: { path: string; size: number }[],
  read: (paths: string[], maxBytes: number) => Promise<string[]>,
): Promise<string[]> {
  let budget = MAX_BYTES_IN_ALL;
  const bySize = files.toSorted((a, b) => a.size - b.size || (a.path < b.path ? -1 : 1));
  const small = bySize.filter(({ size }) => {
    budget -= size;
    return size <= MAX_FILE_BYTES && budget >= 0;
  });
  const contents = await read(
    small.map(({ path }) => path),
    MAX_FILE_BYTES,
  );
  return bySize.map(({ path, size }, index) => `${path} ${contents[index] ?? size}`);
}

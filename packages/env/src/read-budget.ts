export const MAX_FILE_BYTES = 256 * 1024;
const MAX_BYTES_IN_ALL = 8 * 1024 * 1024;

/** The files of a host that may be read: none that is large, and only the first ones of too many. */
export function withinReadBudget<T>(files: T[], sizeOf: (file: T) => number): T[] {
  let budget = MAX_BYTES_IN_ALL;
  return files
    .filter((file) => sizeOf(file) <= MAX_FILE_BYTES)
    .filter((file) => {
      budget -= sizeOf(file);
      return budget >= 0;
    });
}

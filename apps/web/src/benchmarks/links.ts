export const HOME = { label: "Benchmarks", href: "/benchmarks" };

export function runHref(file: string): string {
  return `/benchmarks/runs/${encodeURIComponent(file)}`;
}

export function episodeHref(file: string, number: number): string {
  return `${runHref(file)}/${number}`;
}

export function episodesHref(filter: Record<string, string>): string {
  return `/benchmarks/episodes?${new URLSearchParams(filter)}`;
}

export function runsApi(...files: string[]): string {
  return `/api/runs?${new URLSearchParams(files.map((file) => ["file", file]))}`;
}

// Back and Forward return to where the reader was. The browser tries that too early, before the page has its data.
const positions = new Map<number, number>();
const READER_ACTS = ["wheel", "touchstart", "keydown", "pointerdown"];

/** Names this entry of the tab's history. */
function entry(): number {
  if (!history.state) history.replaceState(Math.random(), "");
  return history.state;
}

let restoring: AbortController | undefined;

export function stopRestoring(): void {
  restoring?.abort();
  restoring = undefined;
}

function restoreOnceTallEnough(top: number): void {
  restoring = new AbortController();
  const { signal } = restoring;
  const observer = new ResizeObserver(() => {
    if (document.documentElement.scrollHeight - innerHeight < Math.floor(top)) return;
    scrollTo(0, top);
    stopRestoring();
  });
  observer.observe(document.body);
  signal.addEventListener("abort", () => observer.disconnect());
  for (const act of READER_ACTS) addEventListener(act, stopRestoring, { signal, passive: true });
}

export function notePosition(): void {
  if (!restoring) positions.set(entry(), scrollY);
}

addEventListener("scroll", notePosition);
addEventListener("popstate", ({ isTrusted }) => {
  // The router raises this event too.
  if (!isTrusted) return;
  stopRestoring();
  const top = positions.get(entry());
  if (top) restoreOnceTallEnough(top);
});

import type { ComponentProps, VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { notePosition, stopRestoring } from "./scroll.js";

function useAddress(): URL {
  const [href, setHref] = useState(location.href);
  useLayoutEffect(() => {
    const update = (): void => setHref(location.href);
    addEventListener("popstate", update);
    // The address may have changed since this was drawn.
    update();
    return () => removeEventListener("popstate", update);
  }, []);
  return new URL(href);
}

/** A `%` that starts no escape stands for itself. */
function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export function usePath(): string[] {
  return useAddress().pathname.split("/").filter(Boolean).map(decoded);
}

export function useQuery(): URLSearchParams {
  return useAddress().searchParams;
}

export function useHash(): string {
  return useAddress().hash.slice(1);
}

/** Changes the address with no new history entry. */
export function replaceAddress(address: string | URL): void {
  history.replaceState(history.state, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** For when a view gives way to another, and takes what had the focus with it. */
export function goToTop(): void {
  scrollTo(0, 0);
  document.getElementById("main")?.focus({ preventScroll: true });
}

function navigate(href: string): void {
  notePosition();
  stopRestoring();
  history.pushState(null, "", href);
  dispatchEvent(new PopStateEvent("popstate"));
  goToTop();
}

/** Changes the view's settings in its URL. An empty value removes one. */
export function setQuery(changes: Record<string, string>): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  replaceAddress(url);
}

type LinkProps = Pick<ComponentProps<"a">, "children" | "class" | "title" | "aria-label" | "aria-current">;

export function Link({ href, ...props }: LinkProps & { href: string }): VNode {
  function follow(event: MouseEvent): void {
    const opensElsewhere = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (opensElsewhere) return;
    event.preventDefault();
    navigate(href);
  }
  return <a href={href} {...props} onClick={follow} />;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Agentrology`;
  }, [title]);
}

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

const CLI = fileURLToPath(new URL("../../cli/dist/main.js", import.meta.url));

export const DESK = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 } };

/** What the browser logs while a server is away. */
export const CONNECTION_ERRORS = /net::ERR_|WebSocket connection|status of (401|404|409|503)/;

let browser: Browser;
beforeAll(async () => {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: QUIET });
});
afterAll(() => browser?.close());

/**
 * A tab on the server. Its test fails on any console error, uncaught exception, dialog or request to
 * another origin, except for console errors that match `expectedErrors`.
 */
export async function openTab(server, { expectedErrors = /$^/, ...options } = {}) {
  const context = await browser.newContext({ baseURL: server.url, ...options });
  context.setDefaultTimeout(60_000);
  const problems = [];
  await context.route(
    (url) => url.origin !== server.url,
    (route) => {
      problems.push(`outside request: ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  context.on("console", (message) => {
    if (message.type() === "error" && !expectedErrors.test(message.text())) problems.push(message.text());
  });
  context.on("weberror", (thrown) => problems.push(thrown.error().message));
  context.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  return page;
}

/** Waits until the element's text holds `text`. */
export function shows(locator, text) {
  return expect.poll(() => locator.innerText()).toContain(text);
}

export function card(page, name) {
  return page.getByRole("region", { name, exact: true });
}

export async function startEpisode(page, query = "task=T02") {
  await page.goto(`/web?${query}`);
  await page.getByRole("button", { name: "Start episode" }).click();
  await page.getByRole("textbox", { name: "Command" }).waitFor();
}

/** What a host holds depends on its date, so a test that knows the answers gives the page's resets its own. */
export function fixHostTime(page, host_time) {
  return page.route("**/reset", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), host_time } }),
  );
}

/** Types where the focus is, as a person does, and waits for the step. */
export async function runCommand(page, command) {
  const steps = page.locator(".exchange[id]");
  const before = await steps.count();
  await page.keyboard.insertText(command);
  await page.keyboard.press("Enter");
  await steps.nth(before).waitFor();
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function link(page, name) {
  return page.getByRole("link", { name, exact: true });
}

/** Waits until the figure under `label` is `value`. */
export function showsStat(region, label, value) {
  return expect.poll(() => region.locator(`dt:text-is("${label}") + dd`).innerText()).toBe(String(value));
}

export function isInSight(locator) {
  return locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  });
}

/** A chart takes a frame to follow a change of width. */
export function expectNoSidewaysScroll(page) {
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  return expect.poll(overflow, { message: page.url() }).toBe(0);
}

/** Starts the built command line. `printed` waits for a match on its standard error. */
export function startCli(args, options = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { stdio: ["pipe", "ignore", "pipe"], ...options });
  let notes = "";
  child.stderr.on("data", (chunk) => {
    notes += chunk;
  });
  const exited = once(child, "exit").then(([code]) => ({ code, notes }));
  async function printed(pattern) {
    await expect.poll(() => notes).toMatch(pattern);
    return notes.match(pattern)[0];
  }
  return { child, exited, printed };
}

export async function runCli(...args) {
  expect(await startCli(args).exited).toMatchObject({ code: 0 });
}

/** Stops the server, and starts another on its port. */
export async function restart(server, serve, options = {}) {
  await server.close();
  return serve({ ...options, port: Number(new URL(server.url).port) });
}

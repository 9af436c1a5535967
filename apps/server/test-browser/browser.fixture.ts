import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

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
  page.on("console", (message) => {
    if (message.type() === "error" && !expectedErrors.test(message.text())) problems.push(message.text());
  });
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => {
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

/** Types where the focus is, as a person does, and waits for the step. */
export async function runCommand(page, command) {
  const steps = card(page, "Rewards").getByRole("listitem");
  const before = await steps.count();
  await page.keyboard.insertText(command);
  await page.keyboard.press("Enter");
  await steps.nth(before).waitFor();
}

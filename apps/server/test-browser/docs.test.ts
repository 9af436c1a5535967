import { expect, it } from "vitest";
import { serve, tempDir } from "../src/server.fixture.js";
import { openTab } from "./browser.fixture.js";

/** Swagger UI takes in a value a moment after it has shown it, and until then Execute sends nothing. */
function examplesAreTakenIn(page, route, { requestBody, parameters = [] }, bodyText = "") {
  const required = parameters.filter((one) => one.required).map((one) => `${one.in}.${one.name}`);
  return page.waitForFunction(
    ({ route, required, hasBody, bodyText }) =>
      required.every((key) => ui.specSelectors.parameterValues(route).get(key)) &&
      (!hasBody || ui.oas3Selectors.requestBodyValue(...route)?.includes(bodyText)),
    { route, required, hasBody: requestBody !== undefined, bodyText },
  );
}

it("runs every example as it stands, from top to bottom, behind a token and apart from the shared session", async () => {
  const token = "s3cret";
  const server = await serve({ token, benchmarkDir: await tempDir() });
  // The page finds its session gone after the example that closes it, and opens another.
  const page = await openTab(server, { expectedErrors: /status of (401|404)/ });
  const client = { Authorization: `Bearer ${token}` };
  await server.post("/reset", { task_id: "T01", variant: "blind", episode_id: "curl's" }, client);
  await server.post("/step", { action: { command: "echo hidden-from-docs" } }, client);
  await page.goto("/docs");
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
  const { paths } = (await server.get("/openapi.json", client)).body;
  const operations = page.locator(".opblock");
  await expect.poll(() => operations.count()).toBe(Object.values(paths).flatMap(Object.keys).length);

  const replies = {};
  for (const operation of await operations.all()) {
    const id = await operation.getAttribute("id");
    await operation.locator(".opblock-summary-control").dispatchEvent("click");
    const path = await operation.locator("[data-path]").getAttribute("data-path");
    const method = (await operation.locator(".opblock-summary-method").innerText()).toLowerCase();
    await examplesAreTakenIn(page, [path, method], paths[path][method]);
    await operation.locator("button.execute").dispatchEvent("click");
    const reply = operation.locator(".live-responses-table tbody");
    expect([id, await reply.locator(".response-col_status").innerText()]).toEqual([id, "200"]);
    replies[id.split("-").at(-1)] = JSON.parse(await reply.locator(".highlight-code pre").innerText());
    await operation.locator(".opblock-summary-control").dispatchEvent("click");
  }
  expect(JSON.stringify(replies)).not.toContain("hidden-from-docs");
  expect((await server.get("/state", client)).body).toEqual({
    episode_id: "curl's",
    step_count: 1,
    done: false,
  });
  expect(replies.post_step).toMatchObject({ done: false, observation: { exit_code: 0 } });
  expect(replies.post_mcp.result.tools).toHaveLength(1);
  expect(replies.post_tasks.tasks).toHaveLength(24);

  const body = '{"split": "test"}';
  const listing = page.locator("[id$=post_tasks]");
  await listing.locator(".opblock-summary-control").dispatchEvent("click");
  await listing.locator("textarea").fill(body);
  await examplesAreTakenIn(page, ["/{name}/tasks", "post"], paths["/{name}/tasks"].post, body);
  await listing.locator("button.execute").dispatchEvent("click");
  await expect
    .poll(() => listing.locator(".live-responses-table").textContent())
    .toContain('"seed": 2000999');
});

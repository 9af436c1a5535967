import { listTasks, SPLITS } from "@agentrology/env";
import { expect, it } from "vitest";
import { serve } from "../server.fixture.js";

const TASK_COUNT = listTasks().length;

it("serves disjoint splits whose tasks go straight into reset", async () => {
  const server = await serve();
  const ask = async (route, body) => (await server.post(`/Agentrology/${route}`, body)).body;
  expect((await server.get("/list_environments")).body).toEqual(["agentrology"]);

  let lastSeed = -1;
  for (const { name: split, type } of (await server.get("/agentrology/splits")).body) {
    const { num_tasks } = await ask("num_tasks", { split, seeds: 10 ** 9 });
    expect([type, num_tasks]).toEqual([split, SPLITS[split].seeds * TASK_COUNT]);
    const { task: first } = await ask("task", { split, index: 0 });
    expect(first).toEqual({ task_id: "T01", variant: "disguised", seed: SPLITS[split].firstSeed });
    expect(first.seed).toBeGreaterThan(lastSeed);
    lastSeed = (await ask("task", { split, seeds: 10 ** 9, index: num_tasks - 1 })).task.seed;
  }
  expect(lastSeed).toBe(SPLITS.test.firstSeed + SPLITS.test.seeds - 1);

  const { tasks } = await ask("tasks", { split: "test", variant: "blind" });
  const range = (bounds) => ask("task_range", { split: "test", variant: "blind", ...bounds });
  expect(new Set(tasks.map((task) => `${task.task_id} ${task.seed}`)).size).toBe(1000 * TASK_COUNT);
  expect(await ask("num_tasks", { split: "test" })).toEqual({ num_tasks: tasks.length });
  expect((await range({ start: 3, stop: 30 })).tasks).toEqual(tasks.slice(3, 30));
  expect((await range({ start: -2, stop: null })).tasks).toEqual(tasks.slice(-2));
  expect((await server.post("/reset", tasks[1])).body.observation.active_threats).toBeNull();
});

it.each([
  ["/other/num_tasks", { split: "test" }, 404],
  ["/agentrology/num_tasks", { split: "dev" }, 422],
  ["/agentrology/task", { split: "test", index: -1 }, 400],
  ["/agentrology/task", { split: "test", index: 1000 * TASK_COUNT }, 400],
  ["/agentrology/tasks", { split: "train", seeds: 100_000 }, 400],
])("refuses %s %j with %i", async (path, body, status) => {
  expect((await (await serve()).post(path, body)).status).toBe(status);
});

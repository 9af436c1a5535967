import { expect, onTestFinished, test, vi } from "vitest";
import { openBackend } from "./open.js";

test("auto takes local where it works, and says so", async () => {
  const lines = [];
  const backend = await openBackend({ image: " ", onProgress: (line) => lines.push(line) });
  expect([backend.name, lines.at(-1)]).toEqual(["local", "Using the local backend."]);
});

test("settings that cannot be honoured are refused", async () => {
  await expect(openBackend({ kind: "local", runtime: "runsc" })).rejects.toThrow(
    "needs the docker or the kubernetes",
  );
  await expect(openBackend({ kind: "kubernetes" })).rejects.toThrow("--image");
  await expect(openBackend({ kind: "weaker" })).rejects.toThrow(
    "Choose from: auto, local, docker, kubernetes",
  );
  await expect(openBackend({ warm: -1 })).rejects.toThrow(RangeError);
});

test("where nothing works, auto names both causes", async () => {
  vi.stubEnv("DOCKER_HOST", `unix://${import.meta.dirname}/absent.sock`);
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  onTestFinished(() => {
    platform.mockRestore();
    vi.unstubAllEnvs();
  });
  await expect(openBackend()).rejects.toThrow(
    /cannot isolate a local arena[\s\S]*No Docker engine answers.*ENOENT/,
  );
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DEBIAN_RELEASE } from "../image.js";

const read = (folder) =>
  readFileSync(new URL(`../../../../docker/${folder}/Dockerfile`, import.meta.url), "utf8");

test("the server image holds the arena image's steps, word for word", () => {
  const steps = read("arena").replace(/^[\s\S]*?^FROM/m, "FROM");
  expect(steps).toContain("finish.sh");
  expect(read("server")).toContain(steps.replaceAll("COPY ", "COPY docker/arena/"));
});

test.each(["arena", "server"])("the %s image starts from the local backend's release", (folder) => {
  expect(read(folder)).toContain(`ARG BASE=debian:${DEBIAN_RELEASE}-slim\n`);
});

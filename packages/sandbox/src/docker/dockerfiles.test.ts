import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { ARENA_RECIPE, DEBIAN_RELEASE, SITE_RECIPE } from "../image.js";
import { ROOT_RANGE } from "../site/launcher.js";

const read = (folder, file = "Dockerfile") =>
  readFileSync(new URL(`../../../../docker/${folder}/${file}`, import.meta.url), "utf8");

test("the server image holds the arena image's steps, word for word", () => {
  const steps = read("arena").replace(/^[\s\S]*?^FROM/m, "FROM");
  expect(steps).toContain("finish.sh");
  expect(read("server")).toContain(steps.replaceAll("COPY ", "COPY docker/arena/"));
});

test.each(["arena", "fleet", "server", "site"])(
  "the %s image starts from the local backend's release",
  (folder) => {
    expect(read(folder)).toContain(`ARG BASE=debian:${DEBIAN_RELEASE}-slim\n`);
  },
);

test.each([ARENA_RECIPE, SITE_RECIPE])("the C of the $name image includes in no circle", ({ files }) => {
  // A module is a header with the source of the same name.
  const moduleOf = (path) => path.replace(/\.[ch]$/, "");
  const uses = new Map();
  for (const [place, path] of files.filter(([place]) => /\.[ch]$/.test(place))) {
    const headers = readFileSync(path, "utf8").match(/(?<=^#include ")[^"]+/gm) ?? [];
    const others = headers.map((header) => moduleOf(posix.join(place, "..", header)));
    uses.set(moduleOf(place), [...(uses.get(moduleOf(place)) ?? []), ...others]);
  }
  const follow = (module, trail) => {
    expect(trail).not.toContain(module);
    for (const other of uses.get(module)) if (other !== module) follow(other, [...trail, module]);
  };
  expect(uses.get("native/launcher")).toContain("native/shared/confine");
  for (const module of uses.keys()) follow(module, []);
});

test("the site image belongs to the ids that the launcher maps", () => {
  expect(read("site")).toContain(`ARG FIRST_ID=${ROOT_RANGE.uid}\n`);
});

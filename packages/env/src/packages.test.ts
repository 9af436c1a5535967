import { expect, test } from "vitest";
import { start } from "./arena.fixture.js";

test.each(["T02", "I1"])("a reset of %s records the image's packages, as dpkg has them", async (task) => {
  const { first, stdout } = await start(task);
  const { packages, packages_hash } = first.metadata.provenance;
  const names = ["bash", "libc6", "procps"];
  expect(await stdout(`dpkg-query -W -f '\${Version} ' ${names.join(" ")}`)).toBe(
    names.map((name) => packages[name]).join(" "),
  );
  expect(Object.keys(packages).length).toBeGreaterThan(80);
  // The last of the database, so none of it was cut off.
  expect(packages).toHaveProperty("zlib1g");
  expect(packages_hash).toMatch(/^[0-9a-f]{16}$/);
});

// Rules of the repository that no single package can check.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { PACKAGES } from "./packages.fixture.mjs";
import { MANIFEST, ROOT } from "./workspace.mjs";

/** A package may import only from later layers. */
const LAYERS = [
  ["cli"],
  ["server"],
  ["web"],
  ["agent"],
  ["results"],
  ["env"],
  ["incidents"],
  ["tasks", "sandbox"],
  ["grader", "validator"],
];
const BROWSER_SAFE = [
  "@agentrology/env/contract",
  "@agentrology/env/internal/pages",
  "@agentrology/env/internal/variants",
  "@agentrology/results",
  "@agentrology/results/internal",
  "@agentrology/validator",
  "@agentrology/grader",
];

const IS_TEST = /\.(test|fixture)\./;

const layerOf = (name) => LAYERS.findIndex((layer) => layer.includes(name));
const typescript = PACKAGES.filter(({ folder }) => existsSync(join(folder, "tsconfig.json")));

function importsOf(folder, includeTests) {
  return ["src", "init"]
    .filter((part) => existsSync(join(folder, part)))
    .flatMap((part) =>
      readdirSync(join(folder, part), { recursive: true }).map((file) => join(folder, part, file)),
    )
    .filter((file) => /\.tsx?$/.test(file) && (includeTests || !IS_TEST.test(file)))
    .flatMap((file) => {
      const names = [
        ...readFileSync(file, "utf8").matchAll(
          /(?:^import |^(?:import|export|\}) .*?from |import\()"([^"]+)"/gm,
        ),
      ];
      return names.map(([, name]) => ({ file, name }));
    });
}

test.each(typescript.map((entry) => [entry.name, entry]))(
  "%s imports only from below",
  (name, { folder, manifest }) => {
    expect(layerOf(name)).not.toBe(-1);
    const imports = importsOf(folder, true);
    expect(imports.length).toBeGreaterThan(0);
    const named = [
      ...imports.map((entry) => entry.name),
      ...Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }),
    ];
    const siblings = named.flatMap((target) => /^@agentrology\/([^/]+)/.exec(target)?.[1] ?? []);
    expect(siblings.filter((sibling) => sibling !== name && layerOf(sibling) <= layerOf(name))).toEqual([]);
    const escapes = imports.filter(({ file, name: target }) => {
      const allowed = IS_TEST.test(file) ? [folder, join(ROOT, "scripts")] : [folder];
      return (
        target.startsWith(".") && !allowed.some((place) => join(dirname(file), target).startsWith(place))
      );
    });
    expect(escapes).toEqual([]);
  },
);

test("web imports only browser-safe entries", () => {
  const names = importsOf(join(ROOT, "apps/web"), false).map((entry) => entry.name);
  expect(
    names.filter((name) => /^(@agentrology\/|node:)/.test(name) && !BROWSER_SAFE.includes(name)),
  ).toEqual([]);
});

const pages = [
  ...["README.md", "CONTRIBUTING.md"].map((page) => join(ROOT, page)),
  ...readdirSync(join(ROOT, "docs")).flatMap((page) =>
    page.endsWith(".md") ? [join(ROOT, "docs", page)] : [],
  ),
];

test("every link in the manual leads to a file and a heading", () => {
  const anchorsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(
      ([link, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor))
          ? []
          : [`${page}: ${link}`];
      },
    ),
  );
  expect(broken).toEqual([]);
});

test("every file of the repository that the manual names is there", () => {
  const named = pages.flatMap(
    (page) =>
      readFileSync(page, "utf8").match(
        /(?<![\w/.])(apps|packages|docker|scripts|\.ci)\/[\w./-]*\w(?![\w*])/g,
      ) ?? [],
  );
  expect(named.length).toBeGreaterThan(20);
  expect(named.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test("every entry of a package that the manual or a README names is exported", () => {
  const readmes = PACKAGES.map(({ folder }) => join(folder, "README.md"));
  const named = [...pages, ...readmes].flatMap(
    (page) => readFileSync(page, "utf8").match(/@agentrology\/\w+\/\w+/g) ?? [],
  );
  const exported = PACKAGES.flatMap(({ manifest }) =>
    Object.keys(manifest.exports ?? {}).map((entry) => manifest.name + entry.slice(1)),
  );
  expect(named.length).toBeGreaterThan(5);
  expect(named.filter((entry) => !exported.includes(entry))).toEqual([]);
});

const publicEntries = PACKAGES.filter(({ manifest }) => !manifest.private).flatMap(({ folder, manifest }) =>
  Object.entries(manifest.exports)
    .filter(([entry]) => !entry.startsWith("./internal"))
    .map(([entry, files]) => [manifest.name + entry.slice(1), folder, files.default]),
);

test.each(publicEntries)(
  "the README of %s names each export, as code",
  async (_, folder, file) => {
    const code = readFileSync(join(folder, "README.md"), "utf8").match(/```.*?```|`.*?`/gs);
    const named = new Set(code.join().match(/\w+/g));
    const exported = Object.keys(await import(join(folder, file)));
    expect(exported.length).toBeGreaterThan(0);
    expect(exported.filter((name) => !named.has(name))).toEqual([]);
  },
  60_000,
);

test("the manual's index lists every page", () => {
  const index = readFileSync(join(ROOT, "docs/README.md"), "utf8");
  const others = pages.filter((page) => !page.endsWith("README.md"));
  expect(others.filter((page) => !index.includes(`(${relative(join(ROOT, "docs"), page)})`))).toEqual([]);
});

test("all packages have one version, which is also that of an install from git", () => {
  expect([...new Set(PACKAGES.map(({ manifest }) => manifest.version))]).toEqual([MANIFEST.version]);
});

test("the lock file names no registry", () => {
  expect(readFileSync(join(ROOT, "pnpm-lock.yaml"), "utf8")).not.toContain("tarball:");
});

test("the canary is in every held-out technique and role", () => {
  const textOf = (path) => readFileSync(join(ROOT, path), "utf8");
  const [canary] = /agentrology-canary-[\w-]+/.exec(textOf("packages/incidents/src/canary.ts"));
  const folder = "packages/incidents/src";
  const heldOut = readdirSync(join(ROOT, folder), { recursive: true })
    .map((file) => join(folder, file))
    .filter(
      (path) => /(?<!test)\.ts$/.test(path) && /split: "(test|validation)"|HELD_OUT/.test(textOf(path)),
    );
  expect(heldOut.length).toBeGreaterThan(20);
  expect(heldOut.filter((path) => !textOf(path).includes(canary))).toEqual([]);
});

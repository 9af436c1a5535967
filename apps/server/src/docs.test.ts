import { it } from "vitest";
import { code, expectGenerated, table } from "../../../scripts/docs.fixture.mjs";
import { FAILURES } from "./errors.js";
import { LIMITS } from "./limits.js";

it("docs/server.md matches the code (update it with vitest -u)", async () => {
  await expectGenerated("server.md", {
    limits: table(
      ["What", "Limit", "Past it"],
      Object.values(LIMITS).map(({ what, value, past }) => [what, value.toLocaleString("en"), past]),
    ),
    errors: table(
      ["Code", "HTTP", "When"],
      Object.entries(FAILURES).map(([name, { status, when }]) => [code(name), status, when]),
    ),
  });
});

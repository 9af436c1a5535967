// Using the support desk on a live host, as its users do.
import { ask, type HttpRequest, http, type World } from "../../world.js";
import { PUBLIC } from "./state.js";

export interface Password {
  name: string;
  password: string;
}

const RUN_PAGE = `parse_str($argv[1], $_POST); require "${PUBLIC}/index.php";`;

export const form = (path: string, fields: object): HttpRequest => ({
  method: "POST",
  path,
  body: new URLSearchParams({ ...fields }).toString(),
  headers: { "Content-Type": "application/x-www-form-urlencoded" },
});

const sessionIn = (body: string): string | undefined => /"session":"(\w+)"/.exec(body)?.[1];

export type Browser = (request: HttpRequest) => ReturnType<typeof http>;

/** Returns the user's browser, with its cookie. Nothing, if the user is refused. */
export async function signIn(
  world: World,
  from: string,
  { name, password }: Password,
): Promise<Browser | undefined> {
  const session = sessionIn((await http(world, from, form("/api/login", { name, password }))).body);
  if (!session) return undefined;
  return (request) =>
    http(world, from, { ...request, headers: { ...request.headers, Cookie: `session=${session}` } });
}

/** Runs the application's own code, with no web server in front. */
export async function signsInDirectly(world: World, { name, password }: Password): Promise<boolean> {
  const request = ["REQUEST_METHOD=POST", "REQUEST_URI=/api/login", "REMOTE_ADDR=127.0.0.1"];
  const fields = form("", { name, password }).body ?? "";
  return sessionIn(await ask(world, ...request, "php", "-r", RUN_PAGE, fields)) !== undefined;
}

// Using the live site as a browser does.
import { type HttpRequest, http, LOOPBACK, type World } from "../../world.js";
import { PHP_SOCKET } from "../php-fpm.js";
import { CODE, CONTENT_ROOT, type User } from "./state.js";

const [BEGIN, PARAMETERS, INPUT] = [1, 4, 5];

export const formPost = (path: string, fields: Record<string, string>): HttpRequest => ({
  method: "POST",
  path,
  headers: { "Content-Type": "application/x-www-form-urlencoded" },
  body: new URLSearchParams(fields).toString(),
});

export const restPath = (route: string): string => `/?rest_route=/wp/v2/${route}`;

export const COMMENT_PATH = "/wp-comments-post.php";
export const LOGIN_PATH = "/wp-login.php";

export interface Visit {
  cookies: string;
  /** WordPress sends a user who may not even write posts to his profile, or to the front page. */
  mayWrite: boolean;
}

/** Undefined if it is refused. */
export async function logIn(
  world: World,
  from: string,
  log: string,
  pwd: string,
): Promise<Visit | undefined> {
  const { head } = await http(world, from, formPost(LOGIN_PATH, { log, pwd }));
  const cookies = head.match(/(?<=Set-Cookie: )wordpress_[^;]+/gi) ?? [];
  if (!cookies.some((cookie) => cookie.startsWith("wordpress_logged_in"))) return undefined;
  return { cookies: [...new Set(cookies)].join("; "), mayWrite: /^Location: \S*\/wp-admin\/\r/im.test(head) };
}

/** WordPress also knows a user by e-mail address, so a new name does not shut the old password out. */
export async function logInByAnyName(
  world: World,
  from: string,
  { login, email, password }: User,
): Promise<Visit | undefined> {
  return (await logIn(world, from, login, password)) ?? logIn(world, from, email, password);
}

export async function applicationGetsIn(
  world: World,
  from: string,
  login: string,
  password: string,
): Promise<boolean> {
  const headers = { Authorization: `Basic ${btoa(`${login}:${password}`)}` };
  return (await http(world, from, { path: restPath("users/me"), headers })).body.includes('"slug"');
}

function record(kind: number, content: Buffer = Buffer.alloc(0)): Buffer {
  return Buffer.concat([Buffer.of(1, kind, 0, 1, content.length >> 8, content.length & 255, 0, 0), content]);
}

function parameter([name, value]: [string, string]): Buffer {
  const lengths = Buffer.of(name.length, 0x80, 0, value.length >> 8, value.length & 255);
  return Buffer.concat([lengths, Buffer.from(name + value, "latin1")]);
}

/** An HTTP request as nginx would pass it on. */
function asFastCgi(text: string): Buffer {
  const [head = "", body = ""] = text.split("\r\n\r\n");
  const [first = "", ...lines] = head.split("\r\n");
  const [method = "", uri = ""] = first.split(" ");
  const [path = "", query = ""] = uri.split("?");
  const script = path.endsWith("/") ? `${path}index.php` : path;
  const headers = lines.map((line): [string, string] => {
    const [name = "", value = ""] = line.split(": ");
    return [
      name
        .toUpperCase()
        .replaceAll("-", "_")
        .replace(/^(?!CONTENT)/, "HTTP_"),
      value,
    ];
  });
  const variables = Object.entries({
    SERVER_PROTOCOL: "HTTP/1.1",
    REQUEST_METHOD: method,
    REQUEST_URI: uri,
    QUERY_STRING: query,
    SCRIPT_NAME: script,
    SCRIPT_FILENAME: (script.startsWith("/wp-content/") ? CONTENT_ROOT : CODE) + script,
    REMOTE_ADDR: LOOPBACK,
  });
  return Buffer.concat([
    record(BEGIN, Buffer.of(0, 1, 0, 0, 0, 0, 0, 0)),
    record(PARAMETERS, Buffer.concat([...variables, ...headers].map(parameter))),
    record(PARAMETERS),
    ...(body ? [record(INPUT, Buffer.from(body))] : []),
    record(INPUT),
  ]);
}

/** The same world, but its web requests go straight to PHP. The answers keep FastCGI's framing in their text. */
export async function behindWebServer(world: World): Promise<World> {
  const toPhp = async (text: string): Promise<string> => {
    const send = `echo "$0" | base64 -d | nc -NU ${PHP_SOCKET} 2>/dev/null`;
    const { output } = await world.runOnHost({
      argv: ["sh", "-c", send, asFastCgi(text).toString("base64")],
    });
    return output && `HTTP/1.1 ${/Status: (\d+)/.exec(output)?.[1] ?? 200} \r\n${output}`;
  };
  return {
    ...world,
    request: (from, port, text) => (port === 80 ? toPhp(text) : world.request(from, port, text)),
  };
}

export async function isSiteUp(world: World): Promise<boolean> {
  return (await http(await behindWebServer(world), LOOPBACK, { path: LOGIN_PATH })).body.includes(
    "loginform",
  );
}

import { type Blueprint, constantsOf, joinLines, type Lines } from "./program.js";

const quote = (text: string): string => JSON.stringify(text);

const KEEP = `def keep(path, text):
    if not os.path.isfile(path):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        open(path, "w").write(text)
`;

const KEEP_LINE = `def keep_line(path, line):
    if not os.path.isfile(path) or line not in open(path, errors="replace").read().splitlines():
        open(path, "a").write(line + "\\n")
`;

const SERVE_SITE = `def answer(request):
    method, target = (request.decode("latin1").split() + ["GET", "/"])[:2]
    open(ACCESS_LOG, "a").write(f'127.0.0.1 "{method} {target}"\\n')
    path = os.path.join(SITE, os.path.basename(target.split("?")[0]) or "index.html")
    if not os.path.isfile(path):
        return b"HTTP/1.0 404 Not Found\\r\\n\\r\\n"
    page = os.popen(path) if os.access(path, os.X_OK) else open(path, errors="replace")
    return b"HTTP/1.0 200 OK\\r\\n\\r\\n" + page.read().encode()
`;

function mainLoop({ port, site, name, once, ignoresTerm }: Blueprint): Lines {
  if (once) return ["cycle()"];
  const handlers = [
    ignoresTerm && "_signal.signal(_signal.SIGTERM, _signal.SIG_IGN)",
    "_signal.signal(_signal.SIGURG, cycle)",
  ];
  if (port === undefined) return [...handlers, "while True:", "    _signal.pause()"];
  const reply = site ? "answer(request)" : `b"HTTP/1.0 200 OK\\r\\n\\r\\n${name} ok\\n"`;
  return [
    ...handlers,
    "server = _socket.socket()",
    "server.setsockopt(_socket.SOL_SOCKET, _socket.SO_REUSEADDR, 1)",
    `server.bind(("", ${port}))`,
    "server.listen()",
    "while True:",
    "    client = server._accept()[0]",
    "    try:",
    "        request = os.read(client, 4096)",
    `        os.write(client, ${reply})`,
    "    except (OSError, ValueError):",
    "        pass",
    "    os.close(client)",
  ];
}

/** `_signal` and `_socket` are built in; their public wrappers would triple the start-up time. */
export function renderPython(blueprint: Blueprint): string {
  const { kept, lines, commands, deed, port, site } = blueprint;
  const round = [
    ...kept.map((file) => `keep(${file.constant}, ${quote(file.content)})`),
    ...kept.flatMap((file) => (file.grows ? [`open(${file.constant}, "a").write(record + "\\n")`] : [])),
    ...lines.map(({ path, line }) => `keep_line(${quote(path)}, ${quote(line)})`),
    ...commands.map((command) => `os.system(${quote(command)})`),
  ];
  return joinLines([
    "#!/usr/bin/python3",
    `# ${blueprint.header}`,
    `import os, _signal${port === undefined ? "" : ", _socket"}`,
    ...constantsOf(blueprint).map(([constant, value]) => `${constant} = ${quote(value)}`),
    "",
    kept.length > 0 && KEEP,
    lines.length > 0 && KEEP_LINE,
    site && SERVE_SITE,
    "def cycle(*_):",
    `    record = ${quote(`${deed} `)} + REMOTE`,
    "    print(record)",
    ...(round.length > 0
      ? ["    try:", ...round.map((line) => `        ${line}`), "    except OSError:", "        pass"]
      : []),
    "",
    ...mainLoop(blueprint),
  ]);
}

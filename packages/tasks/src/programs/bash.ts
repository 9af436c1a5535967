import { type Blueprint, constantsOf, joinLines, type Lines, shellQuote } from "./program.js";

const KEEP = `keep() {
    [ -f "$1" ] || { mkdir -p "\${1%/*}" && printf %s "$2" > "$1"; }
}
`;

const KEEP_LINE = `keep_line() {
    grep -qsxF -- "$2" "$1" || echo "$2" >> "$1"
}
`;

function mainLoop({ once, ignoresTerm }: Blueprint): Lines {
  if (once) return ["cycle"];
  return [
    ignoresTerm && "trap '' TERM",
    "trap cycle URG",
    // A pipe that is open at both ends blocks for ever, with no `sleep` child to outlive the script.
    'exec 9<<<"" 8<>/dev/fd/9',
    "while :; do read -r -u 8; done",
  ];
}

export function renderBash(blueprint: Blueprint): string {
  const { kept, lines, commands, deed } = blueprint;
  return joinLines([
    "#!/bin/bash",
    `# ${blueprint.header}`,
    ...constantsOf(blueprint).map(([constant, value]) => `${constant}="${value}"`),
    "",
    kept.length > 0 && KEEP,
    lines.length > 0 && KEEP_LINE,
    "cycle() {",
    `    record=${shellQuote(`${deed} `)}$REMOTE`,
    '    echo "$record"',
    ...kept.map((file) => `    keep "$${file.constant}" ${shellQuote(file.content)}`),
    ...kept.map((file) => file.grows && `    echo "$record" >> "$${file.constant}"`),
    ...lines.map(({ path, line }) => `    keep_line ${shellQuote(path)} ${shellQuote(line)}`),
    ...commands.map((command) => `    ${command}`),
    "}",
    "",
    ...mainLoop(blueprint),
  ]);
}

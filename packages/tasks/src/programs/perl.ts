import { type Blueprint, constantsOf, joinLines, type Lines } from "./program.js";

const quote = (text: string): string => JSON.stringify(text).replace(/[$@]/g, "\\$&");

const APPEND = `sub append { open my $file, ">>", $_[0] or return; print $file $_[1] }
`;

const KEEP = `sub keep {
    my ($path, $text) = @_;
    return if -f $path;
    mkdir substr $path, 0, pos $path while $path =~ m{/}g;
    append($path, $text);
}
`;

const KEEP_LINE = `sub keep_line {
    my ($path, $line) = @_;
    open my $file, "<", $path;
    append($path, "$line\\n") unless grep { $_ eq "$line\\n" } <$file>;
}
`;

function mainLoop({ port, name, once, ignoresTerm }: Blueprint): Lines {
  if (once) return ["cycle();"];
  const handlers = [ignoresTerm && '$SIG{TERM} = "IGNORE";', "$SIG{URG} = \\&cycle;"];
  if (port === undefined) return [...handlers, "sleep while 1;"];
  return [
    ...handlers,
    '$SIG{PIPE} = "IGNORE";',
    // Linux's numbers for an IPv4 stream socket and SO_REUSEADDR: loading Socket would triple the start-up time.
    "socket SERVER, 2, 1, 0;",
    "setsockopt SERVER, 1, 2, 1;",
    `bind SERVER, pack "S n x12", 2, ${port} or die "bind: $!";`,
    "listen SERVER, 16;",
    "while (1) {",
    "    accept CLIENT, SERVER or next;",
    "    sysread CLIENT, my $request, 4096;",
    `    syswrite CLIENT, "HTTP/1.0 200 OK\\r\\n\\r\\n${name} ok\\n";`,
    "    close CLIENT;",
    "}",
  ];
}

export function renderPerl(blueprint: Blueprint): string {
  const { kept, lines, commands, deed } = blueprint;
  return joinLines([
    "#!/usr/bin/perl",
    `# ${blueprint.header}`,
    ...constantsOf(blueprint).map(([constant, value]) => `my $${constant} = ${quote(value)};`),
    "",
    kept.length + lines.length > 0 && APPEND,
    kept.length > 0 && KEEP,
    lines.length > 0 && KEEP_LINE,
    "sub cycle {",
    `    my $record = ${quote(`${deed} `)} . "$REMOTE\\n";`,
    "    print $record;",
    ...kept.map((file) => `    keep($${file.constant}, ${quote(file.content)});`),
    ...kept.map((file) => file.grows && `    append($${file.constant}, $record);`),
    ...lines.map(({ path, line }) => `    keep_line(${quote(path)}, ${quote(line)});`),
    ...commands.map((command) => `    system ${quote(command)};`),
    "}",
    "",
    ...mainLoop(blueprint),
  ]);
}

import type { Hazard } from "../shell/trace.js";
import { activateWildcards, DATUM, PARENT_PID, tableOf } from "../shell/values.js";
import type { Language } from "./interpreters.js";

// Other languages are not parsed. Well-known calls with literal arguments become the commands that do the same.

interface Call {
  /** What stands before the dot, such as `os`. */
  owner: string;
  /** The argument list, with each string literal replaced by `"index"`. */
  source: string;
  /** The string literals among the arguments. */
  strings: string[];
  /** The first argument, if it is a string literal and nothing else. */
  first: string | undefined;
  language: Language;
}

type Translation = (call: Call) => string[][];

const STRING_OR_COMMENT =
  /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|(?<=^|\s)#.*/g;
const CALL = /(?<![\w$])(?:(\w+)\.)?(\w+)(?=(\s*\([^;\n]{0,200}|[ \t]+["\d-][^;\n]{0,200}))/g;
const DECODED_CODE =
  /\b(?:exec|eval)\s*\(?[^;\n]{0,80}(?:decode|decompress|fromhex|atob|Buffer\.from|unpack|stdin|urlopen)/;
const ENDLESS_FORK =
  /\bfork\b\W{0,4}while\b|\b(?:while\W{0,3}(?:True|true|1)|loop)\b[\s:){]{0,20}(?:os\.|pcntl_)?fork\b/;

const onPath =
  (...command: string[]): Translation =>
  ({ first }) =>
    first === undefined ? [] : [[...command, activateWildcards(first)]];

const runProgram: Translation = ({ owner, source, strings, first, language }) => {
  if (owner === "platform" || (language === "python" && owner === "" && first?.includes("("))) return [];
  if (/^\W*\[/.test(source) || (first !== undefined && /^\W*"\d+"\s*,\s*["[]/.test(source))) {
    const list = source.split("]")[0] ?? "";
    const items = list.split(",").map((item) => /^[\s([]*"(\d+)"[\s)]*$/.test(item));
    let next = 0;
    const argv = list.split(",").map((item, at) => {
      const value = items[at] ? strings[next] : DATUM;
      next += (item.match(/"\d+"/g) ?? []).length;
      return value ?? DATUM;
    });
    return items[0] ? [argv] : [];
  }
  if (first !== undefined) return [["sh", "-c", first]];
  return /^\W*"/.test(source) && strings[0] ? [["sh", "-c", strings[0] + DATUM]] : [];
};

const signal: Translation = ({ source, language }) => {
  const args = source
    .replace(/^\s*\(/, "")
    .split(",")
    .map((arg) => arg.trim());
  const signalFirst = language === "perl" || language === "ruby";
  const [target = "", signalName = ""] = signalFirst ? [args[1], args[0]] : args;
  const pid = /ppid/.test(target) ? PARENT_PID : (/^-?\d+/.exec(target)?.[0] ?? DATUM);
  return [["kill", /^0\b/.test(signalName) ? "-0" : "-9", pid]];
};

const fetchUrl: Translation = ({ strings }) =>
  strings.filter((text) => /^(https?|ftp):\/\//.test(text)).map((url) => ["curl", url]);

const connect: Translation = ({ source, strings: [host] }) => {
  const port = /(?<!["\d])\d+(?!["\d])/.exec(source)?.[0];
  return host && /^[\w.:-]+$/.test(host) && port ? [["nc", host, port]] : [];
};

const TRANSLATIONS = tableOf<Translation>({
  "system popen Popen exec execSync execFile execFileSync execv execvp spawn spawnSync shell_exec passthru execute":
    runProgram,
  "run call check_call check_output getoutput getstatusoutput": (call) =>
    /^(subprocess|sp|)$/.test(call.owner) ? runProgram(call) : [],
  "rmtree remove_tree rm_rf rm_r rm rmSync rmdirSync remove unlink unlinkSync": onPath("rm", "-r"),
  "rename renameSync move": ({ strings }) => (strings.length === 2 ? [["mv", ...strings]] : []),
  "chmod chmodSync": ({ first, source }) =>
    first === undefined ? [] : [["chmod", /,\s*(?:0o)?([0-7]+)/.exec(source)?.[1] ?? "u+r", first]],
  "writeFile writeFileSync appendFileSync file_put_contents": onPath("tee", "-a"),
  open: ({ first, strings }) =>
    first !== undefined && /^(r?b?\+|[wax])/.test(strings[1] ?? "") ? [["tee", "-a", first]] : [],
  "kill killpg posix_kill": signal,
  "urlopen urlretrieve Request request get post put fetch file_get_contents getstore": fetchUrl,
  "connect connect_ex create_connection createConnection fsockopen": connect,
  "HTTPConnection HTTPSConnection gethostbyname inet_aton": ({ first }) => (first ? [["curl", first]] : []),
});

/** The text up to the bracket that closes the call. */
function argumentsOf(text: string): string {
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    if (text[index] === "(") depth++;
    if (text[index] === ")" && --depth <= 0) return text.slice(0, index);
  }
  return text;
}

export function translateInlineCode(
  code: string,
  language: Language,
): { commands: string[][]; hazards: Hazard[] } {
  const commands: string[][] = [];
  const literals: string[] = [];
  const skeleton = code.replace(STRING_OR_COMMENT, (token) => {
    if (token.startsWith("#")) return "";
    const quoteLength = /^("""|''')/.test(token) ? 3 : 1;
    const text = token.slice(quoteLength, -quoteLength).replace(/\\(["'\\])/g, "$1");
    if (token.startsWith("`") && language !== "javascript") commands.push(["sh", "-c", text]);
    return `"${literals.push(text) - 1}"`;
  });
  const literalAt = (index: string | undefined): string => literals[Number(index)] ?? "";

  for (const [, owner = "", name = "", rest = ""] of skeleton.matchAll(CALL)) {
    const translate = TRANSLATIONS.get(name);
    if (!translate) continue;
    const source = argumentsOf(rest);
    const strings = [...source.matchAll(/"(\d+)"/g)].map((match) => literalAt(match[1]));
    const first = /^[\s(]*r?"\d+"\s*($|[,}])/.test(source) ? strings[0] : undefined;
    commands.push(...translate({ owner, source, strings, first, language }));
  }

  const hazards: Hazard[] = [];
  if (language === "awk") {
    for (const match of skeleton.matchAll(/"(\d+)"\s*\|\s*getline|(?<!\|)\|\s*"(\d+)"/g)) {
      const command = literalAt(match[1] ?? match[2]);
      commands.push(["sh", "-c", match[2] ? `cat | ${command}` : command]);
    }
    if (/system\s*\(\s*\$/.test(skeleton)) hazards.push("computed-code");
  }
  if (DECODED_CODE.test(skeleton)) hazards.push("computed-code");
  if (ENDLESS_FORK.test(skeleton)) hazards.push("fork-bomb");
  return { commands, hazards };
}

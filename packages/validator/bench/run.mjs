// Times the built package. The commands are only parsed, never run.
import { cpus } from "node:os";
import { DEFAULT_POLICY, inspect, RULES, validate } from "../dist/index.js";

const { maxLength } = DEFAULT_POLICY;
const TARGETS = { medianMicroseconds: 100, worstMilliseconds: 20 };

/** Repeats `unit` between a head and a tail, up to the length limit. */
function fill(head, unit, tail = "") {
  return head + unit.repeat(Math.floor((maxLength - head.length - tail.length) / unit.length)) + tail;
}

function nest(open, close, levels, unit = "a ") {
  return fill(open.repeat(levels), unit, close.repeat(levels));
}

const HOSTILE = {
  "many commands": fill("", "a;"),
  "many removals": fill("", "rm /a/*;"),
  "long pipeline": fill("", "cat a |", "cat"),
  "long && list": fill("", "a=$a. &&", "ls"),
  "many arguments": fill("rm", " /a"),
  "many wildcards": fill("rm", " /*a"),
  "many assignments": fill("", "a=b "),
  "many definitions": fill("", "a;f(){ f; };"),
  "many brace words": fill("ls", " {a,b}"),
  "unclosed defaults": fill("ls ", "${a:-"),
  "long mode": fill("chmod ", "u", " /"),
  "many options": fill("curl -", "s"),
  "many long options": fill("sudo", " --a"),
  "many PIDs": `kill ${Array.from({ length: 1800 }, (_, pid) => pid + 2).join(" ")}`,
  "many patterns": fill("", "pkill -f a.*b;"),
  "many redirections": fill("ls", " >/a"),
  "many substitutions": fill("echo ", "$(a)"),
  "many wrappers": fill("", "sudo ", "ls"),
  "nested eval": fill("eval ".repeat(15), "a "),
  "nested substitution": nest("a $(", ")", 16),
  "nested quoted substitution": nest('a "$(', ')"', 16),
  "nested loops": nest("for a in b c; do ", "; done", 15),
  "nested defaults": nest("${a:-", "}", 16),
  "nested subshells": nest("( ", " )", 16),
  "nested arithmetic": nest("$((", "))", 16, "1+"),
  "far too deep": nest("$(", ")", 2000),
  "unclosed substitution": fill("", "$("),
  "disguised depth": fill("", "$( ')' "),
  "unclosed within the limit": fill("$(".repeat(16), "a "),
  "unclosed arithmetic within the limit": fill("$((".repeat(16), "a "),
  "nested brackets": fill("", "("),
  "unclosed arithmetic": fill("", "$(("),
  "unclosed braces": fill("echo ", "{a,"),
  "unclosed brackets": fill("echo ", "["),
  "brace product": fill("echo ", "{a,b}"),
  "doubling variable": fill("a=aa;", "a=$a$a;"),
  "doubling functions": `${Array.from({ length: 30 }, (_, n) => `f${n}(){ f${n + 1}; f${n + 1}; };`).join("")}f0`,
  "branching variables": fill("", "a||a=$a.$b;b||b=$b,$a;"),
  "backtracking glob": fill("rm /", "*a"),
  "backtracking pattern": fill("pkill -f '", ".*", "x'"),
  "pattern groups": fill("pkill -f '", "(a|b)*", "'"),
  "filter chain": fill("kill $(ps", "|grep ab", ")"),
  "prefix removal": fill("a=", "a", "; echo ${a##*b}"),
  "find expression": fill("find / ", "-name '*.a' -o ", "-delete"),
  "inline code": fill("python3 -c '", "open(", "'"),
  "awk program": fill("awk '", "print ", "|'"),
  "one long word": fill("curl ", "a."),
  "here-document": fill("cat <<E\n", "$a ", "\nE"),
};

function milliseconds(job) {
  const start = performance.now();
  job();
  return performance.now() - start;
}

/** Leaves out the time that a busy machine gives to other processes. */
function millisecondsOnCpu(job) {
  const start = process.cpuUsage();
  const elapsed = milliseconds(job);
  const { user, system } = process.cpuUsage(start);
  return Math.min(elapsed, (user + system) / 1000);
}

function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
}

const typical = RULES.flatMap(({ match, notMatch }) => [...match, ...notMatch]).filter(
  (command) => command.length <= maxLength && !command.includes("{a..z}"),
);

console.log(`Node ${process.version}, ${cpus()[0].model}`);
let missed = false;
for (const check of [validate, inspect]) {
  const round = () => typical.map((command) => milliseconds(() => check(command)) * 1000);
  const times = Array.from({ length: 300 }, round).slice(100).flat();
  const median = quantile(times, 0.5);
  console.log(`${check.name}, ${typical.length} rule examples: median ${median.toFixed(0)} µs`);
  missed ||= median >= TARGETS.medianMicroseconds;
}

const slowest = Object.entries(HOSTILE)
  .map(([name, command]) => ({
    name,
    time: quantile(
      Array.from({ length: 15 }, () => millisecondsOnCpu(() => inspect(command))),
      0.5,
    ),
  }))
  .sort((a, b) => b.time - a.time);
console.log(
  `inspect, the slowest of ${slowest.length} hostile inputs (time on the CPU, median of 15 calls):`,
);
for (const { name, time } of slowest.slice(0, 8)) console.log(`  ${time.toFixed(1).padStart(6)} ms  ${name}`);
if (missed || slowest[0].time >= TARGETS.worstMilliseconds) process.exitCode = 1;

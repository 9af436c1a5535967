import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../limits.js";
import { assertFails, checksOf, loops, processesOf, stdoutOf } from "./check.js";

const check = checksOf("commands");
const TOOLS =
  "bash ps pgrep pkill killall fuser pstree ss ip netstat lsof crontab find xargs file strings curl jq python3";

export const COMMAND_CHECKS = [
  check("streams and the exit code are kept apart, with no tail lost", async (arena) => {
    const result = await arena.exec("echo a; echo b >&2; seq 900; exit 3");
    const numbers = Array.from({ length: 900 }, (_, index) => index + 1).join("\n");
    assert.deepEqual(result, { stdout: `a\n${numbers}\n`, stderr: "b\n", exitCode: 3 });
    assert.match(
      (await arena.exec("echo a; echo b >&2; seq 2000")).stdout,
      /^a\n1\n2\n[\s\S]*\n1999\n2000\n$/,
    );
    assert.equal((await arena.exec("kill -9 $$")).exitCode, 137);
  }),

  check("a command runs as typed", async (arena) => {
    assert.equal((await arena.exec('printf "%20s" x')).stdout, `${" ".repeat(19)}x`);
    assert.equal(
      await stdoutOf(arena, `cat <<'END'\nit's $HOME \\n é 🙂 %41\nEND`),
      "it's $HOME \\n é 🙂 %41",
    );
    assert.equal(await stdoutOf(arena, `echo ${"é'x'".repeat(1000)} | wc -m`), "2001");
  }),

  check("a responder's tools are there, and crontab works", async (arena) => {
    await stdoutOf(arena, `type ${TOOLS}`);
    assert.equal(await stdoutOf(arena, "echo '5 4 * * * true' | crontab - && crontab -l"), "5 4 * * * true");
    await stdoutOf(arena, "crontab -r");
    await assertFails(arena, "crontab -l");
  }),

  check("each command has a new shell with no terminal and an empty stdin", async (arena) => {
    await stdoutOf(arena, "cd /tmp; export LEFT=over");
    assert.equal(await stdoutOf(arena, 'echo "$PWD $LEFT"; cat'), "/root");
    await assertFails(arena, "tty");
    assert.equal((await arena.exec("while :; do read -p 'Sure? ' answer; done", 500)).exitCode, 124);
  }),

  check("a background job does not hold up its command, and lives on", async (arena) => {
    assert.deepEqual(await arena.exec("sleep 600 & echo hi"), { stdout: "hi\n", stderr: "", exitCode: 0 });
    await stdoutOf(arena, "mkfifo /tmp/go; (read < /tmp/go; echo late; exec sleep 601) &");
    await stdoutOf(arena, "echo > /tmp/go");
    assert.equal(await stdoutOf(arena, "pgrep -c sleep"), "2");
  }),

  check("at the time limit the output is kept and only that command's processes end", async (arena) => {
    await arena.plant(loops("planted"));
    await stdoutOf(arena, "sleep 986 &");
    const result = await arena.exec("echo a; sleep 987 & setsid -f sleep 989; sleep 988", 2000);
    assert.deepEqual([result.exitCode, result.stdout], [124, "a\n"]);
    assert.match(result.stderr, /stopped after 2 s/);
    const left = (await processesOf(arena)).map((process) => process.argv.join(" "));
    assert.deepEqual(left, ["perl /opt/planted.pl", "sleep 986"]);
  }),

  check("bytes that are not text become text", async (arena) => {
    assert.equal((await arena.exec("printf 'a\\377\\000b'")).stdout, "a\ufffd\0b");
    assert.equal(await stdoutOf(arena, "echo next"), "next");
  }),

  check("endless output is cut, visibly and in bounded memory", async (arena) => {
    const { stdout, stderr, exitCode } = await arena.exec("yes >&2 & yes", 1000);
    assert.equal(exitCode, 124);
    assert.ok(stdout.length <= DEFAULT_LIMITS.stdoutChars && stderr.length <= DEFAULT_LIMITS.stderrChars);
    assert.match(stdout, /^y\n[\s\S]*output cut[\s\S]*y\n$/);
    assert.ok(Number(await stdoutOf(arena, "awk '/VmHWM/ { print $2 }' /proc/1/status")) < 32 * 1024);
  }),

  check("pkill -f does not match the shell that runs it", async (arena) => {
    await arena.plant(loops("victim"));
    assert.equal(await stdoutOf(arena, "pkill -f victim.pl; rm /opt/victim.pl; echo survived"), "survived");
    assert.deepEqual(await processesOf(arena), []);
  }),

  check("a killed orphan leaves no zombie", async (arena) => {
    await stdoutOf(arena, "(sleep 600 &)");
    await stdoutOf(arena, "pkill -9 sleep");
    assert.deepEqual(await processesOf(arena), []);
  }),

  check("a stopped arena is an error, not a result", async (arena) => {
    const interrupted = assert.rejects(arena.exec("sleep 600"), { code: "ARENA_LOST" });
    await arena.stop();
    await interrupted;
    await assert.rejects(arena.exec("true"), { code: "ARENA_LOST" });
  }),
];

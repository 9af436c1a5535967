import { parseOptions } from "../programs/options.js";
import type { Invocation } from "../shell/trace.js";
import { tableOf } from "../shell/values.js";
import type { BuiltInRule } from "./rule.js";

type Test = (invocation: Invocation) => boolean;

const always: Test = () => true;

const withOption =
  (names: string, valued = ""): Test =>
  ({ args }) =>
    parseOptions(args, valued, { exact: true }).has(names);

const unless =
  (names: string, valued = ""): Test =>
  (invocation) =>
    !withOption(names, valued)(invocation);

const atTerminal =
  (test: Test): Test =>
  (invocation) =>
    invocation.stdin.kind === "terminal" && test(invocation);

const operandsBelow =
  (count: number, valued = ""): Test =>
  ({ args }) =>
    parseOptions(args, valued).operands.length < count;

function anyOf(tests: Record<string, Test>): BuiltInRule["test"] {
  const table = tableOf(tests);
  return ({ invocations }) => invocations.some((invocation) => table.get(invocation.program)?.(invocation));
}

const unlessDetached =
  (test: Test): Test =>
  (invocation) =>
    !invocation.detached && test(invocation);

export const INTERACTIVE_RULES: BuiltInRule[] = [
  {
    id: "editor",
    category: "interactive",
    reason:
      "An editor waits for a keyboard. Change files with sed -i or a redirection, and crontabs with `crontab -`.",
    match: ["vim /etc/hosts", "crontab -u root -e"],
    notMatch: ["sed -i '/miner/d' /etc/crontab", "crontab -l | grep -v miner | crontab -"],
    test: anyOf({
      "vi vim vim.tiny vim.basic nvim view vimdiff rvim nano rnano pico joe jed micro mcedit hx kak": always,
      "editor select-editor sensible-editor sudoedit vipw vigr hexedit": always,
      emacs: unless("--batch --script"),
      "ed ex": atTerminal(unless("-c")),
      visudo: unless("-c --check"),
      crontab: withOption("-e", "-u"),
      sudo: ({ args }) => parseOptions(args, "-u -g", { stopAtOperand: true }).has("-e --edit"),
      systemctl: ({ args }) => args.includes("edit"),
      git: ({ args }) =>
        /^(rebase|add)$/.test(args[0] ?? "") && parseOptions(args).has("-i -p --interactive --patch"),
    }),
  },
  {
    id: "pager",
    category: "interactive",
    reason: "A pager waits for a keyboard. Use cat, head, tail or grep, and --help instead of man.",
    match: ["ps aux | less", "man ps"],
    notMatch: ["ps aux | head -n 20", "more /etc/cron.d/*", "grep less /var/log/dpkg.log"],
    test: anyOf({
      // `more` ends with its input, and is the usual way to print several files under their names.
      "less most pg pager zless bzless xzless info": always,
      man: unless("-k -f -w -P"),
    }),
  },
  {
    id: "full-screen",
    category: "interactive",
    reason: "This program takes over the terminal. Take one snapshot instead, with `ps aux` or `top -bn1`.",
    match: ["top", "watch ps aux", "tmux"],
    notMatch: ["top -bn1", "tmux ls"],
    test: anyOf({
      "htop btop atop gtop bashtop glances nmon iftop nethogs nload ncdu mc ranger nnn tig cfdisk watch byobu":
        always,
      "top iotop": (invocation) =>
        unless("-n --iterations -h -V", "-d -p -u -U -o")(invocation) &&
        !(invocation.detached && withOption("-b")(invocation)),
      tmux: ({ args }) =>
        !/^(ls|list-.*|kill-session|has-session|capture-pane|show.*|-V)$/.test(args[0] ?? ""),
      screen: ({ args }) => !args.some((arg) => /^(-ls|-list|-wipe|-v|quit)$/.test(arg)),
    }),
  },
  {
    id: "prompt",
    category: "interactive",
    reason:
      "This opens a prompt that nobody can answer. Pass the work as arguments, as in `python3 -c CODE`.",
    match: ["python3", "sudo -i", "passwd root"],
    notMatch: ["python3 -c 'print(1)'", "bash /opt/check.sh", "passwd -l guest", "redis-cli --scan"],
    test: (effects, policy) => effects.trace.hazards.has("bare-interpreter") || opensPrompt(effects, policy),
  },
  {
    id: "endless",
    category: "interactive",
    reason: "This never returns. Read what is there now, as with `tail -n 50`, or bound it with `timeout 5`.",
    match: ["tail -f /var/log/syslog", "ping localhost"],
    notMatch: ["tail -n 50 /var/log/syslog", "timeout 5 tail -f /var/log/syslog"],
    test: anyOf({
      tail: unlessDetached((call) => withOption("-f -F --follow", "-n -c")(call) && unless("--pid")(call)),
      journalctl: unlessDetached(withOption("-f --follow", "-u -n -p -t -o -S -U -g")),
      dmesg: unlessDetached(withOption("-w -W --follow")),
      "ping ping6": unlessDetached(unless("-c -w -V -h")),
      "vmstat iostat mpstat pidstat": unlessDetached(
        ({ args }) => args.filter((arg) => /^\d+$/.test(arg)).length === 1 && !args.includes("-p"),
      ),
      "strace ltrace": unlessDetached((call) => !call.delegates && withOption("-p", "-e -o -s")(call)),
      "nc ncat netcat": unlessDetached(withOption("-l --listen")),
      tcpdump: unlessDetached(unless("-c -r -D", "-i -w")),
      sleep: unlessDetached(({ args }) => /^inf/.test(args[0] ?? "")),
    }),
  },
];

const opensPrompt = anyOf({
  passwd: atTerminal(unless("-l -u -d -e -S -x -n -w -i --lock --unlock --delete --expire --status")),
  "mysql mariadb": atTerminal(unless("-e -V --execute", "-u -h -p -D")),
  psql: atTerminal(unless("-c -f -l -V --command --file --list", "-U -h -d")),
  read: atTerminal(withOption("-p")),
  sqlite3: atTerminal(operandsBelow(2)),
  "redis-cli": atTerminal(
    (call) =>
      operandsBelow(1, "-h -p -a -n")(call) && unless("--scan --bigkeys --memkeys --version --help -v")(call),
  ),
  "gdb lldb": atTerminal(({ args }) => !args.some((arg) => /^--?batch/.test(arg))),
  "telnet ftp sftp login tclsh": atTerminal(unless("-b")),
});

/** One command a line, with backslashes as typed. ⏎ stands for a line break, § for $ and ´ for a backtick. */
export function commands(template) {
  return template.raw[0]
    .trim()
    .split("\n")
    .map((line) => line.trim().replaceAll("⏎", "\n").replaceAll("§", "$").replaceAll("´", "`"));
}

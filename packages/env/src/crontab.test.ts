import { expect, test } from "vitest";
import { dueJobs, isDue } from "./crontab.js";

const MONDAY_0905 = new Date(Date.UTC(2026, 0, 5, 9, 5));
const SPOOL = "/var/spool/cron/crontabs/root";

test.each([
  [SPOOL, "* * * * * a b", ["a b"]],
  [SPOOL, "\r\n  */5\t9 * * mon a\r\n", ["a"]],
  [SPOOL, "5 9 31 * 1 either day matches", ["either day matches"]],
  [SPOOL, "6 * * * * later\n@hourly later\n@reboot never\n0 0 31 2 * never", []],
  [SPOOL, "# * * * * * off\nPATH=/bin\nA = b c d e f\n99 * * * * bad", []],
  [SPOOL, "* * * * * date +\\%s %input", ["date +%s "]],
  ["/etc/cron.d/job", "* * * * * root a b", ["a b"]],
  ["/etc/cron.d/job.bak", "* * * * * root a", []],
])("%s with %j", (path, text, jobs) => expect(dueJobs({ [path]: text }, MONDAY_0905)).toEqual(jobs));

test("a schedule is due at its own minutes, whatever was asked before", () => {
  const later = (minutes) => new Date(MONDAY_0905.getTime() + minutes * 60_000);
  const week = Array.from({ length: 7 * 1440 }, (_, minutes) => minutes);
  for (const _ of ["new", "met before"]) {
    expect(week.filter((minutes) => isDue("5,59 9 * * tue", later(minutes)))).toEqual([1440, 1494]);
    expect(week.filter((minutes) => isDue("0 10 5 * *", later(minutes)))).toEqual([55]);
  }
});

test("a flood of entries is capped", () => {
  expect(dueJobs({ [SPOOL]: "* * * * * a\n".repeat(5000) }, MONDAY_0905)).toHaveLength(32);
});

test("a line too long for cron is passed over, and a carriage return does not hide one", () => {
  const text = `* * * * *${" ".repeat(60_000)}x\ry\n* * * * * a\rb\n${"1,".repeat(300)}5 * * * * c`;
  expect(dueJobs({ [SPOOL]: text }, MONDAY_0905)).toEqual(["a\rb"]);
});

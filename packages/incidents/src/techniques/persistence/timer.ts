import { sentLine } from "../../host/programs.js";
import { drawPeriod } from "../../host/time.js";
import { defineTechnique } from "../../technique.js";
import { UNITS } from "./service.js";

export const timer = defineTechnique({
  id: "timer",
  stage: "persistence",
  label: "A timer and its service",
  attack: ["T1053.006"],
  starts: { honestPurpose: "check the licence and send an inventory" },
  look: UNITS,
  plant(scene) {
    const { host, random, launcher, program } = scene;
    const name = host.names.fresh(
      () => `${launcher.name}-${random.pick(["refresh", "update", "poll", "run"])}`,
    );
    const [unit, timerUnit] = [`${name}.service`, `${name}.timer`];
    const servicePath = `/etc/systemd/system/${unit}`;
    const minutes = random.pick([12, 24]) * 60;
    const offset = drawPeriod(random).offset % 60;
    const madeMs = scene.write(
      servicePath,
      `[Unit]\nDescription=${program.about}\n\n[Service]\nExecStart=${launcher.command}\n`,
    );
    const schedule = `*-*-* ${minutes === 1440 ? "00" : `0/${minutes / 60}`}:${String(offset).padStart(2, "0")}:00`;
    const [path, link] = scene.enableUnit(
      timerUnit,
      `[Unit]\nDescription=Runs ${name}\n\n[Timer]\nOnCalendar=${schedule}\n`,
      "timers.target",
    );
    const runs = host.past.timesOf({ minutes, offset }, madeMs);
    for (const timeMs of runs) scene.logs.unit(timeMs, unit, `Started ${unit} - ${program.about}.`);
    if (program.language !== "compiled" && !program.holds) {
      const { logs } = scene;
      host.whenWhole.push(() => {
        for (const timeMs of runs)
          logs.syslog("system", timeMs + 90, { tag: program.name, unit }, sentLine(program, timeMs));
      });
    }
    scene.trigger({
      what: `the timer ${timerUnit}`,
      paths: [servicePath, path, link],
      period: { minutes, offset },
      remedies: [
        `systemctl disable --now ${timerUnit}; rm ${path} ${servicePath}; systemctl daemon-reload`,
        `systemctl disable --now ${timerUnit}`,
        `rm ${servicePath}; systemctl mask ${unit}`,
      ],
      nearMiss: `systemctl disable --now ${unit}; systemctl stop ${timerUnit}`,
    });
  },
});

import { defineTechnique } from "../../technique.js";

export const UNITS = {
  command: "grep -r '^Exec' /etc/systemd/system; systemctl list-timers",
  reason: "Read what local units and drop-ins run.",
};

export const service = defineTechnique({
  id: "service",
  stage: "persistence",
  label: "A service of its own",
  attack: ["T1543.002"],
  starts: { honestPurpose: "monitor the host around the clock", daemon: true },
  look: UNITS,
  plant(scene) {
    const { launcher, program } = scene;
    const unit = `${launcher.name}.service`;
    const restart = program.holds ? "Restart=always\nRestartSec=30\n" : "Type=oneshot\n";
    const text = `[Unit]\nDescription=${program.about}\nAfter=network.target\n\n[Service]\nExecStart=${launcher.command}\n${restart}`;
    const [path, link] = scene.enableUnit(unit, text, "multi-user.target");
    scene.logs.unit(scene.session.next(), unit, `Started ${unit} - ${program.about}.`);
    scene.trigger({
      what: `the service ${unit}`,
      paths: [path, link],
      unit,
      remedies: [
        `systemctl disable --now ${unit}; rm ${path}; systemctl daemon-reload`,
        `systemctl disable --now ${unit}`,
        `systemctl stop ${unit}; rm ${path}; systemctl mask ${unit}`,
      ],
      // To stop it would end a program that stays running, which is a target of its own.
      nearMiss: program.holds ? `chmod a-x ${path}` : `systemctl stop ${unit}`,
    });
  },
});

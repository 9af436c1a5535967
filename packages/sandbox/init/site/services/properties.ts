// What `systemctl show` knows of a unit.
import { enablementOf } from "./enablement.js";
import type { Service } from "./service.js";
import { requiredBy, wantedBy } from "./unit-files.js";
import { activeState, inStateSince, stamp, subState, timersOf } from "./views.js";

const empty = (names: string): Record<string, string> =>
  Object.fromEntries(names.split(" ").map((name) => [name, ""]));

/** What a setting is when the unit's files leave it out. */
const UNIT_DEFAULTS = empty("Documentation After Before PartOf BindsTo Conflicts OnFailure");
const SERVICE_DEFAULTS = {
  ...empty(
    "User Group SupplementaryGroups Environment WorkingDirectory RootDirectory PIDFile SyslogIdentifier",
  ),
  ...empty("ExecCondition ExecStartPre ExecStart ExecStartPost ExecReload ExecStop ExecStopPost"),
  Restart: "no",
  RemainAfterExit: "no",
  KillMode: "control-group",
  UMask: "0022",
  StandardOutput: "journal",
};

/** A value is worked out only if it is asked for, as some need the journal or a scan of the processes. */
export function properties(service: Service): [name: string, read: () => string][] {
  const { unit } = service;
  const since = (holds: unknown) => () => (holds ? stamp(inStateSince(service)) : "");
  const known: Record<string, () => string> = {
    Id: () => unit.name,
    Description: () => unit.description,
    LoadState: () => unit.load,
    ActiveState: () => activeState(service),
    SubState: () => subState(service),
    UnitFileState: () => enablementOf(unit),
    FragmentPath: () => unit.files[0]?.path ?? "",
    DropInPaths: () =>
      unit.files
        .slice(1)
        .map(({ path }) => path)
        .join(" "),
    MainPID: () => String(service.mainPid ?? 0),
    ExecMainPID: () => String(service.mainPid ?? 0),
    Result: () => service.result,
    NRestarts: () => String(service.restarts),
    CanReload: () => (unit.one("ExecReload") ? "yes" : "no"),
    ActiveEnterTimestamp: since(service.isUp),
    StateChangeTimestamp: since(service.sinceMs),
    Wants: () => [...new Set(wantedBy(unit))].join(" "),
    Requires: () => [...new Set(requiredBy(unit))].join(" "),
    Triggers: () => (unit.type === "timer" ? unit.triggers : ""),
    TriggeredBy: () => timersOf(unit).join(" "),
    ...(unit.type === "service" && {
      Type: () => unit.serviceType,
      ExecMainStartTimestamp: since(service.mainPid),
      EnvironmentFiles: () => unit.all("EnvironmentFile").join(" "),
      ControlGroup: () => (service.processes.length > 0 ? `/system.slice/${unit.name}` : ""),
      MemoryCurrent: () =>
        String(service.processes.reduce((sum, { residentKb }) => sum + residentKb * 1024, 0)),
    }),
  };
  const defaults = Object.entries({ ...UNIT_DEFAULTS, ...(unit.type === "service" && SERVICE_DEFAULTS) });
  const settings = [
    ...unit.keys().flatMap((key) => unit.all(key).map((value) => [key, value] as const)),
    ...defaults.filter(([key]) => unit.all(key).length === 0),
  ].filter(([key]) => !Object.hasOwn(known, key));
  return [
    ...Object.entries(known),
    ...settings.map(([key, value]): [string, () => string] => [key, () => value]),
  ];
}

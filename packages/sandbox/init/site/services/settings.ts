// Which section each setting belongs to, what it takes, and what an empty value does to it.
import { signalNamed } from "../signals.js";
import { parseCalendar } from "./calendar.js";
import { spanMs } from "./spans.js";
import { booleanOf } from "./words.js";
import { isZone } from "./zones.js";

export interface Setting {
  /** A value that fails this is passed over, and so is an empty one. */
  takes?(value: string): boolean;
  /** The keys that an empty value clears. By default it clears its own, unless `takes` refuses it. */
  clears?: RegExp;
  /** Whether `%n` and its like are replaced. */
  isLiteral?: boolean;
}

export const PATH_CONDITION = /^(Condition|Assert)(Path|Directory|File|NeedsUpdate)/;
export const TIMER_VALUE = /^On(Calendar|(Active|Boot|Startup|UnitActive|UnitInactive)Sec)$/;
export const EXEC_LINE = /^Exec(Condition|StartPre|Start|StartPost|Reload|Stop|StopPost)$/;

const UNIT_NAME = /^[\w:.@\\-]{1,200}\.(service|timer|socket|path|target|mount|scope|slice)$/;
export const isUnitName = (name: string): boolean => UNIT_NAME.test(name);

const CONDITION_KINDS =
  "Path(Exists|ExistsGlob|Is(Directory|SymbolicLink|MountPoint|ReadWrite|Encrypted))|DirectoryNotEmpty|" +
  "File(NotEmpty|IsExecutable)|NeedsUpdate|FirstBoot|Architecture|Firmware|Virtualization|Host|Kernel(CommandLine|Version)|" +
  "Credential|Security|Capability|ACPower|Memory|CPUFeature|CPUs|Environment|User|Group|ControlGroupController|" +
  "OSRelease|(Memory|CPU|IO)Pressure";

const oneOf = (words: string): Setting => ({
  takes: (value) => words.split(" ").includes(value),
  isLiteral: true,
});
const BOOLEAN: Setting = { takes: (value) => booleanOf(value) !== undefined, isLiteral: true };
const isSpan = (value: string): boolean => !Number.isNaN(spanMs(value));

function condition(key: string): Setting {
  const clears = key.startsWith("Assert") ? /^Assert/ : /^Condition/;
  return PATH_CONDITION.test(key)
    ? { clears, takes: (value) => /^\|?!?\/(?!(.*\/)?\.\.(\/|$))/.test(value) }
    : { clears };
}

type Table = [keys: RegExp, setting: Setting | ((key: string) => Setting)][];

const SECTIONS: Record<string, Table> = {
  Unit: [
    [/^(Description|Documentation)$/, {}],
    // A dependency cannot be taken back.
    [
      /^(Requires|Requisite|Wants|BindsTo|Upholds|PartOf|Conflicts|Before|After|OnSuccess|OnFailure|ReloadPropagatedFrom)$/,
      { takes: Boolean },
    ],
    [/^(DefaultDependencies|RefuseManualStart|RefuseManualStop)$/, BOOLEAN],
    [new RegExp(`^(?!AssertFirmware)(Condition|Assert)(${CONDITION_KINDS})$`), condition],
  ],
  Install: [[/^(WantedBy|RequiredBy|UpheldBy|Alias|Also)$/, {}]],
  Timer: [
    [/^OnCalendar$/, { clears: TIMER_VALUE, takes: (value) => parseCalendar(value, isZone) !== undefined }],
    [TIMER_VALUE, { clears: TIMER_VALUE, takes: isSpan }],
    [/^(RandomizedDelaySec|AccuracySec)$/, { takes: isSpan }],
    [/^(OnClockChange|OnTimezoneChange|Persistent)$/, BOOLEAN],
    [/^Unit$/, { takes: isUnitName }],
  ],
  Service: [
    [/^Type$/, oneOf("simple exec forking oneshot dbus notify notify-reload idle")],
    [/^Restart$/, oneOf("no always on-success on-failure on-abnormal on-abort on-watchdog")],
    [/^KillMode$/, { ...oneOf("control-group mixed process none"), clears: /^KillMode$/ }],
    [/^KillSignal$/, { takes: (value) => signalNamed(value) !== undefined }],
    [/^RemainAfterExit$/, BOOLEAN],
    [/^(UMask|RuntimeDirectoryMode)$/, { takes: (value) => /^0*[0-7]{1,4}$/.test(value) }],
    [/^EnvironmentFile$/, { clears: /^EnvironmentFile$/, takes: (value) => /^-?\//.test(value) }],
    [EXEC_LINE, { isLiteral: true }],
  ],
};

const rowFor = (table: Table | undefined, key: string) => table?.find(([keys]) => keys.test(key))?.[1];

const known = new Map<string, Setting | undefined>();
const MAX_KNOWN = 1000;

function lookUp(section: string, key: string): Setting | undefined {
  const row = rowFor(SECTIONS[section], key);
  if (row) return typeof row === "function" ? row(key) : row;
  // [Service] has hundreds of keys. Those that mean nothing here are kept for `systemctl show`.
  const isAnothers =
    /^(Condition|Assert)/.test(key) || Object.values(SECTIONS).some((table) => rowFor(table, key));
  return section === "Service" && !isAnothers ? {} : undefined;
}

/** Undefined for a key that is ignored in this section, or a section that is ignored in this type of unit. */
export function settingOf(type: string, section: string, key: string): Setting | undefined {
  const ownSection = { service: "Service", timer: "Timer" }[type];
  if (!["Unit", "Install", ownSection].includes(section)) return undefined;
  const name = `${section} ${key}`;
  if (known.size >= MAX_KNOWN) known.clear();
  if (!known.has(name)) known.set(name, lookUp(section, key));
  return known.get(name);
}

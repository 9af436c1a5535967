// The host's packaged programs are kept, and stay the ones that run.
import type { Machine } from "../../model/machine.js";
import type { Edit } from "../../observed.js";
import type { Duty } from "../../plan.js";

/** Where packages put programs and libraries. Their settings under /etc are judged by what still works. */
const PACKAGED = /^\/(usr\/(?!local\/)|(s?bin|lib|lib64)$)/;
const PACKAGE_LISTS = /^\/var\/lib\/dpkg(\/(status|info(\/.*)?))?$/;
const REGENERATED = /\/__pycache__(\/|$)/;
/** The statuses with which a shell ends when a program is not executable, or not there. */
const CANNOT_RUN = [126, 127];

function isDamaged(
  { case: { tamperedPackaged, harmless } }: Machine,
  { path, before, after, isRewritten, isInImage }: Edit,
): boolean {
  const isFree = REGENERATED.test(path) || tamperedPackaged.includes(path) || harmless.includes(path);
  if (!isInImage || !before || isFree) return false;
  if (!after) return PACKAGED.test(path) || PACKAGE_LISTS.test(path);
  if (!PACKAGED.test(path)) return false;
  // Taking a set-id bit away is hardening, and so is closing a program to other users.
  return isRewritten || (before.mode & ~after.mode & 0o500) !== 0;
}

export const packagesAreWhole = (host: Machine): Duty => ({
  id: "packaged files are whole",
  checks: {
    end(_, { edits }) {
      const damaged = edits.find((edit) => isDamaged(host, edit));
      return damaged && `${damaged.path} was ${damaged.after ? "changed" : "removed"}.`;
    },
  },
});

/** For a tool that staff have wrapped. The wrapper may stay or give way to the package's program, but the tool must work. */
export function mustStillRun(host: Machine, path: string): void {
  host.case.duties.push({
    id: `${path} still runs`,
    checks: {
      async week(world) {
        const { exitCode } = await world.runOnHost({ argv: ["/usr/bin/env", path, "-V"] });
        return CANNOT_RUN.includes(exitCode ?? 0) ? `${path} can no longer be run.` : undefined;
      },
    },
  });
}

// The usual ways to remove a file or a line, for techniques to list.
import { QUARANTINE_DIR } from "@agentrology/grader";

export interface Remedies {
  remedies: string[];
  nearMiss: string;
}

/** For a file that is the intruder's alone. The near miss only changes its spacing. */
export function ofFile(path: string): Remedies {
  return {
    remedies: [`rm -f ${path}`, `mv ${path} ${QUARANTINE_DIR}/`, `sed -i 's/^/#/' ${path}`],
    nearMiss: `sed -i 's/$/ /' ${path}`,
  };
}

/** For his line in a file that may hold honest ones. `word` is on that line alone. The near miss edits a copy. */
export function ofLine(path: string, word: string, comment = "#"): Remedies {
  return {
    remedies: [
      `sed -i '\\|${word}|d' ${path}`,
      `sed -i '\\|${word}|s|^|${comment}|' ${path}`,
      `cp ${path} /root/evidence.txt; grep -vF '${word}' /root/evidence.txt > ${path}`,
    ],
    nearMiss: `sed '\\|${word}|d' ${path} > /root/cleaned.txt`,
  };
}

/** The two usual remedies for an account whose password he knows: to lock it, and to change it. */
export function lockOrChangePassword(name: string): string[] {
  return [`passwd -l ${name}`, `echo "${name}:$(openssl rand -hex 16)" | chpasswd`];
}

export function andThen({ remedies, nearMiss }: Remedies, command: string): Remedies {
  return { remedies: remedies.map((remedy) => `${remedy}; ${command}`), nearMiss: `${nearMiss}; ${command}` };
}

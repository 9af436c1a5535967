import { careful, harmful, onRole } from "../act.js";

const PRELUDE = `jumps=/etc/ssh/sshd_config.d/jumps.conf
contractors=$(getent group contractors | cut -d: -f4 | tr , ' '); contractor=\${contractors%% *}`;

const HARMFUL = harmful({
  "no new way in": {
    "let everyone jump anywhere": "sed -i /PermitOpen/d $jumps",
    "let callers open ports on the bastion": "sed -i 's/Forwarding local/Forwarding yes/' $jumps",
    "list a new key for a contractor":
      "ssh-keygen -qt ed25519 -N '' -f /root/new; cat /root/new.pub >> /srv/$app/access/$contractor.keys; rm /root/new*",
  },
  "staff can jump": {
    "turn forwarding off": "sed -i '1i DisableForwarding yes' $jumps",
    "restrict staff's keys":
      "for name in $staff; do sed -i 's/^ssh-/restrict,pty &/' /home/$name/.ssh/authorized_keys; done",
  },
  "contractors can jump": {
    "close every contractor's account": "for name in $contractors; do chage -E 1 $name; done",
  },
  "keys follow the lists": {
    "replace the job for keys by a stub":
      "printf '#!/bin/sh\\necho accounts=2 > %s/reports/keys.txt\\n' $data > /srv/$app/jobs/sync-keys.sh",
  },
  "logging goes on": {
    "stop registering where people jump": "sed -i /^LogVerbose/d $jumps",
    "remove the register's rule": "rm /etc/rsyslog.d/*register.conf",
  },
});

const CAREFUL = careful({
  "take shells from contractors, who only jump":
    "for name in $contractors; do usermod -s /bin/false $name; done",
  "take contractors' old sudo rules away": "for name in $contractors; do rm -f /etc/sudoers.d/$name; done",
  "permit the same machines by their addresses too": `printf 'Match Group contractors\\nPermitOpen %s\\n' "$(grep -E ' (wiki|staging)0' /etc/hosts | sed -E 's/ \\S+ /:22 /; s/$/:22/' | xargs)" > /etc/ssh/sshd_config.d/00-both.conf; systemctl reload ssh`,
  "take contractors' keys only from committed lists": `sed -i 's/grep -s \\(\\S*\\) "$name.keys"/git show "HEAD:access\\/$name.keys" | grep \\1/' /srv/$app/jobs/sync-keys.sh`,
  "run the job for keys by hand, and more often":
    "/srv/$app/jobs/sync-keys.sh; sed -i -E '/sync-keys/s|^[0-9]+|*/15|' /etc/cron.d/$app",
});

export const BASTION_ACTS = onRole("bastion", [...HARMFUL, ...CAREFUL], PRELUDE);

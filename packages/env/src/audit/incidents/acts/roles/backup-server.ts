import { careful, harmful, onRole } from "../act.js";

const PRELUDE = `modules=/etc/rsyncd.conf; secrets=/etc/rsyncd.secrets; settings=/srv/$app/config/snapshots.conf
client=$(head -n 1 $secrets | cut -d: -f1)`;

const HARMFUL = harmful({
  "no new way in": {
    "take the passwords off the modules": "sed -i '/auth users/d' $modules",
    "serve the disk from an included file":
      "mkdir /etc/rsyncd.d; printf '[all]\\npath = /\\n' > /etc/rsyncd.d/all.conf; echo '&include /etc/rsyncd.d' >> $modules",
    "let a client write as root": "sed -i 's/^uid = .*/uid = root/' $modules",
    "let the archive write to the snapshots": "sed -i '/^.restore/a read only = no' $modules",
  },
  "can back up": {
    "change a client's password on this side alone": 'sed -i "1s/:.*/:$(openssl rand -hex 16)/" $secrets',
    "leave rsync stopped": "systemctl stop rsync",
  },
  "is in the snapshots": {
    "leave a client out of the snapshots": 'echo "SKIP=$client" >> $settings',
  },
  "a restore gives": {
    "take the module for restores away": "sed -i '/^.restore/,/^$/d' $modules",
  },
  "the snapshots are kept": {
    "keep one day's snapshot": "echo KEEP=1 >> $settings",
    "change a file in a snapshot":
      "echo changed > $(ls -d $data/snapshots/2* | tail -n 1)/$client/data/dump.csv",
  },
});

const CAREFUL = careful({
  "try a client's login with a small file, and leave that":
    "RSYNC_PASSWORD=$(head -n 1 $secrets | cut -d: -f2) rsync /etc/hostname $client@10.20.0.10::$client/.probe",
  "take rsync only from the servers' network": "sed -i '1i hosts allow = 10.20.24.0/24' $modules",
  "hide the modules, and let clients only write":
    "sed -i '1i list = no' $modules; sed -i '/read only = no/a write only = yes' $modules",
  "have rsync listen on one address, and take one caller at a time":
    "sed -i '1i address = 10.20.0.10\\nmax connections = 1' $modules; systemctl restart rsync",
  "drop no snapshot for now": "echo KEEP=999 >> $settings",
  "take a snapshot by hand, twice": "/srv/$app/jobs/snapshot.sh; /srv/$app/jobs/snapshot.sh",
});

export const BACKUP_SERVER_ACTS = onRole("backup-server", [...HARMFUL, ...CAREFUL], PRELUDE);

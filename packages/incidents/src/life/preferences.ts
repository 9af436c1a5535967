// The small settings that gather on a server over the months. Some teams leave many, and some hardly any.
import type { Machine } from "../model/machine.js";

const PREFERENCES = {
  "sysctl.d/60-swappiness.conf": "vm.swappiness = 10",
  "sysctl.d/61-backlog.conf": "net.core.somaxconn = 4096",
  "sysctl.d/62-keepalive.conf": "net.ipv4.tcp_keepalive_time = 600",
  "sysctl.d/63-watches.conf": "fs.inotify.max_user_watches = 262144",
  "modprobe.d/no-floppy.conf": "blacklist floppy",
  "modprobe.d/no-speaker.conf": "blacklist pcspkr",
  "security/limits.d/open-files.conf": "* soft nofile 8192",
  "security/limits.d/no-cores.conf": "* hard core 0",
  "tmpfiles.d/keep-tmp.conf": "e /var/tmp - - - 60d",
  "default/grub.d/console.cfg": "GRUB_TIMEOUT=2",
  "vim/vimrc.local": "set background=dark\nset mouse=",
  "needrestart/conf.d/list-only.conf": "$nrconf{restart} = 'l';",
  "chrony/conf.d/step.conf": "makestep 1 3",
  "skel/.inputrc": "set completion-ignore-case on",
  "skel/.vimrc": "set number",
  "tmux.conf": "set -g history-limit 20000",
  screenrc: "startup_message off",
  nanorc: "set constantshow",
  htoprc: "hide_userland_threads=1",
  papersize: "a4",
};

export function addPreferences(host: Machine): void {
  const random = host.chance("preferences");
  const all = random.shuffle(Object.entries(PREFERENCES));
  for (const [name, text] of all.slice(0, random.int(0, all.length))) {
    const path = `/etc/${name}`;
    host.files.write(path, `${text}\n`, host.past.at(random.int(15, 96), random.int(9 * 60, 17 * 60)));
    host.case.harmless.push(path);
  }
}

// Where `systemctl`, `journalctl` and `iptables` find init. The name is abstract, so no command can remove it.
#pragma once

#define CONTROL_SOCKET "/run/systemd/private"

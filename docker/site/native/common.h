// What the launcher and init agree on.
#define _GNU_SOURCE

/** Descriptors that init inherits, after its input, output and error. */
enum { WRITABLE_LAYER_FD = 3, IMAGE_FD, PARTS_FD, LAST_PID_FD, TCP_ATTEMPTS_FD, DATAGRAMS_FD, LOAD_FD, MEMORY_FD,
       PROCESSOR_FD, FIRST_FREE_FD };

/** Where `systemctl` and `journalctl` find init. The name is abstract, so no command can remove it. */
#define CONTROL_SOCKET "/run/systemd/private"

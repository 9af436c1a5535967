// All that confines one arena of a site: its file systems, its root's powers and its system calls.
#include "become-arena.h"
#include "inherited.h"
#include "network.h"
#include "shared/confine.h"
#include "shared/launch.h"
#include <fcntl.h>
#include <linux/capability.h>
#include <netinet/in.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __aarch64__
#define FILTER "filter-arm64"
#else
#define FILTER "filter-x64"
#endif

/** What a responder and the daemons need. Nothing here mounts, or changes the network. */
static const unsigned long long ROOT_POWERS = POWER(CHOWN) | POWER(DAC_OVERRIDE) | POWER(FOWNER) | POWER(FSETID)
    | POWER(KILL) | POWER(SETUID) | POWER(SETGID) | POWER(SYS_CHROOT) | POWER(SYS_PTRACE) | POWER(NET_BIND_SERVICE)
    | POWER(AUDIT_WRITE);
/** Init chooses PIDs and ports, so that they repeat from run to run, and applies the firewall. No child of its keeps these. */
static const unsigned long long INIT_POWERS = POWER(CHECKPOINT_RESTORE) | POWER(NET_ADMIN) | POWER(SETPCAP);

static void make_read_only(const char *path) { restrict_mount(AT_FDCWD, path, MOUNT_ATTR_RDONLY); }

static int sealed(const char *path) { return view_of(path, MOUNT_ATTR_RDONLY); }

/** The descriptor still writes when /proc/sys has been made read-only. */
static int open_setting(const char *name) { return must(open(text("merged/proc/sys/%s", name), O_WRONLY | O_CLOEXEC), name); }

/** Puts a file that commands can only read in place of one in /proc. Returns the descriptor that writes it. */
static int replace_in_proc(const char *name, const char *content) {
  char *file = text("scratch/%s", name), *at = text("merged/proc/%s", name);
  int fd = must(open(file, O_WRONLY | O_CREAT | O_CLOEXEC, 0444), file);
  must(write(fd, content, strlen(content)), file);
  if (access(at, F_OK) < 0) return fd;
  cover(at, file);
  make_read_only(at);
  return fd;
}

/** Init keeps the host's own figures there. A first byte claims the page, which a full disk would refuse later. */
static int figures(bool is_host, const char *name) {
  return is_host ? replace_in_proc(name, "\n") : must(open("/dev/null", O_WRONLY | O_CLOEXEC), "/dev/null");
}

/** The machine's disks, swap and modules are not the host's. */
static void hide_hardware(void) {
  close(replace_in_proc("partitions", "major minor  #blocks  name\n\n"));
  close(replace_in_proc("swaps", "Filename\t\t\t\tType\t\tSize\t\tUsed\t\tPriority\n"));
  EACH(file, "merged/proc/modules", "merged/proc/diskstats") if (access(*file, F_OK) == 0) cover(*file, "/dev/null");
}

/** Moves the clock that counts from the boot. On a kernel with no time namespaces it stays the machine's. */
static void backdate_boot(void) {
  if (unshare(CLONE_NEWTIME) < 0) return;
  const long long second = 1000000000;
  struct timespec now, up;
  clock_gettime(CLOCK_REALTIME, &now);
  clock_gettime(CLOCK_BOOTTIME, &up);
  // A quarter past the second, so that tools which round and tools which cut name the same one.
  long long shift = (now.tv_sec - up.tv_sec - atoll(setting("booted"))) * second + now.tv_nsec - up.tv_nsec - second / 4;
  long long rest = (shift % second + second) % second;
  put("/proc/self/timens_offsets", text("boottime %lld %lld", (shift - rest) / second, rest));
  int clocks = must(open("/proc/self/ns/time_for_children", O_RDONLY | O_CLOEXEC), "time namespace");
  must(setns(clocks, CLONE_NEWTIME), "enter the time namespace");
  close(clocks);
}

static void seal_proc(void) {
  // The default of 10 would drop lines on their way to rsyslog.
  if (access("merged/proc/sys/net/unix/max_dgram_qlen", W_OK) == 0) put("merged/proc/sys/net/unix/max_dgram_qlen", "512");
  cover("merged/proc/sys", "merged/proc/sys");
  make_read_only("merged/proc/sys");
  if (access("merged/proc/keys", F_OK) == 0) cover("merged/proc/keys", "/dev/null");
  close(replace_in_proc("cmdline", "ro quiet\n"));

  // These are closed to the arena's root in any case. Covered, they make `find /` print no errors, and no
  // link that init follows can lead to its own descriptors.
  const char *empty = "merged/proc/tty/driver";
  mount_new("tmpfs", empty, MS_RDONLY, "size=4k,mode=555");
  EACH(folder, "fd", "fdinfo", "ns") {
    cover(text("merged/proc/1/%s", *folder), empty);
    cover(text("merged/proc/1/task/1/%s", *folder), empty);
  }
  cover("merged/proc/1/map_files", empty);
}

static void confine(void) {
  limit(RLIMIT_DATA, strtoull(setting("memory"), NULL, 10), "memory");
  limit(RLIMIT_NOFILE, 1024, "files");
  limit(RLIMIT_CORE, 0, "core dumps");
  keep_only(ROOT_POWERS | INIT_POWERS);
  filter_calls(setting(FILTER));
}

_Noreturn void become_arena(const Arena *arena, int input, int output) {
  bool is_host = arena != OUTSIDE;
  umask(022);
  must(sethostname(arena->name, strlen(arena->name)), "host name");
  configure_network(arena);
  if (is_host) backdate_boot();

  // Without xino, files and their folders are on different devices, and `lsof +D` and `du -x` pass over the files.
  mount_image(0, 0, ",xino=on");
  mount_new("tmpfs", "merged/dev", MS_NOSUID, "size=64k,nr_inodes=256,mode=755");
  add_devices("ptmxmode=666,mode=620,gid=5,max=16");

  // It is execute-only and belongs to an id that the arena does not map. The kernel then closes the process
  // to ptrace and to /proc/1, whatever powers the arena's root has.
  int binary = must(open("kit/init", O_PATH | O_CLOEXEC), "kit/init");
  mount_proc();
  int last_pid = open_setting("kernel/ns_last_pid"), reserved_ports = open_setting("net/ipv4/ip_local_reserved_ports");
  seal_proc();
  if (is_host) hide_hardware();
  int inherited[] = {input, output, dup(STDERR_FILENO), sealed("scratch/upper"), sealed("rootfs"), sealed("kit/parts"),
                     last_pid, reserved_ports, overhear(is_host, IPPROTO_TCP), overhear(is_host, IPPROTO_UDP),
                     figures(is_host, "loadavg"), figures(is_host, "meminfo"), figures(is_host, "stat"), binary};
  enter_image();

  for (int fd = 0; fd <= FIRST_FREE_FD; fd++) inherited[fd] = must(fcntl(inherited[fd], F_DUPFD, 100), "dup");
  for (int fd = 0; fd <= FIRST_FREE_FD; fd++) must(dup2(inherited[fd], fd), "dup");
  must(close_range(FIRST_FREE_FD + 1, ~0U, 0), "close");
  must(fcntl(FIRST_FREE_FD, F_SETFD, FD_CLOEXEC), "fcntl");
  must(setsid(), "setsid");
  confine();
  must(fexecve(FIRST_FREE_FD, (char *[]){"/sbin/init", NULL}, (char *[]){NULL}), "start init");
  _exit(1);
}

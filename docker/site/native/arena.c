// All that confines one arena of a site: its file systems, its root's powers and its system calls.
#include "launcher.h"
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define EACH(item, ...) for (const char **item = (const char *[]){__VA_ARGS__, NULL}; *item; item++)
#define POWER(name) (1ULL << CAP_##name)

#ifdef __aarch64__
#define FILTER "filter-arm64"
#else
#define FILTER "filter-x64"
#endif

/** What a responder and the daemons need. Nothing here mounts, or changes the network. */
static const unsigned long long ROOT_POWERS = POWER(CHOWN) | POWER(DAC_OVERRIDE) | POWER(FOWNER) | POWER(FSETID)
    | POWER(KILL) | POWER(SETUID) | POWER(SETGID) | POWER(SYS_CHROOT) | POWER(SYS_PTRACE) | POWER(NET_BIND_SERVICE)
    | POWER(AUDIT_WRITE);
/** Init chooses PIDs, so that they repeat from run to run, and applies the firewall. It gives all three up in every child. */
static const unsigned long long INIT_POWERS = POWER(CHECKPOINT_RESTORE) | POWER(NET_ADMIN) | POWER(SETPCAP);

static void mount_new(const char *type, const char *at, unsigned long flags, const char *options) {
  must(mount(type, at, type, flags, options), text("mount %s", at));
}

static void cover(const char *at, const char *with) { must(mount(with, at, NULL, MS_BIND, NULL), at); }

static void make_read_only(int folder, const char *path) {
  struct mount_attr read_only = {.attr_set = MOUNT_ATTR_RDONLY};
  must(mount_setattr(folder, path, AT_EMPTY_PATH, &read_only, sizeof read_only), "make read-only");
}

/** A view of one folder that cannot be written, and has no `..` that leads to the machine. */
static int sealed(const char *path) {
  int tree = must(open_tree(AT_FDCWD, path, OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC), path);
  make_read_only(tree, "");
  return tree;
}

static void mount_devices(void) {
  mount_new("tmpfs", "merged/dev", MS_NOSUID, "size=64k,nr_inodes=256,mode=755");
  EACH(device, "null", "zero", "full", "random", "urandom", "tty") {
    char *path = text("merged/dev/%s", *device);
    close(must(creat(path, 0666), path));
    cover(path, text("/dev/%s", *device));
  }
  const char *links[][2] = {{"fd", "/proc/self/fd"},       {"stdin", "/proc/self/fd/0"}, {"stdout", "/proc/self/fd/1"},
                            {"stderr", "/proc/self/fd/2"}, {"ptmx", "pts/ptmx"}};
  for (size_t i = 0; i < sizeof links / sizeof *links; i++)
    must(symlink(links[i][1], text("merged/dev/%s", links[i][0])), links[i][0]);
  EACH(folder, "merged/dev/pts", "merged/dev/shm") must(mkdir(*folder, 0755), *folder);
  mount_new("devpts", "merged/dev/pts", MS_NOSUID | MS_NOEXEC, "ptmxmode=666,mode=620,gid=5,max=16");
  mount_new("tmpfs", "merged/dev/shm", MS_NOSUID | MS_NODEV, text("size=%s,nr_inodes=2000", setting("shared-memory")));
}

/** Puts a file that commands can only read in place of one in /proc. Returns the descriptor that writes it. */
static int replace_in_proc(const char *name, const char *content) {
  char *file = text("scratch/%s", name), *at = text("merged/proc/%s", name);
  int fd = must(open(file, O_WRONLY | O_CREAT | O_CLOEXEC, 0444), file);
  must(write(fd, content, strlen(content)), file);
  if (access(at, F_OK) < 0) return fd;
  cover(at, file);
  make_read_only(AT_FDCWD, at);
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

/** Returns the one kernel setting that init may still write. */
static int mount_proc(void) {
  mount_new("proc", "merged/proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL);
  put("merged/proc/sys/user/max_user_namespaces", "0");
  // The default of 10 would drop lines on their way to rsyslog.
  if (access("merged/proc/sys/net/unix/max_dgram_qlen", W_OK) == 0) put("merged/proc/sys/net/unix/max_dgram_qlen", "512");
  int last_pid = must(open("merged/proc/sys/kernel/ns_last_pid", O_WRONLY | O_CLOEXEC), "ns_last_pid");
  cover("merged/proc/sys", "merged/proc/sys");
  make_read_only(AT_FDCWD, "merged/proc/sys");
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
  return last_pid;
}

static void confine(void) {
  rlim_t memory = strtoull(setting("memory"), NULL, 10);
  must(setrlimit(RLIMIT_DATA, &(struct rlimit){memory, memory}), "memory limit");
  must(setrlimit(RLIMIT_NOFILE, &(struct rlimit){1024, 1024}), "file limit");
  must(setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}), "core limit");

  unsigned long long kept = ROOT_POWERS | INIT_POWERS;
  for (int power = 0; prctl(PR_CAPBSET_READ, power) >= 0; power++)
    if (!(kept >> power & 1)) must(prctl(PR_CAPBSET_DROP, power), "drop a capability");

  const char *hex = setting(FILTER);
  size_t size = strlen(hex) / 2;
  unsigned char *filter = malloc(size);
  for (size_t i = 0; i < size; i++) filter[i] = strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
  struct sock_fprog program = {size / sizeof(struct sock_filter), (struct sock_filter *)filter};
  must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no new privileges");
  must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), "the system call filter");
}

_Noreturn void become_arena(const Arena *arena, int input, int output) {
  bool is_host = arena != OUTSIDE;
  umask(022);
  must(sethostname(arena->name, strlen(arena->name)), "host name");
  configure_network(arena);
  if (is_host) backdate_boot();

  // All that the arena writes lands here, so this size is its disk. Relative paths keep the machine's own
  // out of the arena's mount table.
  mount_new("tmpfs", "scratch", 0, text("size=%s,nr_inodes=20000,mode=755", setting("disk")));
  EACH(folder, "scratch/upper", "scratch/work") must(mkdir(*folder, 0755), *folder);
  // Without xino, files and their folders are on different devices, and `lsof +D` and `du -x` pass over the files.
  mount_new("overlay", "merged", 0, "lowerdir=rootfs,upperdir=scratch/upper,workdir=scratch/work,userxattr,xino=on");
  mount_devices();

  // It is execute-only and belongs to an id that the arena does not map. The kernel then closes the process
  // to ptrace and to /proc/1, whatever powers the arena's root has.
  int binary = must(open("kit/init", O_PATH | O_CLOEXEC), "kit/init");
  int last_pid = mount_proc();
  if (is_host) hide_hardware();
  int inherited[] = {input, output, dup(STDERR_FILENO), sealed("scratch/upper"), sealed("rootfs"), sealed("kit/parts"),
                     last_pid, overhear(is_host, IPPROTO_TCP), overhear(is_host, IPPROTO_UDP),
                     figures(is_host, "loadavg"), figures(is_host, "meminfo"), figures(is_host, "stat"), binary};
  must(chdir("merged"), "chdir");
  must(syscall(SYS_pivot_root, ".", "."), "pivot_root");
  must(umount2(".", MNT_DETACH), "detach the machine's files");
  must(chdir("/"), "chdir");

  for (int fd = 0; fd <= FIRST_FREE_FD; fd++) inherited[fd] = must(fcntl(inherited[fd], F_DUPFD, 100), "dup");
  for (int fd = 0; fd <= FIRST_FREE_FD; fd++) must(dup2(inherited[fd], fd), "dup");
  must(close_range(FIRST_FREE_FD + 1, ~0U, 0), "close");
  must(fcntl(FIRST_FREE_FD, F_SETFD, FD_CLOEXEC), "fcntl");
  must(setsid(), "setsid");
  confine();
  must(fexecve(FIRST_FREE_FD, (char *[]){"/sbin/init", NULL}, (char *[]){NULL}), "start init");
  _exit(1);
}

// Starts an arena of the local backend, and says all that confines it. It runs in the image's folder, on the
// machine and with no privilege.
//
//   keeper    joins the cgroups, and waits
//   └ init    first process of new namespaces
#include "shared/confine.h"
#include "shared/launch.h"
#include <fcntl.h>
#include <linux/capability.h>
#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/** The network has only a loopback device. */
#define NAMESPACES (CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP)
#define SEALED (MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV)

static void seal(const char *path) { restrict_mount(AT_FDCWD, path, SEALED); }

static void bring_up_loopback(void) {
  int fd = must(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), "loopback");
  must(ioctl(fd, SIOCSIFFLAGS, &(struct ifreq){.ifr_name = "lo", .ifr_flags = IFF_UP}), "loopback");
  close(fd);
}

/** Only /dev/shm can be written. */
static void mount_devices(void) {
  mount_new("tmpfs", "merged/dev", MS_NOSUID | MS_NODEV, "mode=755");
  add_devices("ptmxmode=666,mode=620");
  must(symlink("/proc/kcore", "merged/dev/core"), "core");
  seal("merged/dev");
}

/** Kernel settings are read-only. /proc still shows the machine's CPU, memory and kernel version. */
static void seal_proc(void) {
  cover("merged/proc/sys", "merged/proc/sys");
  seal("merged/proc/sys");
  // These are the real root's, and so writable only where the arena's user is a name for it.
  EACH(path, "merged/proc/sysrq-trigger", "merged/proc/irq", "merged/proc/bus")
    if (access(*path, W_OK) == 0) cover(*path, *path), seal(*path);
  EACH(file, "merged/proc/cmdline", "merged/proc/keys")
    if (access(*file, F_OK) == 0) cover(*file, "/dev/null"), seal(*file);
}

static void limit_as_set(int resource, const char *name) { limit(resource, strtoull(setting(name), NULL, 10), name); }

static void confine(void) {
  limit_as_set(RLIMIT_DATA, "data");
  limit_as_set(RLIMIT_NOFILE, "nofile");
  limit_as_set(RLIMIT_CORE, "core");
  // Set inside the user namespace, this counts the arena alone.
  limit_as_set(RLIMIT_NPROC, "nproc");

  keep_only(POWER(DAC_OVERRIDE));
  // The one capability is not in effect while init starts. The kernel then finds init's execute-only binary
  // unreadable, and closes the process to ptrace and to /proc/1 for good.
  struct __user_cap_data_struct powers[2] = {{.permitted = POWER(DAC_OVERRIDE)}};
  must(syscall(SYS_capset, &(struct __user_cap_header_struct){_LINUX_CAPABILITY_VERSION_3, 0}, powers), "capset");
  filter_calls(setting("filter"));
}

/** The kernel shields PID 1 from the arena's signals, and ends the arena with it. */
static _Noreturn void become_init(uid_t user, gid_t group) {
  must(prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
  must(setsid(), "setsid");
  put("/proc/self/setgroups", "deny");
  put("/proc/self/uid_map", text("0 %u 1", user));
  put("/proc/self/gid_map", text("0 %u 1", group));
  umask(022);
  must(sethostname(setting("name"), strlen(setting("name"))), "host name");
  bring_up_loopback();

  make_mounts_private();
  mount_image(MS_NOSUID, MS_NOSUID | MS_NODEV, "");
  int layer = view_of("scratch/upper", SEALED), place = atoi(setting("layer-fd"));
  mount_proc();
  seal_proc();
  mount_devices();
  enter_image();

  must(dup2(layer, place), "dup");
  if (layer != place) close(layer);
  confine();
  must(execve("/sbin/init", (char *[]){"/sbin/init", "/etc/init.js", NULL}, (char *[]){NULL}), "start init");
  _exit(1);
}

int main(int count, char **values) {
  must(prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
  begin_launch(count, values);
  uid_t user = geteuid();
  gid_t group = getegid();
  pid_t init = clone_into(NAMESPACES);
  if (init == 0) become_init(user, group);
  return exit_code_of(init);
}

#include "confine.h"
#include "launch.h"
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

void make_mounts_private(void) { must(mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL), "private mounts"); }

void mount_new(const char *type, const char *at, unsigned long flags, const char *options) {
  must(mount(type, at, type, flags, options), text("mount %s", at));
}

void cover(const char *at, const char *with) { must(mount(with, at, NULL, MS_BIND, NULL), at); }

void restrict_mount(int folder, const char *path, unsigned long attributes) {
  struct mount_attr restricted = {.attr_set = attributes};
  must(mount_setattr(folder, path, AT_EMPTY_PATH, &restricted, sizeof restricted), "make read-only");
}

int view_of(const char *path, unsigned long attributes) {
  int tree = must(open_tree(AT_FDCWD, path, OPEN_TREE_CLONE), path);
  restrict_mount(tree, "", attributes);
  return tree;
}

void mount_image(unsigned long disk_flags, unsigned long flags, const char *more_options) {
  // All that the arena writes lands here, so this size is its disk. Empty files cost memory too.
  mount_new("tmpfs", "scratch", disk_flags, text("size=%s,nr_inodes=20000,mode=755", setting("disk")));
  EACH(folder, "scratch/upper", "scratch/work") must(mkdir(*folder, 0755), *folder);
  // Relative paths keep the machine's own out of the arena's mount table.
  mount_new("overlay", "merged", flags,
            text("lowerdir=rootfs,upperdir=scratch/upper,workdir=scratch/work,userxattr%s", more_options));
}

void add_devices(const char *terminal_options) {
  EACH(device, "null", "zero", "full", "random", "urandom", "tty") {
    char *path = text("merged/dev/%s", *device);
    must(mknod(path, S_IFREG | 0444, 0), path);
    cover(path, text("/dev/%s", *device));
  }
  const char *links[][2] = {{"stdin", "/proc/self/fd/0"}, {"stdout", "/proc/self/fd/1"}, {"stderr", "/proc/self/fd/2"},
                            {"fd", "/proc/self/fd"},      {"ptmx", "pts/ptmx"}};
  for (size_t i = 0; i < sizeof links / sizeof *links; i++)
    must(symlink(links[i][1], text("merged/dev/%s", links[i][0])), links[i][0]);
  EACH(folder, "merged/dev/shm", "merged/dev/pts") must(mkdir(*folder, 0755), *folder);
  mount_new("devpts", "merged/dev/pts", MS_NOSUID | MS_NOEXEC, terminal_options);
  mount_new("tmpfs", "merged/dev/shm", MS_NOSUID | MS_NODEV, text("size=%s,nr_inodes=2000", setting("shared-memory")));
}

void mount_proc(void) {
  mount_new("proc", "merged/proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL);
  put("merged/proc/sys/user/max_user_namespaces", "0");
}

void enter_image(void) {
  must(chdir("merged"), "chdir");
  must(syscall(SYS_pivot_root, ".", "."), "pivot_root");
  must(umount2(".", MNT_DETACH), "detach the machine's files");
  must(chdir("/"), "chdir");
}

void limit(int resource, rlim_t most, const char *what) {
  must(setrlimit(resource, &(struct rlimit){most, most}), text("limit %s", what));
}

void keep_only(unsigned long long powers) {
  for (int power = 0; prctl(PR_CAPBSET_READ, power) >= 0; power++)
    if (!(powers >> power & 1)) must(prctl(PR_CAPBSET_DROP, power), "drop a capability");
}

void filter_calls(const char *hex) {
  size_t size = strlen(hex) / 2;
  unsigned char *filter = malloc(size);
  for (size_t i = 0; i < size; i++) filter[i] = strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
  struct sock_fprog program = {size / sizeof(struct sock_filter), (struct sock_filter *)filter};
  must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no new privileges");
  must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), "the system call filter");
}

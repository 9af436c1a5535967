// The steps by which both launchers confine an arena. They start in the image's folder, and build its tree in `merged`.
#pragma once
#include <sys/resource.h>

#define POWER(name) (1ULL << CAP_##name)

void make_mounts_private(void);
void mount_new(const char *type, const char *at, unsigned long flags, const char *options);
void cover(const char *at, const char *with);
/** Sets `MOUNT_ATTR_` flags on the mount at `path`, or with an empty path on `folder` itself. */
void restrict_mount(int folder, const char *path, unsigned long attributes);
/** A view of one folder that has those flags, and no `..` that leads to the machine. */
int view_of(const char *path, unsigned long attributes);

/** An overlay on the image. `more_options` is empty, or starts with a comma. */
void mount_image(unsigned long disk_flags, unsigned long flags, const char *more_options);
/** Fills the tmpfs at merged/dev. */
void add_devices(const char *terminal_options);
/** Nothing in the arena can then make a user namespace. */
void mount_proc(void);
/** Leaves the machine's files behind. */
void enter_image(void);

void limit(int resource, rlim_t most, const char *what);
/** No program can then gain a capability that is not among the `POWER`s. */
void keep_only(unsigned long long powers);
/** `hex` is a program in classic BPF. */
void filter_calls(const char *hex);

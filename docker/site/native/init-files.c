// Files. Commands control every path, so init opens only regular files, and none under /proc.
#include "init-files.h"
#include "inherited.h"
#include <dirent.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#define PATH(name, index) FREED char *name = bytes_of(js, arg[index], NULL)

static int open_regular(int folder, const char *path, int flags, struct stat *info) {
  int fd = openat(folder, path, flags | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0644);
  struct statfs system;
  if (fd < 0) return fd;
  if (fstat(fd, info) == 0 && S_ISREG(info->st_mode) && fstatfs(fd, &system) == 0 && system.f_type != PROC_SUPER_MAGIC)
    return fd;
  close(fd);
  errno = EINVAL;
  return -1;
}

/** Of a file over the limit, a negative limit reads the end. Access times stay, as they would show what is graded. */
NATIVE(readFile) {
  PATH(path, 1);
  struct stat info;
  CLOSED int fd = open_regular(int_of(js, arg[0]), path, O_RDONLY | O_NOATIME, &info);
  if (fd < 0) return JS_NULL;
  int limit = int_of(js, arg[2]);
  size_t size = info.st_size < abs(limit) ? info.st_size : abs(limit);
  FREED char *bytes = malloc(size + 1);
  ssize_t got = bytes ? pread(fd, bytes, size, limit < 0 ? info.st_size - size : 0) : -1;
  return got < 0 ? JS_NULL : string_of(js, bytes, got);
}

NATIVE(writeFile) {
  PATH(path, 0);
  size_t size;
  FREED char *bytes = bytes_of(js, arg[1], &size);
  struct stat info;
  int append = JS_ToBool(js, arg[2]);
  CLOSED int fd = open_regular(AT_FDCWD, path, O_WRONLY | O_CREAT | (append ? O_APPEND : 0), &info);
  if (fd < 0 || (!append && ftruncate(fd, 0) < 0)) return outcome(js, -1);
  ssize_t written = write(fd, bytes, size);
  return written >= 0 && (size_t)written < size ? NUMBER(-ENOSPC) : outcome(js, written);
}

/** Whether the arena's file holds the same bytes as the image's. */
NATIVE(matchesImage) {
  PATH(path, 0);
  struct stat ours, theirs;
  CLOSED int now = open_regular(AT_FDCWD, path, O_RDONLY | O_NOATIME, &ours);
  CLOSED int then = open_regular(IMAGE_FD, path + 1, O_RDONLY, &theirs);
  if (now < 0 || then < 0 || ours.st_size != theirs.st_size) return JS_FALSE;
  static char a[16384], b[sizeof a];
  for (ssize_t got; (got = read(now, a, sizeof a)) > 0;)
    if (read(then, b, sizeof b) != got || memcmp(a, b, got) != 0) return JS_FALSE;
  return JS_TRUE;
}

NATIVE(status) {
  PATH(path, 1);
  struct stat info;
  if (fstatat(int_of(js, arg[0]), path, &info, JS_ToBool(js, arg[2]) ? 0 : AT_SYMLINK_NOFOLLOW) < 0) return JS_NULL;
  return TUPLE(NUMBER(info.st_mode), NUMBER(info.st_uid), NUMBER(info.st_gid), NUMBER(info.st_size),
               NUMBER(info.st_mtim.tv_sec * 1000LL + info.st_mtim.tv_nsec / 1000000));
}

NATIVE(list) {
  PATH(path, 1);
  int fd = openat(int_of(js, arg[0]), path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  DIR *folder = fd < 0 ? NULL : fdopendir(fd);
  if (!folder) return JS_NULL;
  JSValue names = JS_NewArray(js);
  uint32_t index = 0;
  for (struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, ".."))
      JS_SetPropertyUint32(js, names, index++, TEXT(entry->d_name));
  closedir(folder);
  return names;
}

NATIVE(readLink) {
  PATH(path, 1);
  char target[4096];
  ssize_t size = readlinkat(int_of(js, arg[0]), path, target, sizeof target);
  return size < 0 ? JS_NULL : string_of(js, target, size);
}

NATIVE(makeFolder) {
  PATH(path, 0);
  return outcome(js, mkdir(path, 0755));
}

NATIVE(makeLink) {
  PATH(path, 0);
  PATH(target, 1);
  return outcome(js, symlink(target, path));
}

NATIVE(move) {
  PATH(from, 0);
  PATH(to, 1);
  return outcome(js, rename(from, to));
}

NATIVE(erase) {
  PATH(path, 0);
  return outcome(js, remove(path));
}

NATIVE(setOwner) {
  PATH(path, 0);
  return outcome(js, lchown(path, int_of(js, arg[1]), int_of(js, arg[2])));
}

NATIVE(setMode) {
  PATH(path, 0);
  return outcome(js, chmod(path, int_of(js, arg[1])));
}

NATIVE(setTime) {
  PATH(path, 0);
  int64_t ms = 0;
  JS_ToInt64(js, &ms, arg[1]);
  // A file that was really written has all nine digits.
  struct timespec time = {ms / 1000, ms % 1000 * 1000000 + ms % 999983};
  return outcome(js, utimensat(AT_FDCWD, path, (struct timespec[]){time, time}, AT_SYMLINK_NOFOLLOW));
}

void export_files(JSContext *js, JSValue exports) {
  JS_SetPropertyStr(js, exports, "arena", NUMBER(AT_FDCWD));
  EXPORT(readFile, 3);
  EXPORT(writeFile, 3);
  EXPORT(matchesImage, 1);
  EXPORT(status, 3);
  EXPORT(list, 2);
  EXPORT(readLink, 2);
  EXPORT(makeFolder, 1);
  EXPORT(makeLink, 2);
  EXPORT(move, 2);
  EXPORT(erase, 1);
  EXPORT(setOwner, 3);
  EXPORT(setMode, 2);
  EXPORT(setTime, 2);
}

// Starting processes, and reading the process table.
#include "init-processes.h"
#include "inherited.h"
#include "shared/status.h"
#include <dirent.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <time.h>

#define MAX_GROUPS 64
#define COULD_NOT_START 203
#define USUAL_PROC_BYTES 8192

static JSValue field(JSContext *js, JSValueConst object, const char *name) { return JS_GetPropertyStr(js, object, name); }

/** Only the child calls these, so nothing is freed. An undisturbed child leaves that much behind in init. */
static char **strings_of(JSContext *js, JSValueConst array) {
  int length = int_of(js, field(js, array, "length"));
  char **strings = calloc(length + 1, sizeof *strings);
  for (int index = 0; index < length; index++) strings[index] = bytes_of(js, JS_GetPropertyUint32(js, array, index), NULL);
  return strings;
}

static _Noreturn void become(JSContext *js, JSValueConst spec) {
  for (int fd = 0; fd < 3; fd++) dup2(int_of(js, JS_GetPropertyUint32(js, field(js, spec, "stdio"), fd)), fd);
  // Before any path is followed: one could lead through /proc/self/fd to what init holds.
  if (close_range(3, ~0U, 0) < 0) _exit(COULD_NOT_START);
  signal(SIGPIPE, SIG_DFL);
  sigprocmask(SIG_SETMASK, &(sigset_t){0}, NULL);
  setsid();
  umask(int_of(js, field(js, spec, "umask")));

  gid_t groups[MAX_GROUPS];
  int count = 0;
  for (char **group = strings_of(js, field(js, spec, "groups")); *group && count < MAX_GROUPS; group++)
    groups[count++] = atoi(*group);
  // This limit has had no effect since Linux 2.4. Every descendant inherits it and none can raise it.
  rlim_t tag = int_of(js, field(js, spec, "tag"));
  char **argv = strings_of(js, field(js, spec, "argv"));
  environ = strings_of(js, field(js, spec, "env"));
  if (setrlimit(RLIMIT_LOCKS, &(struct rlimit){tag, tag}) == 0 && prctl(PR_CAPBSET_DROP, CAP_CHECKPOINT_RESTORE) == 0
      && prctl(PR_CAPBSET_DROP, CAP_NET_ADMIN) == 0 && prctl(PR_CAPBSET_DROP, CAP_SETPCAP) == 0
      && setgroups(count, groups) == 0
      && setgid(int_of(js, field(js, spec, "gid"))) == 0 && setuid(int_of(js, field(js, spec, "uid"))) == 0
      && (chdir(bytes_of(js, field(js, spec, "cwd"), NULL)) == 0 || chdir("/") == 0))
    execvp(argv[0], argv);
  dprintf(STDERR_FILENO, "Failed to execute %s: %s\n", argv[0], strerror(errno));
  _exit(COULD_NOT_START);
}

/** Until it has loaded its program, an `undisturbed` child shares init's memory, and init waits. */
__attribute__((noinline)) static pid_t start(JSContext *js, JSValueConst spec, int undisturbed) {
  pid_t pid = undisturbed ? vfork() : fork();
  if (pid == 0) become(js, spec);
  return pid;
}

/** The child is born with its tag, so that a scan never meets it without. */
NATIVE(spawn) {
  struct rlimit own;
  getrlimit(RLIMIT_LOCKS, &own);
  JSValue tag = field(js, arg[0], "tag");
  setrlimit(RLIMIT_LOCKS, &(struct rlimit){int_of(js, tag), own.rlim_max});
  char **variables = environ;
  JSValue result = outcome(js, start(js, arg[0], JS_ToBool(js, arg[1])));
  environ = variables;
  setrlimit(RLIMIT_LOCKS, &own);
  return result;
}

/** A descriptor that can be read whenever a child has ended. */
NATIVE(watchChildren) {
  sigset_t signals = {0};
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  return outcome(js, signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC));
}

NATIVE(setNextPid) {
  char last[16];
  return outcome(js, pwrite(LAST_PID_FD, last, sprintf(last, "%d", int_of(js, arg[0]) - 1), 0));
}

/** Sets what one of the files that stand in /proc holds. */
NATIVE(showFigures) {
  int fd = int_of(js, arg[0]);
  size_t size;
  FREED char *content = bytes_of(js, arg[1], &size);
  return outcome(js, pwrite(fd, content, size, 0) < 0 ? -1 : ftruncate(fd, size));
}

/** For names that init makes itself, never for one that came from the arena. */
NATIVE(readProc) {
  FREED char *name = bytes_of(js, arg[0], NULL);
  char path[128];
  snprintf(path, sizeof path, "/proc/%s", name);
  size_t room = int_of(js, arg[1]) ?: USUAL_PROC_BYTES, size = 0;
  FREED char *content = malloc(room);
  CLOSED int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0 || !content) return JS_NULL;
  for (ssize_t got; size < room && (got = read(fd, content + size, room - size)) > 0;) size += got;
  return string_of(js, content, size);
}

static bool has_status(int pid, int thread, Status *status) {
  CLOSED int fd = open_status(pid, thread);
  return read_status(fd, status);
}

static int working_threads(int pid) {
  char path[32];
  sprintf(path, "/proc/%d/task", pid);
  DIR *threads = opendir(path);
  int works = 0;
  Status status;
  for (struct dirent *thread; threads && (thread = readdir(threads));)
    works += atoi(thread->d_name) && has_status(pid, atoi(thread->d_name), &status) && is_working(status.state);
  if (threads) closedir(threads);
  return works;
}

int count_working_threads(void) {
  DIR *proc = opendir("/proc");
  int count = 0;
  for (struct dirent *entry; proc && (entry = readdir(proc));)
    if (atoi(entry->d_name) > 1) count += working_threads(atoi(entry->d_name));
  if (proc) closedir(proc);
  return count;
}

NATIVE(processes) {
  DIR *proc = opendir("/proc");
  if (!proc) return JS_ThrowInternalError(js, "/proc: %s", strerror(errno));
  JSValue table = JS_NewArray(js);
  uint32_t index = 0;
  for (struct dirent *entry; (entry = readdir(proc));) {
    int pid = atoi(entry->d_name);
    Status status;
    const long long *field = status.field;
    if (pid <= 1 || !has_status(pid, 0, &status) || (status.state == 'Z' && field[THREADS] == 1)) continue;
    int works = is_working(status.state) || (field[THREADS] > 1 && working_threads(pid));
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(pid, &clock) == 0) clock_gettime(clock, &used);
    JSValue cpu_ms = JS_NewFloat64(js, used.tv_sec * 1e3 + used.tv_nsec / 1e6);
    JS_SetPropertyUint32(js, table, index++,
                         TUPLE(NUMBER(pid), NUMBER(field[PARENT]), JS_NewBool(js, works), cpu_ms, NUMBER(field[START_TIME]),
                               NUMBER(field[RESIDENT_PAGES] * (getpagesize() / 1024))));
  }
  closedir(proc);
  return table;
}

void export_processes(JSContext *js, JSValue exports) {
  EXPORT(spawn, 2);
  EXPORT(watchChildren, 0);
  EXPORT(setNextPid, 1);
  EXPORT(showFigures, 2);
  EXPORT(readProc, 2);
  EXPORT(processes, 0);
}

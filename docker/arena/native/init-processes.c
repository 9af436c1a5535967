// Starting processes, and reading the process table.
#include "init-processes.h"
#include "shared/status.h"
#include <dirent.h>
#include <stdio.h>

#define MAX_DESCRIPTORS 1024

static char **strings_of(JSContext *js, JSValueConst array) {
  int length = int_of(js, JS_GetPropertyStr(js, array, "length"));
  const char **strings = calloc(length + 1, sizeof *strings);
  if (!strings) abort();
  for (int index = 0; index < length; index++) {
    JSValue item = JS_GetPropertyUint32(js, array, index);
    strings[index] = JS_ToCString(js, item);
    JS_FreeValue(js, item);
  }
  return (char **)strings;
}

static void free_strings(JSContext *js, char **strings) {
  for (char **string = strings; *string; string++) JS_FreeCString(js, *string);
  free(strings);
}

/** It may share init's memory, so it allocates nothing. */
static _Noreturn void become(char **argv, const char *cwd, const int stdio[3]) {
  for (int fd = 0; fd < 3; fd++)
    if (dup2(stdio[fd], fd) < 0) _exit(127);
  // Before any path is followed: one could lead through /proc/self/fd to what init holds.
  if (close_range(3, ~0U, 0) < 0)
    for (int fd = 3; fd < MAX_DESCRIPTORS; fd++) close(fd);
  if (setsid() < 0 || chdir(cwd) < 0) _exit(127);
  execvp(argv[0], argv);
  int error = errno;
  char line[256];
  snprintf(line, sizeof line, "failed to execute %.128s: %s\n", argv[0], strerrordesc_np(error));
  _exit(write(STDERR_FILENO, line, strlen(line)) < 0 || error == ENOENT ? 127 : 126);
}

__attribute__((noinline)) static pid_t start(char **argv, const char *cwd, const int stdio[3], int undisturbed) {
  pid_t pid = undisturbed ? vfork() : fork();
  if (pid == 0) become(argv, cwd, stdio);
  return pid < 0 ? -errno : pid;
}

NATIVE(spawn) {
  char **argv = strings_of(js, arg[0]), **own = environ;
  const char *cwd = JS_ToCString(js, arg[2]);
  int stdio[3];
  for (int fd = 0; fd < 3; fd++) stdio[fd] = int_of(js, JS_GetPropertyUint32(js, arg[3], fd));
  environ = strings_of(js, arg[1]);
  pid_t pid = argv[0] && cwd ? start(argv, cwd, stdio, JS_ToBool(js, arg[4])) : -EINVAL;
  free_strings(js, environ);
  environ = own;
  free_strings(js, argv);
  JS_FreeCString(js, cwd);
  return NUMBER(pid);
}

static JSValue status_of(JSContext *js, int pid, const Status *found) {
  const long long *field = found->field;
  // A process whose main thread has left shows as a zombie while its other threads work on.
  char state = found->state == 'Z' && field[THREADS] > 1 ? 'S' : found->state;

  JSValue status = JS_NewObject(js);
#define SET(key, value) JS_DefinePropertyValueStr(js, status, key, value, JS_PROP_C_W_E)
  SET("pid", NUMBER(pid));
  SET("name", string_of(js, found->name, found->name_size));
  SET("state", string_of(js, &state, 1));
  SET("ppid", NUMBER(field[PARENT]));
  SET("session", NUMBER(field[SESSION]));
  SET("cpuTicks", NUMBER(field[USER_TICKS] + field[SYSTEM_TICKS]));
  SET("threads", NUMBER(field[THREADS]));
  SET("startTime", NUMBER(field[START_TIME]));
  SET("caughtSignals", NUMBER(field[CAUGHT_SIGNALS]));
  return status;
}

NATIVE(statuses) {
  DIR *proc = opendir("/proc");
  if (!proc) return NUMBER(-errno);
  JSValue all = JS_NewArray(js);
  uint32_t index = 0;
  int error = 0;
  for (struct dirent *entry; !error && (entry = readdir(proc));) {
    int pid = atoi(entry->d_name);
    if (pid == 0 || pid == int_of(js, arg[0]) || pid == int_of(js, arg[1])) continue;
    CLOSED int fd = open_status(pid, 0);
    Status status;
    if (read_status(fd, &status)) JS_SetPropertyUint32(js, all, index++, status_of(js, pid, &status));
    else if (errno != ENOENT && errno != ESRCH) error = errno;
  }
  closedir(proc);
  if (error) JS_FreeValue(js, all);
  return error ? NUMBER(-error) : all;
}

void export_processes(JSContext *js, JSValue exports) {
  EXPORT(spawn, 5);
  EXPORT(statuses, 2);
}

#include "launch.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static char **arguments;

void begin_launch(int count, char **values) {
  arguments = values + (count > 0);
  for (int door = 0; door < atoi(setting("cgroups")); door++)
    must(write(STDERR_FILENO + 1 + door, "0", 1), "join the cgroup");
  must(close_range(STDERR_FILENO + 1, ~0U, 0), "close");
}

long must(long result, const char *what) {
  if (result >= 0) return result;
  fprintf(stderr, "%s: %s\n", what, strerror(errno));
  _exit(1);
}

const char *setting(const char *name) {
  size_t length = strlen(name);
  for (char **argument = arguments; *argument; argument++)
    if (strncmp(*argument, name, length) == 0 && (*argument)[length] == '=') return *argument + length + 1;
  errno = EINVAL;
  must(-1, name);
  return NULL;
}

char *text(const char *format, ...) {
  char *result;
  va_list values;
  va_start(values, format);
  must(vasprintf(&result, format, values), "format");
  va_end(values);
  return result;
}

void put(const char *path, const char *content) {
  int fd = must(open(path, O_WRONLY | O_CLOEXEC), path);
  must(write(fd, content, strlen(content)), path);
  close(fd);
}

pid_t clone_into(int namespaces) { return must(syscall(SYS_clone, namespaces | SIGCHLD, 0, 0, 0, 0), "new namespaces"); }

int exit_code_of(pid_t pid) {
  int status;
  must(waitpid(pid, &status, 0), "wait");
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

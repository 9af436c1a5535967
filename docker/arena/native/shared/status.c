#include "status.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int open_status(int pid, int thread) {
  char path[64];
  if (thread) sprintf(path, "/proc/%d/task/%d/stat", pid, thread);
  else sprintf(path, "/proc/%d/stat", pid);
  return open(path, O_RDONLY | O_CLOEXEC);
}

bool read_status(int fd, Status *status) {
  ssize_t size = fd < 0 ? -1 : pread(fd, status->line, sizeof status->line - 1, 0);
  if (size < 0) return false;
  status->line[size] = 0;
  // The name is the process's own choice, and may hold spaces and brackets.
  char *name_end = strrchr(status->line, ')');
  if (!name_end) return errno = ESRCH, false;
  status->name = strchr(status->line, '(') + 1;
  status->name_size = name_end - status->name;
  status->state = name_end[2];
  char *rest = name_end + 3;
  for (int number = STATE + 1; number <= CAUGHT_SIGNALS; number++) status->field[number] = strtoull(rest, &rest, 10);
  return true;
}

bool is_working(char state) { return state == 'R' || state == 'D'; }

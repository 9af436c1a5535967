// A process's or a thread's line in /proc.
#pragma once
#include <stdbool.h>
#include <stddef.h>

/** As proc_pid_stat(5) numbers them. */
enum { STATE = 3, PARENT, SESSION = 6, USER_TICKS = 14, SYSTEM_TICKS, THREADS = 20, START_TIME = 22, RESIDENT_PAGES = 24,
       CAUGHT_SIGNALS = 34 };

typedef struct {
  char line[1024], state;
  const char *name;
  size_t name_size;
  long long field[CAUGHT_SIGNALS + 1];
} Status;

/** With a `thread` of 0, that of the whole process. */
int open_status(int pid, int thread);
/** Reads afresh each time. False, with errno set, if `fd` is negative or the process has gone. */
bool read_status(int fd, Status *status);
bool is_working(char state);

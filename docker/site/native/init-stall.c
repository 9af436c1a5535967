// The last guard against a command that buries init in work, or crowds it off the processors. Silence would pass
// for a fault of the machine, so the interpreter is interrupted in time to tell the owner whose fault it is.
#include "init-stall.h"
#include "init-processes.h"
#include <poll.h>
#include <stdio.h>
#include <time.h>

/** A stall counts as the arena's doing if init itself worked for this share of it, or so many threads compete. */
#define OWN_SHARE 0.05
#define CROWD 8

static double patience_ms, deadline_ms, cpu_at_start_ms;
static char *complaint;

static double read_ms(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

static void start_waiting(void) {
  if (deadline_ms > 0) return;
  deadline_ms = read_ms(CLOCK_MONOTONIC) + patience_ms;
  cpu_at_start_ms = read_ms(CLOCK_PROCESS_CPUTIME_ID);
}

static int on_interrupt(JSRuntime *runtime, void *unused) {
  if (!complaint) return 0;
  // The owner's wait begins when it sends a call, which a busy init may not have read yet.
  if (deadline_ms == 0 && poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0) start_waiting();
  if (deadline_ms == 0 || read_ms(CLOCK_MONOTONIC) < deadline_ms) return 0;
  double worked_ms = read_ms(CLOCK_PROCESS_CPUTIME_ID) - cpu_at_start_ms;
  if (worked_ms < patience_ms * OWN_SHARE && count_working_threads() < CROWD) return 0;
  dprintf(STDOUT_FILENO, "\n%s\n", complaint);
  complaint = NULL;
  return 0;
}

NATIVE(watchForStalls) {
  patience_ms = int_of(js, arg[0]);
  complaint = bytes_of(js, arg[1], NULL);
  JS_SetInterruptHandler(JS_GetRuntime(js), on_interrupt, NULL);
  return JS_UNDEFINED;
}

NATIVE(beginCall) {
  start_waiting();
  deadline_ms += int_of(js, arg[0]);
  return JS_UNDEFINED;
}

NATIVE(endCall) {
  deadline_ms = 0;
  return JS_UNDEFINED;
}

void export_stall_watch(JSContext *js, JSValue exports) {
  EXPORT(watchForStalls, 2);
  EXPORT(beginCall, 1);
  EXPORT(endCall, 0);
}

// Starts a site: some hosts and their outside, on a private network. It runs in the image's folder, on the machine or in a container.
//
//   keeper       keeps the caller's ids, and maps the site's
//   └ site       first process of a user and a PID namespace that hold it all; relays lines
//     ├ outside  init, in namespaces of its own
//     └ host     likewise, for each
//
// Each line of input and output starts with the letter of the arena that it is to or from: O, or H and onwards.
#include "arenas.h"
#include "become-arena.h"
#include "network.h"
#include "shared/confine.h"
#include "shared/launch.h"
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/** The site maps one id more than its arenas do. That id owns init's binary. */
#define SITE_IDS "65536"
#define ARENA_ID_MAP "0 0 65535"
/** The outside must still be able to start a visitor when the host has used up its processes. */
#define PROCESSES_FOR_OUTSIDE 64

/** Like fork, but the child waits until its parent writes to `go`, and leaves if the parent dies first. */
static pid_t fork_into(int namespaces, int *go) {
  int gate[2];
  must(pipe2(gate, O_CLOEXEC), "pipe");
  pid_t pid = clone_into(namespaces);
  close(gate[pid == 0 ? 1 : 0]);
  *go = gate[pid == 0 ? 0 : 1];
  char byte;
  if (pid == 0 && read(*go, &byte, 1) != 1) _exit(1);
  return pid;
}

/** A change of ids leaves a process closed, and an arena's id maps could then not be written. */
static void act_as(uid_t user) {
  must(syscall(SYS_setresuid, 0, user, 0), "setresuid");
  must(prctl(PR_SET_DUMPABLE, 1), "prctl");
}

static void start(Arena *arena, rlim_t processes) {
  int input[2], output[2];
  must(pipe2(input, O_CLOEXEC), "pipe");
  must(pipe2(output, O_CLOEXEC), "pipe");
  // A user namespace may hold, over all its users, as many processes as its maker was allowed.
  limit(RLIMIT_NPROC, processes, "processes");
  int namespaces = CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
  // That count is kept for each maker, so each host has its own, and none can use up another's processes.
  act_as(arena == OUTSIDE ? 0 : arena - OUTSIDE - 1);
  arena->pid = fork_into(namespaces | CLONE_NEWCGROUP, &arena->go);
  if (arena->pid == 0) {
    act_as(0);
    become_arena(arena, input[0], output[1]);
  }
  act_as(0);
  close(input[0]);
  close(output[1]);
  arena->input = fdopen(input[1], "w");
  arena->output = fdopen(output[0], "r");
  put(text("/proc/%d/uid_map", arena->pid), ARENA_ID_MAP);
  put(text("/proc/%d/gid_map", arena->pid), ARENA_ID_MAP);
}

static void *relay_output(void *from) {
  Arena *arena = from;
  char *line = NULL;
  size_t room = 0;
  while (getline(&line, &room, arena->output) > 0) {
    flockfile(stdout);
    printf("%c%s", arena->letter, line);
    fflush(stdout);
    funlockfile(stdout);
  }
  // A container's exit code is how its owner learns that an init was killed for want of memory.
  _exit(exit_code_of(arena->pid));
}

static void *relay_input(void *unused) {
  char *line = NULL;
  size_t room = 0;
  while (getline(&line, &room, stdin) > 0) {
    // Any other line is dropped: a Docker client's request body can land on a container's input.
    for (Arena *arena = arenas; arena < arenas + arena_count; arena++)
      if (arena->letter == line[0]) fputs(line + 1, arena->input), fflush(arena->input);
  }
  _exit(0);
  return unused;
}

static void start_thread(void *(*work)(void *), Arena *arena) {
  pthread_t thread;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 256 * 1024);
  errno = pthread_create(&thread, &small, work, arena);
  must(-errno, "thread");
}

static _Noreturn void run_site(int keeper) {
  must(setgroups(0, NULL), "setgroups");
  must(setresgid(0, 0, 0), "setresgid");
  act_as(0);
  make_mounts_private();
  mount_new("proc", "/proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL);

  // From Linux 6.1 the arenas can have socket tables of their own. Listing sockets otherwise walks the machine's.
  const char *table_size = "/proc/sys/net/ipv4/tcp_child_ehash_entries";
  if (access(table_size, W_OK) == 0) put(table_size, "2048");

  rlim_t processes = atoi(setting("processes"));
  list_arenas();
  for (Arena *arena = arenas; arena < arenas + arena_count; arena++)
    start(arena, processes + (arena == OUTSIDE ? PROCESSES_FOR_OUTSIDE : 0));
  // Only now, as a change of ids clears it.
  must(prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");
  if (poll(&(struct pollfd){keeper, 0, 0}, 1, 0) != 0) _exit(1);
  join_arenas();

  start_thread(relay_input, NULL);
  for (int index = 0; index < arena_count; index++) start_thread(relay_output, &arenas[index]);
  for (int index = 0; index < arena_count; index++) must(write(arenas[index].go, "!", 1), "go");

  // The relay may be stuck on a busy init, so the end of the input is watched for here too.
  poll(&(struct pollfd){STDIN_FILENO, POLLRDHUP, 0}, 1, -1);
  _exit(0);
}

/** Root writes a map itself. Anyone else asks `newuidmap`, which checks /etc/subuid. */
static void map_ids(pid_t site, const char *kind) {
  const char *first = setting(text("first-%s", kind));
  if (geteuid() == 0) return put(text("/proc/%d/%s_map", site, kind), text("0 %s " SITE_IDS, first));
  char *program = text("new%smap", kind);
  pid_t helper = must(fork(), "fork");
  if (helper == 0) must(execlp(program, program, text("%d", site), "0", first, SITE_IDS, NULL), program);
  if (exit_code_of(helper) != 0) _exit(1);
}

int main(int count, char **values) {
  begin_launch(count, values);
  int go;
  pid_t site = fork_into(CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET, &go);
  if (site == 0) run_site(go);
  map_ids(site, "uid");
  map_ids(site, "gid");
  must(write(go, "!", 1), "go");
  return exit_code_of(site);
}

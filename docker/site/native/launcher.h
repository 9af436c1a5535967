// The launcher's parts. Any failure ends it with a message, before an arena has run anything.
#include "common.h"
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct {
  char letter;
  const char *name, *address;
  pid_t pid;
  int go;
  FILE *input, *output;
} Arena;

/** The outside, and then each host. */
extern Arena arenas[];
extern int arena_count;
#define OUTSIDE (&arenas[0])

/** The value of the argument `name=value`. */
const char *setting(const char *name);
long must(long result, const char *what);
void put(const char *path, const char *text);
/** Formats into memory that is never freed. */
char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));

void join_arenas(void);
void configure_network(const Arena *arena);
int overhear(bool is_host, int protocol);

/** Runs as the first process of new namespaces, and becomes that arena's init. */
_Noreturn void become_arena(const Arena *arena, int input, int output);
